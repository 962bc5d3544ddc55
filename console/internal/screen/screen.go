// Package screen turns frames into the bytes that show them on a terminal.
// It does no I/O.
package screen

import (
	"fmt"
	"math"
	"strings"
)

const (
	goHome     = "\x1b[H"
	eraseRight = "\x1b[K"
	eraseBelow = "\x1b[J"
	hideCursor = "\x1b[?25l"
	showCursor = "\x1b[?25h"

	// mostRows is how many rows are scrolled if the window's height is not known.
	mostRows = 200
)

// A Screen knows what a terminal shows, and works out the bytes that change it.
// It clears the screen at the start, and from then on rewrites only the lines that
// change, since clearing for every frame flickers and fills the scrollback. It
// does not use the terminal's alternate screen, where the last frame would vanish at exit.
type Screen struct {
	// ANSI is false for a terminal that takes no escape sequences. There each
	// frame is printed below the last.
	ANSI bool
	// HidesCursor should be set only in raw mode. In other modes, Ctrl-Z stops
	// the process before it can show the cursor again.
	HidesCursor bool

	columns, rows int
	shown         []line
	printed       string // the last frame, where there is no ANSI
	cleared       bool
	stale         bool // the terminal may no longer hold what shown says
}

// Reset makes the next Update clear the screen again. It is for when other
// programs have used the terminal, as after Ctrl-Z.
func (s *Screen) Reset() { s.cleared, s.printed = false, "" }

// Distrust makes the next update rewrite every line.
func (s *Screen) Distrust() { s.stale = true }

// clearScreen is our system("cls"): the ANSI sequences that leave a blank screen
// with the cursor at the top left. It first scrolls the user's lines into the
// scrollback, with a line feed for each row. The usual ESC [ 2 J would erase them for good in xterm.
func clearScreen(rows int) string { return lineFeeds(rows) + goHome + eraseBelow }

// Update returns the bytes that make the terminal show a frame, clipped to the window.
func (s *Screen) Update(frame string, columns, rows int) []byte {
	if !s.ANSI {
		return s.print(frame)
	}
	out := make([]byte, 0, len(frame))
	if !s.cleared {
		if s.HidesCursor {
			out = append(out, hideCursor...)
		}
		out = append(out, clearScreen(rows)...)
	} else if rows > s.rows {
		// A window that grows pulls the user's lines back out of the scrollback,
		// above the frame, where we would overwrite them. So go up to the frame's
		// first row, and send line feeds until that row is at the top again.
		if up := min(len(s.shown), s.rows-1); up > 0 {
			out = fmt.Appendf(out, "\x1b[%dA", up)
		}
		out = append(out, lineFeeds(rows-1)...)
	}
	s.stale = s.stale || !s.cleared || columns != s.columns || rows != s.rows
	s.cleared, s.columns, s.rows = true, columns, rows

	lines := make([]line, 0, len(s.shown))
	for text := range strings.Lines(frame) {
		l, _ := layOut(text, columns)
		lines = append(lines, l)
	}
	return s.appendChanges(out, lines[:min(len(lines), rows)])
}

// appendChanges appends the bytes that rewrite the lines that differ from those shown.
func (s *Screen) appendChanges(out []byte, lines []line) []byte {
	cursorRow := -1
	for row, now := range lines {
		known := !s.stale && row < len(s.shown)
		if known && now == s.shown[row] {
			continue
		}
		if row > 0 && row == cursorRow+1 {
			out = append(out, "\r\n"...)
		} else {
			out = appendGoto(out, row)
		}
		out, cursorRow = append(out, now.text...), row
		// Erase what is left of a longer line. Skip that if the new line fills the
		// row: the cursor is then still on its last character, which would be erased.
		if now.width < s.columns && (!known || now.width < s.shown[row].width) {
			out = append(out, eraseRight...)
		}
	}
	// Leave the cursor under the frame, so that a shell's prompt would not land
	// on the board. If the frame fills the window, leave it on the last row.
	leftovers := len(lines) < s.rows && (s.stale || len(lines) < len(s.shown))
	if cursorRow >= 0 || leftovers {
		out = appendGoto(out, min(len(lines), s.rows-1))
	}
	if leftovers {
		out = append(out, eraseBelow...)
	}
	s.shown, s.stale = lines, false
	return out
}

// print is Update for a terminal without ANSI.
func (s *Screen) print(frame string) []byte {
	if frame == s.printed {
		return nil
	}
	s.printed = frame
	return []byte(strings.ReplaceAll("\n"+frame, "\n", "\r\n"))
}

// Leave returns the bytes that show the cursor again, on a fresh line under the frame.
func (s *Screen) Leave() []byte {
	if !s.cleared {
		return nil
	}
	s.cleared = false
	out := append(appendGoto(nil, max(len(s.shown)-1, 0)), "\r\n"+eraseRight...)
	if s.HidesCursor {
		out = append(out, showCursor...)
	}
	return out
}

func appendGoto(out []byte, row int) []byte { return fmt.Appendf(out, "\x1b[%dH", row+1) }

func lineFeeds(count int) string {
	if count >= math.MaxInt-1 {
		count = mostRows
	}
	return strings.Repeat("\n", count)
}
