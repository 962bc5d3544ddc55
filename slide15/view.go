package slide15

import (
	"fmt"
	"strconv"
	"strings"

	"tilegames/console/player"
	"tilegames/slide15/internal/solver"
)

// victory is the original's "the game is won".
const victory = "游戏胜利"

// frame is what initPrint prints.
func (g game) frame(bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "step: %d \n", g.steps)
	for i, tile := range g.board {
		if tile == 0 {
			text.WriteString("\t")
		} else {
			fmt.Fprintf(&text, "%d\t", tile)
		}
		if i%4 == 3 {
			text.WriteString("\n")
		}
	}
	if g.won() {
		text.WriteString(victory + "\n")
	}
	return text.String()
}

func (g game) status() player.Status {
	if g.won() {
		return player.Status{Finished: true, Message: "You win!"}
	}
	if !solver.Solvable(g.board) {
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
