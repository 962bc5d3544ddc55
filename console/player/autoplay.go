package player

import (
	"errors"
	"io"
	"os"
	"time"

	"tilegames/console"
)

// paces are autoplay's speeds, as the time from one move to the next.
var paces = [...]time.Duration{time.Second, 400 * time.Millisecond, 150 * time.Millisecond, 50 * time.Millisecond, 10 * time.Millisecond, 0}

const usualPace = 2 // the index in paces that autoplay starts with

func (u *ui[S]) toggleAutoplay() {
	u.auto, u.hint = !u.auto && !u.status().Finished, ""
}

// autoplayKey waits until the next move is due, and returns the solver's move.
// If a key is pressed first, it returns g in place of that key, which only stops
// autoplay. The exceptions are Esc, which quits, and a keyboard's + and -.
//
// If input and output are both pipes, the result must not depend on timing. So it
// waits for the next key with no deadline: a key stops autoplay before its first
// move, and the end of input lets it play the game out. Line ends in piped input
// are skipped, or the one from "echo g" would stop autoplay at once.
func (u *ui[S]) autoplayKey() (console.Key, error) {
	began := u.now()
	arrow, _ := u.kind.Hint(u.state)
	for {
		var due time.Time
		if u.atKeyboard() || u.onTerminal {
			due = began.Add(paces[u.pace])
		}
		key, err := u.awaitKey(due)
		switch {
		case err == io.EOF, errors.Is(err, os.ErrDeadlineExceeded):
			u.sleep(due.Sub(u.now()))
			u.countAsHelped()
			return arrow, nil
		case err != nil, key == console.Esc:
			return key, err
		case !u.atKeyboard() && (key == '\n' || key == '\r'):
			continue
		case u.atKeyboard() && (key == '+' || key == '='):
			u.pace = min(u.pace+1, len(paces)-1)
		case u.atKeyboard() && key == '-':
			u.pace = max(u.pace-1, 0)
		default:
			return keyAuto, nil
		}
		if err := u.refresh(); err != nil {
			return 0, err
		}
	}
}
