package g2048

import (
	"fmt"
	"strconv"

	"tilegames/console/player"
	"tilegames/g2048/internal/rules"
)

// printed has what the C program prints for each rank, up to far more than a board can hold.
// Formatting the tiles anew for each frame would be the slowest part of answering a piped key.
var printed = func() (all [32]string) {
	for rank := range all {
		all[rank] = fmt.Sprintf("%4d ", rules.Rank(rank).Value())
	}
	return all
}()

// frame returns what the C program's Show prints. On a terminal, all
// columns widen when a tile has more than four digits, to stay aligned.
func (g game) frame(onTerminal bool) string {
	width := 0
	if onTerminal {
		width = len(printed[g.board.Largest()])
	}
	text := make([]byte, 0, 128)
	for i, tile := range g.board {
		for range width - len(printed[tile]) {
			text = append(text, ' ')
		}
		text = append(text, printed[tile]...)
		if i%4 == 3 {
			text = append(text, '\n')
		}
	}
	return string(text)
}

func (g game) status() player.Status {
	status := player.Status{Score: int(g.score), Finished: !g.board.CanMove()}
	switch {
	case status.Finished && g.news > 0:
		status.Message = "You made 2048! Game over."
	case status.Finished:
		status.Message = "Game over."
	case g.news > 0:
		status.Message = "You made 2048!"
	}
	return status
}

const black, white = 16, 231

// palette has a tile's colors by rank. Each pair has a contrast of 4.5:1 or more.
var palette = [...]player.Tile{
	1:  {Ink: black, Paper: 255},
	2:  {Ink: black, Paper: 223},
	3:  {Ink: black, Paper: 215},
	4:  {Ink: black, Paper: 208},
	5:  {Ink: black, Paper: 203},
	6:  {Ink: white, Paper: 160},
	7:  {Ink: black, Paper: 229},
	8:  {Ink: black, Paper: 220},
	9:  {Ink: black, Paper: 148},
	10: {Ink: black, Paper: 71},
	11: {Ink: black, Paper: 44},
	12: {Ink: black, Paper: 75},
	13: {Ink: white, Paper: 26},
	14: {Ink: white, Paper: 92},
	15: {Ink: white, Paper: 125},
	16: {Ink: black, Paper: 213},
	17: {Ink: 220, Paper: black},
}

// tiles gives the color view, with brackets around each new tile.
func (g game) tiles() (heading string, tiles [16]player.Tile) {
	for i, rank := range g.board {
		if rank == 0 {
			continue
		}
		tiles[i] = palette[min(int(rank), len(palette)-1)]
		tiles[i].Label = strconv.Itoa(rank.Value())
		if g.fresh>>i&1 == 1 {
			tiles[i].Label = "[" + tiles[i].Label + "]"
		}
	}
	return "", tiles
}
