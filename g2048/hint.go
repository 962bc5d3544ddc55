package g2048

import (
	"errors"

	"tilegames/console"
	"tilegames/console/player"
	"tilegames/g2048/internal/rules"
	"tilegames/g2048/internal/solver"
)

// Hint returns the solver's move, as the letter w, a, s or d, and a line that explains it. It is for
// the game that the options' Seed, Board and Standard start. A board with no move is an error.
func Hint(options player.Options) (move, meaning string, err error) {
	g, err := describe().Start(options)
	if err != nil {
		return "", "", err
	}
	if !g.board.CanMove() {
		return "", "", errors.New("no move is left on this board: the game is over")
	}
	arrow, _ := newHinter()(g)
	d, _ := player.DirectionOf(arrow)
	inForce := "classic rules (--standard for the usual)"
	if options.Standard {
		inForce = "standard rules"
	}
	return string(d.Letter), "1 move: " + d.Name + ", not proved best, under " + inForce + ".", nil
}

// newHinter returns the function that gives hints during play. It builds a solver
// at the first hint under each set of rules. The solver is given only the board,
// so it cannot know which tiles will come, nor how many moves remain: it gives 0 for that.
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
