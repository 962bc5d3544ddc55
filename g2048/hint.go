package g2048

import (
	"tilegames/console"
	"tilegames/g2048/internal/rules"
	"tilegames/g2048/internal/solver"
)

// newHinter returns the hint function of one run, whose rules never change.
// The solver is built on first use, and is never shown the generator.
func newHinter() func(game) (console.Key, int) {
	arrows := [...]console.Key{
		rules.Left: console.Left, rules.Right: console.Right,
		rules.Up: console.Up, rules.Down: console.Down,
	}
	var s *solver.Solver
	return func(g game) (console.Key, int) {
		if s == nil {
			s = solver.New(g.rules)
		}
		return arrows[s.Best(g.board)], 0
	}
}
