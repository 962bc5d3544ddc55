package console

import (
	"math"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"
)

const (
	clearScreen = "\x1b[H\x1b[2J"
	eraseRight  = "\x1b[K"
	eraseBelow  = "\x1b[J"
	hideCursor  = "\x1b[?25l"
	showCursor  = "\x1b[?25h"
)

// A screen knows what a terminal shows, and works out the bytes that change
// it. It clears once and then overwrites, since clearing for every frame
// flickers and fills the scrollback. It stays off the alternate screen, where
// the last frame would vanish at exit.
type screen struct {
	fd          int
	ansi        bool
	restoreMode func()
	// hidesCursor is set along with raw mode only. Without that, Ctrl-Z
	// stops the process with no chance to show the cursor again.
	hidesCursor bool

	columns, rows int
	frames        []string
	shown         []line
	printed       string // the last frame, where there is no ANSI
	cleared       bool
	stale         bool // the terminal may no longer hold what shown says
}

func openScreen(f *os.File, raw bool) *screen {
	s := &screen{fd: int(f.Fd()), hidesCursor: raw, restoreMode: func() {}}
	if os.Getenv("TERM") != "dumb" {
		s.ansi, s.restoreMode = enableANSI(f)
	}
	return s
}

// reset makes the next update start from a cleared screen.
func (s *screen) reset() {
	s.cleared, s.printed = false, ""
	s.measure()
}

// measure reads the size, and makes the next update rewrite every line.
func (s *screen) measure() {
	var err error
	s.columns, s.rows, err = term.GetSize(s.fd)
	if err != nil || s.columns <= 0 || s.rows <= 0 { // A new pty is 0x0.
		s.columns, s.rows = math.MaxInt, math.MaxInt
	}
	s.stale = true
}

// appendUpdate appends what turns the screen into the current frame.
func (s *screen) appendUpdate(out []byte) []byte {
	if len(s.frames) == 0 {
		return out
	}
	if !s.ansi {
		return s.appendPrinted(out)
	}
	if !s.cleared {
		if s.hidesCursor {
			out = append(out, hideCursor...)
		}
		out, s.cleared = append(out, clearScreen...), true
	}
	lines := s.choose()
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
	// The cursor rests under the frame, where a prompt does no harm.
	leftovers := s.stale || len(lines) < len(s.shown)
	if len(lines) < s.rows && (cursorRow >= 0 || leftovers) {
		out = appendGoto(out, len(lines))
		if leftovers {
			out = append(out, eraseBelow...)
		}
	}
	s.shown, s.stale = lines, false
	return out
}

// choose lays out the first frame that fits, or else clips the last.
func (s *screen) choose() []line {
	lines := make([]line, 0, len(s.shown))
	for _, frame := range s.frames {
		fits := true
		lines = lines[:0]
		for text := range strings.Lines(frame) {
			l, whole := layOut(text, s.columns)
			lines, fits = append(lines, l), fits && whole
		}
		if fits && len(lines) <= s.rows {
			break
		}
	}
	return lines[:min(len(lines), s.rows)]
}

// appendPrinted is for dumb terminals, where each frame follows the last.
func (s *screen) appendPrinted(out []byte) []byte {
	frame := s.frames[len(s.frames)-1]
	if frame == s.printed {
		return out
	}
	s.printed = frame
	return append(out, strings.ReplaceAll("\n"+frame, "\n", "\r\n")...)
}

// appendLeave appends what hands the screen to the shell.
func (s *screen) appendLeave(out []byte) []byte {
	if !s.cleared {
		return out
	}
	s.cleared = false
	out = append(appendGoto(out, max(len(s.shown)-1, 0)), "\r\n"+eraseRight...)
	if s.hidesCursor {
		out = append(out, showCursor...)
	}
	return out
}

func appendGoto(out []byte, row int) []byte {
	return append(strconv.AppendInt(append(out, "\x1b["...), int64(row+1), 10), 'H')
}
