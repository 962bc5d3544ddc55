package player

import (
	"bytes"
	"errors"
	"fmt"

	"tilegames/console"
	"tilegames/console/player/internal/save"
)

// A replay feeds a save's keys through the game's own loop and draws nothing,
// so there is no second copy of the rules.
type replay[S comparable] struct {
	*match[S]
	script []byte // the keys yet to be fed
	waits  bool   // the loop asked for a key after the last
}

func replayed[S comparable](g *Game[S], saved save.Record) (*replay[S], error) {
	if saved.Game != g.Name {
		return nil, fmt.Errorf("it holds the game %.40q, not %q", saved.Game, g.Name)
	}
	m, err := newMatch(g, saved.Setup, true)
	if err != nil {
		// Not wrapped: ErrBoard would blame the command line.
		return nil, fmt.Errorf("it is damaged: %v", err)
	}
	r := &replay[S]{match: m, script: saved.Keys}
	g.Loop(&m.state, &Player[S]{r})
	if !bytes.Equal(m.keys, saved.Keys) {
		return nil, errors.New("it is damaged: its keys cannot be played")
	}
	m.best = max(m.best, saved.Best)
	return r, nil
}

func (r *replay[S]) show() { r.commit() }

func (r *replay[S]) getch() console.Key {
	for len(r.script) > 0 {
		key := console.Key(r.script[0])
		r.script = r.script[1:]
		switch key {
		case keyUndo:
			r.undo()
		case keyRedo:
			r.redo()
		case keyDeal:
			r.deal()
		case keyHint:
			r.acceptAid()
		default:
			return r.pass(key)
		}
	}
	r.waits = true
	return console.Esc
}
