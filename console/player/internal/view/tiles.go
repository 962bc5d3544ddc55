// Package view lays out the two things that we add to the screen: the board in
// color, and the status lines. It knows no game, and does no I/O.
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

// A size gives the measures of a board, in characters. A gutter is the dark strip
// between tiles. Boards are made of colored spaces, because box-drawing characters
// are twice as wide on many Chinese terminals.
type size struct {
	tileWidth, tileHeight, gutterWidth int
	ruled                              bool // a gutter runs between the rows too
}

var (
	large   = size{tileWidth: 9, tileHeight: 3, gutterWidth: 2, ruled: true}
	compact = size{tileWidth: 8, tileHeight: 1, gutterWidth: 1}
)

const (
	// LeastColumns is the width of the compact board.
	LeastColumns = 37
	// The large board's 17 rows leave room for a heading and the usual status.
	largeColumns, largeRows = 46, 23

	gutterPaper = 236
	resetColor  = "\x1b[m"
)

// empty is how an empty cell looks. It has a dot, so that a board copied from
// the screen still has 16 cells, and --board can read it.
var empty = Tile{Label: ".", Ink: 252, Paper: 239}

// Board paints the tiles as large as the window allows.
func Board(heading string, tiles [16]Tile, columns, rows int) string {
	s := compact
	if columns >= largeColumns && rows >= largeRows {
		s = large
	}
	var out strings.Builder
	if heading != "" {
		out.WriteString(heading + "\n")
	}
	gutter, rule := paper(gutterPaper, s.gutterWidth), ""
	if s.ruled {
		rule = paper(gutterPaper, 4*s.tileWidth+5*s.gutterWidth) + resetColor + "\n"
	}
	out.WriteString(rule)
	for row := range 4 {
		for y := range s.tileHeight {
			for _, tile := range tiles[4*row:][:4] {
				out.WriteString(gutter + tile.line(y, s))
			}
			out.WriteString(gutter + resetColor + "\n")
		}
		out.WriteString(rule)
	}
	return out.String()
}

func (t Tile) line(y int, s size) string {
	if t.Label == "" {
		t = empty
	}
	if y != s.tileHeight/2 {
		return paper(t.Paper, s.tileWidth)
	}
	left := max(s.tileWidth-len(t.Label)+1, 0) / 2
	return paper(t.Paper, left) + fmt.Sprintf("\x1b[1;38;5;%dm%-*s", t.Ink, s.tileWidth-left, t.Label)
}

func paper(color uint8, width int) string {
	return fmt.Sprintf("\x1b[48;5;%dm%*s", color, width, "")
}
