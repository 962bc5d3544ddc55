package g2048

import (
	"tilegames/console"
	"tilegames/g2048/internal/rules"
	"tilegames/g2048/internal/solver"
)

// newHinter returns the hint function of one run. A solver is built when its
// rules are first met, and is never shown the generator.
func newHinter() func(game) (console.Key, int) {
	arrows := [...]console.Key{
		rules.Left: console.Left, rules.Right: console.Right,
		rules.Up: console.Up, rules.Down: console.Down,
	}
	solvers := map[rules.Rules]*solver.Solver{}
	return func(g game) (console.Key, int) {
		if solvers[g.rules] == nil {
			solvers[g.rules] = solver.New(g.rules)
		}
		return arrows[solvers[g.rules].Best(g.board)], 0
	}
}
