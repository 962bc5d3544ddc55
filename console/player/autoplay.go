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

func (s *sitting[S]) toggleAutoplay() {
	s.acceptAid()
	s.auto = !s.auto && !s.status().Finished
}

// autoplayKey returns the solver's move, unless a key comes first. That key
// counts as g, and so does nothing but stop autoplay. Esc still quits, and a
// keyboard's + and - set the pace.
//
// With pipes at both ends no clock decides: a key that follows stops autoplay
// before its first move, and the end of input lets it finish the game.
// A pipe's line ends are no keys here, or "echo g" would stop itself.
func (s *sitting[S]) autoplayKey() (console.Key, error) {
	began := s.now()
	arrow, _ := s.game.Hint(s.state)
	for {
		var due time.Time
		if s.keyboard || s.onTerminal {
			due = began.Add(paces[s.pace])
		}
		key, err := s.awaitKey(due)
		switch {
		case err == io.EOF, errors.Is(err, os.ErrDeadlineExceeded):
			s.sleep(due.Sub(s.now()))
			return arrow, nil
		case err != nil, key == console.Esc:
			return key, err
		case !s.keyboard && (key == '\n' || key == '\r'):
			continue
		case s.keyboard && (key == '+' || key == '='):
			s.pace = min(s.pace+1, len(paces)-1)
		case s.keyboard && key == '-':
			s.pace = max(s.pace-1, 0)
		default:
			return keyAuto, nil
		}
		if err := s.refresh(); err != nil {
			return 0, err
		}
	}
}
