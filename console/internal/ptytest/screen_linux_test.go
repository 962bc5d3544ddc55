package ptytest

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A screen is as much of a terminal as it takes to read the game's output.
type screen struct {
	cells        [][]rune
	row, column  int
	cursorHidden bool
	scrollback   []string
	clears       int // how often the game has started from a blank screen
}

var sequence = regexp.MustCompile(`^\x1b\[([?0-9;]*)([A-Za-z])`)

func emulate(output []byte, columns, rows int) *screen {
	columns, rows = cmp.Or(columns, 80), cmp.Or(rows, 24)
	s := &screen{cells: make([][]rune, rows)}
	for len(output) > 0 {
		r, size := utf8.DecodeRune(output)
		switch r {
		case '\x1b':
			if match := sequence.FindSubmatch(output); match != nil {
				size = len(match[0])
				s.control(string(match[1]), match[2][0])
			}
		case '\r':
			s.column = 0
		case '\n':
			s.lineFeed()
		default:
			if s.column == columns {
				s.column = 0
				s.lineFeed()
			}
			for len(s.cells[s.row]) <= s.column {
				s.cells[s.row] = append(s.cells[s.row], ' ')
			}
			s.cells[s.row][s.column] = r
			s.column++
		}
		output = output[size:]
	}
	return s
}

func (s *screen) lineFeed() {
	if s.row++; s.row == len(s.cells) {
		s.scrollback = append(s.scrollback, s.lines()[0])
		s.cells = append(s.cells[1:], nil)
		s.row--
	}
}

func (s *screen) control(parameter string, final byte) {
	switch {
	case final == 'H':
		row, _ := strconv.Atoi(parameter)
		s.row, s.column = min(max(row, 1), len(s.cells))-1, 0
	case final == 'A':
		up, _ := strconv.Atoi(parameter)
		s.row = max(s.row-up, 0)
	case final == 'J': // As in xterm, what is erased does not reach the scrollback.
		if s.row == 0 {
			s.clears++
		}
		clear(s.cells[s.row+1:])
		fallthrough
	case final == 'K':
		s.cells[s.row] = s.cells[s.row][:min(s.column, len(s.cells[s.row]))]
	case parameter == "?25":
		s.cursorHidden = final == 'l'
	}
}

func (s *screen) lines() (lines []string) {
	for _, row := range s.cells {
		lines = append(lines, strings.TrimRight(string(row), " "))
	}
	return lines
}

func (s *screen) String() string { return strings.Join(s.lines(), "\n") }
