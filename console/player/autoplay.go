package player

import (
	"errors"
	"io"
	"os"
	"time"

	"tilegames/console"
)

// autoplayPace is the time from one move to the next, for someone watching.
const autoplayPace = 150 * time.Millisecond

func (s *sitting[S]) toggleAutoplay() {
	s.acceptAid()
	s.auto = !s.auto && !s.status().Finished
}

// autoplayKey returns the solver's move, unless a key comes first. That key
// counts as g, and so does nothing but stop autoplay. Esc still quits.
//
// With pipes at both ends no clock decides: a key that follows stops autoplay
// before its first move, and the end of input lets it finish the game.
// A pipe's line ends are no keys here, or "echo g" would stop itself.
func (s *sitting[S]) autoplayKey() (console.Key, error) {
	var due time.Time
	if s.keyboard || s.onTerminal {
		due = s.now().Add(autoplayPace)
	}
	arrow, _ := s.game.Hint(s.state)
	for {
		key, err := s.awaitKey(due)
		switch {
		case err == io.EOF, errors.Is(err, os.ErrDeadlineExceeded):
			time.Sleep(due.Sub(s.now()))
			return arrow, nil
		case err != nil, key == console.Esc:
			return key, err
		case !s.keyboard && (key == '\n' || key == '\r'):
		default:
			return keyAuto, nil
		}
	}
}
