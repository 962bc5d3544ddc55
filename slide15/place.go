package slide15

// This file checks a board that the player has given. The original has no such thing.

import (
	"errors"
	"fmt"
	"slices"

	"tilegames/console/crt"
	"tilegames/slide15/internal/solver"
)

// SampleBoard is a good board, to show to someone whose own was refused.
const SampleBoard = "5 1 2 3 / 9 6 7 4 / 13 10 11 8 / 0 14 15 12"

// errUnsolvable gives the likeliest cause first. Exchanging two tiles in the
// text alone would also end the error, but with the answer to another puzzle.
var errUnsolvable = errors.New(`it cannot be put in order, 1 to 15 with the gap last.
First check your typing: two tiles in each other's places cause this.
If it is typed rightly, no moves can solve your puzzle.
Lift two of its real tiles out, exchange them, and type the new board.
(If your goal has the gap first, reverse the 16 numbers and write 16-t
for each tile t. Tile t in the answer is then your tile 16-t.)`)

// WithGapAsZero returns the cells as the slide takes them. Some people write
// the gap as 16, so if there is no 0, a 16 becomes one.
func WithGapAsZero(cells [16]int) [16]int {
	if i := slices.Index(cells[:], 16); i >= 0 && !slices.Contains(cells[:], 0) {
		cells[i] = 0
	}
	return cells
}

// place starts a game from the player's own board, or says what is wrong with it.
func place(cells [16]int, seed uint32, standard bool) (game, error) {
	cells = WithGapAsZero(cells)
	g := game{rand: crt.Rand(seed), standard: standard}
	for i, tile := range cells {
		if tile < 0 || tile > 15 {
			return g, fmt.Errorf("tile %d is out of range: tiles go from 1 to 15", tile)
		} else if slices.Contains(cells[:i], tile) {
			return g, fmt.Errorf("%s is repeated, and %s is missing", nameOf(tile), nameOf(firstMissing(cells)))
		}
		g.board[i] = uint8(tile)
	}
	g.swapped = !solver.Solvable(g.board)
	if standard && g.swapped {
		return g, errUnsolvable
	}
	return g, nil
}

// firstMissing returns the lowest number that is not in the cells.
func firstMissing(cells [16]int) (tile int) {
	for slices.Contains(cells[:], tile) {
		tile++
	}
	return tile
}

func nameOf(tile int) string {
	if tile == 0 {
		return "the gap (0)"
	}
	return fmt.Sprint("tile ", tile)
}
