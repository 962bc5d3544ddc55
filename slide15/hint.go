package slide15

import (
	"context"

	"tilegames/console"
	"tilegames/console/player"
	"tilegames/slide15/internal/solver"
)

// Progress is how far a search has come.
type Progress struct {
	AtLeast int   // no win has fewer moves
	Nodes   int64 // the positions searched
}

// Solve returns a shortest win, as the letters w, a, s and d, for the game
// that the options' Seed, Board and Standard start. The hardest boards take
// long: progress, unless nil, is called many times a second, and when ctx
// ends the search stops with its error.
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

// newHinter returns the hint function of one run, which remembers its plan.
// The solver is built on first use.
func newHinter() func(game) (console.Key, int) {
	arrows := map[byte]console.Key{'w': console.Up, 'a': console.Left, 's': console.Down, 'd': console.Right}
	var guide *solver.Guide
	return func(g game) (console.Key, int) {
		if guide == nil {
			guide = solver.NewGuide(solver.New())
		}
		plan := guide.Plan(g.board.solvable())
		return arrows[plan[0]], len(plan)
	}
}
