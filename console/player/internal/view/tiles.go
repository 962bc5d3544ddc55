// Package view lays out what a terminal shows beside the original's frame:
// colored tiles and status lines. It knows no game, and does no I/O.
package view

import (
	"fmt"
	"strings"
)

// A Tile is one cell. It is empty if it has no label.
type Tile struct {
	Label      string
	Ink, Paper uint8
}

// With the status lines, the board fits 80x24. It is made of colored spaces:
// box-drawing characters are twice as wide on many Chinese terminals.
const (
	tileWidth   = 9
	tileHeight  = 3
	gutterWidth = 2
	boardWidth  = 4*tileWidth + 5*gutterWidth

	gutterPaper = 236
	emptyPaper  = 239
	resetColor  = "\x1b[m"
)

// Large paints a board of tiles that are three rows high.
func Large(heading string, tiles [16]Tile) string {
	var out strings.Builder
	if heading != "" {
		out.WriteString(heading + "\n")
	}
	gutter := paper(gutterPaper, gutterWidth)
	rule := paper(gutterPaper, boardWidth) + resetColor + "\n"
	out.WriteString(rule)
	for row := range 4 {
		for y := range tileHeight {
			for _, tile := range tiles[4*row:][:4] {
				out.WriteString(gutter + tile.line(y))
			}
			out.WriteString(gutter + resetColor + "\n")
		}
		out.WriteString(rule)
	}
	return out.String()
}

func (t Tile) line(y int) string {
	if t.Label == "" {
		return paper(emptyPaper, tileWidth)
	}
	if y != tileHeight/2 {
		return paper(t.Paper, tileWidth)
	}
	left := max(tileWidth-len(t.Label)+1, 0) / 2
	return paper(t.Paper, left) + fmt.Sprintf("\x1b[1;38;5;%dm%-*s", t.Ink, tileWidth-left, t.Label)
}

func paper(color uint8, width int) string {
	return fmt.Sprintf("\x1b[48;5;%dm%*s", color, width, "")
}
