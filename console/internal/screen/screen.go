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

	// mostRows stands for a height that is not known.
	mostRows = 200
)

// A Screen knows what a terminal shows, and works out the bytes that change
// it. It scrolls the user's lines away once and then overwrites, since clearing
// for every frame flickers and fills the scrollback. It stays off the
// alternate screen, where the last frame would vanish at exit.
type Screen struct {
	// ANSI is unset for a dumb terminal, where each frame follows the last.
	ANSI bool
	// HidesCursor is for raw mode only. Without that, Ctrl-Z stops the
	// process with no chance to show the cursor again.
	HidesCursor bool

	columns, rows int
	shown         []line
	printed       string // the last frame, where there is no ANSI
	cleared       bool
	stale         bool // the terminal may no longer hold what shown says
}

// Reset makes the next update start afresh, as others have used the terminal.
func (s *Screen) Reset() { s.cleared, s.printed = false, "" }

// Distrust makes the next update rewrite every line.
func (s *Screen) Distrust() { s.stale = true }

// Update returns what turns the screen into the frame, clipped to the window.
func (s *Screen) Update(frame string, columns, rows int) []byte {
	if !s.ANSI {
		return s.print(frame)
	}
	out := make([]byte, 0, len(frame))
	if !s.cleared {
		if s.HidesCursor {
			out = append(out, hideCursor...)
		}
		// A line feed for each row scrolls away just the lines that are in use.
		// Erasing them would keep them out of xterm's scrollback.
		out = append(out, lineFeeds(rows)+goHome+eraseBelow...)
	} else if rows > s.rows {
		// A window that grows pulls lines out of the scrollback, above the
		// frame. From the frame's first row, this scrolls just those away.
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
		// After a full line, erasing would take the last character too.
		if now.width < s.columns && (!known || now.width < s.shown[row].width) {
			out = append(out, eraseRight...)
		}
	}
	// The cursor rests under the frame, where a prompt does no harm, or else
	// on its last row.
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

func (s *Screen) print(frame string) []byte {
	if frame == s.printed {
		return nil
	}
	s.printed = frame
	return []byte(strings.ReplaceAll("\n"+frame, "\n", "\r\n"))
}

// Leave returns what hands the screen to the shell.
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
