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

// A View is a frame, and the size of the window that shows it.
type View struct {
	Frame         string
	Columns, Rows int
}

// A Screen works out the bytes that show each frame. It clears the screen only at
// the start, since clearing for every frame flickers and fills the scrollback. Each new
// frame overwrites every line, even one that has not changed, because another program
// may have written there. It does not use the terminal's alternate screen, where the
// last frame would vanish at exit.
type Screen struct {
	// ANSI is false for a terminal that takes no escape sequences. There each
	// frame is printed below the last.
	ANSI bool
	// HidesCursor should be set only in raw mode. In other modes, Ctrl-Z stops
	// the process before it can show the cursor again.
	HidesCursor bool

	shown   View
	used    int  // how many rows the frame took
	spoiled bool // the terminal may no longer show it
	cleared bool
}

// Reset makes the next Update clear the screen again. It is for when other
// programs have used the terminal, as after Ctrl-Z.
func (s *Screen) Reset() { s.cleared, s.shown = false, View{} }

// Spoil makes the next Update write its frame even if that has not changed.
func (s *Screen) Spoil() { s.spoiled = true }

// clearScreen is our system("cls"): the ANSI sequences that leave a blank screen
// with the cursor at the top left. It first scrolls the user's lines into the
// scrollback, with a line feed for each row. The usual ESC [ 2 J would erase them for good in xterm.
func clearScreen(rows int) string { return lineFeeds(rows) + goHome + eraseBelow }

// Update returns the bytes that make the terminal show a frame, clipped to the window.
// There are none if it shows that already. A needless frame would hold up a slow
// link, drop the user's selection, and make a screen reader repeat itself.
func (s *Screen) Update(v View) []byte {
	if !s.ANSI {
		return s.print(v.Frame)
	} else if v == s.shown && !s.spoiled {
		return nil
	}
	frame, columns, rows := v.Frame, v.Columns, v.Rows
	out := make([]byte, 0, 2*len(frame))
	if !s.cleared {
		if s.HidesCursor {
			out = append(out, hideCursor...)
		}
		out = append(out, clearScreen(rows)...)
	} else if rows > s.shown.Rows {
		// A window that grows pulls the user's lines back out of the scrollback,
		// above the frame, where we would overwrite them. So go up to the frame's
		// first row, and send line feeds until that row is at the top again.
		if up := min(s.used, s.shown.Rows-1); up > 0 {
			out = fmt.Appendf(out, "\x1b[%dA", up)
		}
		out = append(out, lineFeeds(rows-1)...)
	}
	s.shown, s.used, s.spoiled, s.cleared = v, 0, false, true

	out = append(out, goHome...)
	for text := range strings.Lines(frame) {
		if s.used == rows {
			break
		} else if s.used > 0 {
			out = append(out, "\r\n"...)
		}
		s.used++
		l := layOut(text, columns)
		out = append(out, l.text...)
		// Erase the rest of the row. Skip that if the line fills it: the cursor
		// is then still on its last character, which would be erased.
		if l.width < columns {
			out = append(out, eraseRight...)
		}
	}
	// Leave the cursor under the frame, so that a shell's prompt would not land
	// on the board. If the frame fills the window, leave it on the last row.
	if s.used == rows {
		return appendGoto(out, rows-1)
	}
	return append(appendGoto(out, s.used), eraseBelow...)
}

// print is Update for a terminal without ANSI.
func (s *Screen) print(frame string) []byte {
	if frame == s.shown.Frame {
		return nil
	}
	s.shown.Frame = frame
	return []byte(strings.ReplaceAll("\n"+frame, "\n", "\r\n"))
}

// Leave returns the bytes that show the cursor again, on a fresh line under the frame.
func (s *Screen) Leave() []byte {
	if !s.cleared {
		return nil
	}
	s.cleared = false
	out := append(appendGoto(nil, max(s.used-1, 0)), "\r\n"+eraseRight...)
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
