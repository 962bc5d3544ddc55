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

func (p *Player[S]) startAutoplay() {
	p.auto = p.acceptAid()
}

// autoplayKey returns the solver's move, unless a key comes first. Such a key
// does nothing but stop autoplay, or quit if it is Esc.
//
// With pipes at both ends no clock decides: a key that follows stops autoplay
// before its first move, and the end of input lets it finish the game.
func (p *Player[S]) autoplayKey() (key console.Key, handled bool) {
	var due time.Time
	if p.paced {
		due = time.Now().Add(autoplayPace)
	}
	arrow, _ := p.game.Hint(p.state)
	p.watchSave()
	key, err := p.console.GetchBefore(due)
	if err == io.EOF || errors.Is(err, os.ErrDeadlineExceeded) {
		time.Sleep(time.Until(due))
		return arrow, false
	}
	p.auto, p.err = false, err
	return key, key != console.Esc
}
