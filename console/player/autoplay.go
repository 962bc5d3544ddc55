package player

import (
	"errors"
	"io"
	"os"
	"time"

	"tilegames/console"
)

// paces are the times from one move to the next, for someone watching.
var paces = [...]time.Duration{time.Second, 400 * time.Millisecond, 150 * time.Millisecond, 50 * time.Millisecond, 10 * time.Millisecond, 0}

const usualPace = 2

func (u *ui[S]) toggleAutoplay() {
	u.acceptAid()
	u.auto, u.hint = !u.auto && !u.status().Finished, ""
}

// autoplayKey returns the solver's move, unless a key comes first. That key
// counts as g, and so does nothing but stop autoplay. Esc still quits, and a
// keyboard's + and - set the pace.
//
// With pipes at both ends no clock decides: a key that follows stops autoplay
// before its first move, and the end of input lets it finish the game.
// A pipe's line ends are no keys here, or "echo g" would stop itself.
func (u *ui[S]) autoplayKey() (console.Key, error) {
	began := u.now()
	arrow, _ := u.game.Hint(u.state)
	for {
		var due time.Time
		if u.keyboard || u.onTerminal {
			due = began.Add(paces[u.pace])
		}
		key, err := u.awaitKey(due)
		switch {
		case err == io.EOF, errors.Is(err, os.ErrDeadlineExceeded):
			u.sleep(due.Sub(u.now()))
			return arrow, nil
		case err != nil, key == console.Esc:
			return key, err
		case !u.keyboard && (key == '\n' || key == '\r'):
			continue
		case u.keyboard && (key == '+' || key == '='):
			u.pace = min(u.pace+1, len(paces)-1)
		case u.keyboard && key == '-':
			u.pace = max(u.pace-1, 0)
		default:
			return keyAuto, nil
		}
		if err := u.refresh(); err != nil {
			return 0, err
		}
	}
}
