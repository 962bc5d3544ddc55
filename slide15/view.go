package slide15

import (
	"fmt"
	"strconv"

	"tilegames/console/player"
)

// victory is the original's "the game is won".
const victory = "游戏胜利"

// frame is what initPrint prints. Package fmt would take most of a piped key's time.
func (g game) frame(bool) string {
	text := append(make([]byte, 0, 96), "step: "...)
	text = append(strconv.AppendUint(text, uint64(g.steps), 10), " \n"...)
	for i, tile := range g.board {
		if tile != 0 {
			text = append(text, strconv.Itoa(int(tile))...)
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
		return player.Status{Message: "This deal can only end " + swappedEnding + "."}
	}
	return player.Status{}
}

// tiles marks those that are home on the winning board that can be reached.
// The two kinds differ in lightness too, for eyes that miss the hue.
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
