package slide15

import (
	"fmt"

	"tilegames/console"
	"tilegames/console/player"
	"tilegames/slide15/internal/solver"
)

// epilogueProof is how many positions may be searched to find the fewest moves, for the line after a win.
const epilogueProof = 12_000_000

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
	var guide *solver.Guide
	return func(g game) (console.Key, int) {
		if guide == nil {
			guide = solver.NewGuide(tables())
		}
		plan := guide.Plan(g.board.solvable())
		d, _ := player.DirectionOf(console.Key(plan[0]))
		return d.Arrow, len(plan)
	}
}

// piece returns the number of the tile that an arrow slides. The move must be possible.
func (g game) piece(arrow console.Key) string {
	d, _ := player.DirectionOf(arrow)
	return fmt.Sprint(g.board[g.board.find(0)-4*d.Rows-d.Columns]) // It is one step back from the gap.
}
