package slide15

import (
	"fmt"
	"strconv"

	"tilegames/console/player"
)

// victory is what the original prints at a win. It means "the game is won".
const victory = "游戏胜利"

// frame returns what the C program's initPrint prints. It avoids package fmt,
// which would be the slowest part of answering a piped key.
func (g game) frame(bool) string {
	text := append(make([]byte, 0, 96), "step: "...)
	text = append(strconv.AppendUint(text, uint64(g.steps), 10), " \n"...)
	for i, tile := range g.board {
		if tile >= 10 {
			text = append(text, '0'+tile/10)
		}
		if tile != 0 {
			text = append(text, '0'+tile%10)
		}
		text = append(text, '\t')
		if i%4 == 3 {
			text = append(text, '\n')
		}
	}
	if g.won() {
		text = append(text, victory+"\n"...)
	}
	return string(text)
}

func (g game) status() player.Status {
	if g.won() {
		return player.Status{Finished: true, Message: "You win!"}
	}
	if g.swapped {
		return player.Status{Message: "This deal can only end " + g.ending() + "."}
	}
	return player.Status{}
}

const swappedEnding = "13 15 14"

// ending returns the last row of the only winning board that moves can reach.
func (g game) ending() string {
	if g.swapped {
		return swappedEnding
	}
	return "13 14 15"
}

// tiles gives the color view. A tile is green if it stands where it will at the
// win, which may have 14 and 15 swapped. The green is also darker than the other
// tiles, for players who are color-blind.
func (g game) tiles() (heading string, tiles [16]player.Tile) {
	relabeled := g.board.solvable()
	for i, tile := range g.board {
		if tile == 0 {
			continue
		}
		tiles[i] = player.Tile{Label: strconv.Itoa(int(tile)), Ink: 16, Paper: 223}
		if int(relabeled[i]) == i+1 {
			tiles[i].Ink, tiles[i].Paper = 231, 28
		}
	}
	heading = fmt.Sprintf("step: %d ", g.steps)
	if g.won() {
		heading += " " + victory
	}
	return heading, tiles
}
