package slide15

import (
	"context"
	"fmt"

	"tilegames/console"
	"tilegames/console/player"
	"tilegames/slide15/internal/solver"
)

// The last rows of the two winning boards.
const usualEnding, swappedEnding = "13 14 15", "13 15 14"

// How many positions may be searched to prove that no shorter win exists.
const (
	hintProof     = 3_000_000  // for Hint
	epilogueProof = 12_000_000 // for the line after a win
)

// Progress is how far a search has come.
type Progress struct {
	AtLeast int   // no win has fewer moves
	Nodes   int64 // the positions searched
}

// Solve returns a shortest win, as the letters w, a, s and d, for the game
// that the options' Seed, Board and Standard start. It uses every core. A hard
// board needs far more time and memory than a shuffle: this package's README has
// the figures. The progress function, unless nil, is called many times a second.
// When ctx ends, the search stops with its error.
func Solve(ctx context.Context, options player.Options, progress func(Progress)) (string, error) {
	g, err := describe().Start(options)
	if err != nil {
		return "", err
	}
	moves, _, err := solver.New().Shortest(g.board.solvable(), func(atLeast int, nodes int64) error {
		if progress != nil {
			progress(Progress{atLeast, nodes})
		}
		return ctx.Err()
	})
	return moves, err
}

// Plan returns a win as Solve does, but in a fraction of a second for any board.
// Its win may be a few moves longer than the shortest.
func Plan(options player.Options) (string, error) {
	g, err := describe().Start(options)
	if err != nil {
		return "", err
	}
	return solver.NewGuide(solver.New()).Plan(g.board.solvable()), nil
}

// Hint returns Plan's win, and whether a brief search proved that none is shorter.
func Hint(options player.Options) (moves string, proved bool, err error) {
	g, err := describe().Start(options)
	if err != nil {
		return "", false, err
	}
	s, start := solver.New(), g.board.solvable()
	moves = solver.NewGuide(s).Plan(start)
	fewest, proved := s.Fewest(start, len(moves), hintProof)
	return moves, proved && fewest == len(moves), nil
}

// Ending returns the last row of the only winning board that the options'
// game can reach without the cheat: "13 14 15" or "13 15 14".
func Ending(options player.Options) (string, error) {
	g, err := describe().Start(options)
	if err != nil {
		return "", err
	}
	if g.swapped {
		return swappedEnding, nil
	}
	return usualEnding, nil
}

// epilogue returns the line that is shown after a win. It compares the player's steps
// with the fewest possible, or with the solver's quick plan if a proof would take too long.
func epilogue(s *solver.Solver, first, last game) string {
	start := first.board.solvable()
	hinted := len(solver.NewGuide(s).Plan(start))
	win := fmt.Sprintf("You win in %d steps.", last.steps)
	if last.steps == 1 {
		win = "You win in 1 step."
	}
	if fewest, proved := s.Fewest(start, hinted, epilogueProof); proved {
		return fmt.Sprintf("%s The fewest is %d.", win, fewest)
	}
	return fmt.Sprintf("%s The solver found a win in %d.", win, hinted)
}

// newHinter returns the function that gives hints during play: an arrow, and the
// number of moves to the win. It remembers its plan from one hint to the next. It calls
// tables only at the first hint, so that a game without hints does not wait for them to be built.
func newHinter(tables func() *solver.Solver) func(game) (console.Key, int) {
	arrows := map[byte]console.Key{'w': console.Up, 'a': console.Left, 's': console.Down, 'd': console.Right}
	var guide *solver.Guide
	return func(g game) (console.Key, int) {
		if guide == nil {
			guide = solver.NewGuide(tables())
		}
		plan := guide.Plan(g.board.solvable())
		return arrows[plan[0]], len(plan)
	}
}

// piece returns the number of the tile that an arrow slides. The move must be possible.
func (g game) piece(arrow console.Key) string {
	from := map[console.Key]int{console.Up: +4, console.Down: -4, console.Left: +1, console.Right: -1}
	return fmt.Sprint(g.board[g.board.find(0)+from[arrow]])
}
