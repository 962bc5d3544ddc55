package player

import (
	"bytes"
	"errors"
	"fmt"

	"tilegames/console"
	"tilegames/console/player/internal/history"
	"tilegames/console/player/internal/save"
)

// A match is a game and those that n deals after it, with their history and
// the keys that make it up. It does no I/O.
type match[S comparable] struct {
	game    *Game[S]
	state   S // the loop changes this in place
	history history.History[step[S]]
	lastKey byte // the letter of the key that the loop was last given
	best    int  // the highest score reached before any help
	// dealsAhead counts the games that n dealt and u took back. r can still
	// reach them, until a move or another n drops them from the history.
	dealsAhead int

	setup    save.Setup
	recorded bool   // keys are kept, for a save
	keys     []byte // those that lead from the setup to the state
	unsaved  bool   // the file lacks a change
}

// A step is a state, and what is known of its game. A state holds its
// generator, so undo cannot re-roll a tile.
type step[S any] struct {
	state    S
	seed     uint32 // of the game's deal
	key      byte   // that led here; keyNew for a game's first step
	ownBoard bool   // the game began from the user's cells
	aided    bool   // it is barred from the best score
}

func (s *step[S]) isDeal() bool { return s.key == keyNew }

func newMatch[S comparable](g *Game[S], setup save.Setup, recorded bool) (*match[S], error) {
	state, err := g.begin(setup)
	if err != nil {
		return nil, err
	}
	own := setup.Board != nil
	first := step[S]{state: state, seed: setup.Seed, key: keyNew, ownBoard: own, aided: own}
	return &match[S]{game: g, state: state, history: history.New(first, save.MaxKeys), setup: setup, recorded: recorded}, nil
}

// replay feeds saved keys through the game's own loop and draws nothing, so
// there is no second copy of the rules.
func replay[S comparable](g *Game[S], saved save.Slot) (*match[S], error) {
	m, err := newMatch(g, saved.Setup, true)
	if err != nil {
		// Not wrapped: ErrBoard would blame the command line.
		return nil, fmt.Errorf("it is damaged: %v", err)
	}
	script := saved.Keys
	getch := func() console.Key {
		for len(script) > 0 {
			key := script[0]
			script = script[1:]
			switch key {
			case keyUndo:
				m.undo()
			case keyRedo:
				m.redo()
			case keyNew:
				m.newGame()
			case keyHint:
				m.acceptAid()
			default:
				return m.pass(console.Key(key))
			}
		}
		return console.Esc
	}
	p := &Player[S]{&calls{func() { m.commit() }, getch}} // A refused key is missed below.
	g.Loop(&m.state, p)
	// A win may end the loop, and be taken back on another day.
	for len(script) > 0 && script[0] == keyUndo {
		script = script[1:]
		m.undo()
		g.Loop(&m.state, p)
	}
	if !bytes.Equal(m.keys, saved.Keys) {
		return nil, errors.New("it is damaged: its keys cannot be played")
	}
	m.unsaved = false
	return m, nil
}

func (m *match[S]) step() *step[S] { return m.history.At(m.history.Cursor) }

func (m *match[S]) status() Status { return m.game.Status(m.state) }

// endsLoop reports whether the loop would end here without asking for a key,
// as the slide's does at its win.
func (m *match[S]) endsLoop() bool {
	ends := m.status().Finished
	if ends {
		state := m.state
		m.game.Loop(&state, &Player[S]{&calls{func() {}, func() console.Key {
			ends = false
			return console.Esc
		}}})
	}
	return ends
}

// first is the state that the current game began with. The history may have forgotten it.
func (m *match[S]) first() S {
	if m.step().ownBoard {
		state, _ := m.game.begin(m.setup) // It has been placed before.
		return state
	}
	return m.game.Deal(m.step().seed, m.setup.Standard)
}

// pass readies a key for the loop.
func (m *match[S]) pass(key console.Key) console.Key {
	m.lastKey = byte(key)
	if d, ok := directionOf(key); ok {
		key, m.lastKey = d.arrow, d.letter
	}
	return key
}

// commit makes a step of what the loop did with its key, if it did anything.
func (m *match[S]) commit() error {
	next := *m.step()
	if m.state == next.state {
		return nil
	}
	if _, isMove := directionOf(console.Key(m.lastKey)); !isMove && m.lastKey != keyCheat {
		return fmt.Errorf("game %q changed its state on the key %q, and only arrows and p may", m.game.Name, m.lastKey)
	}
	next.state, next.key, next.aided = m.state, m.lastKey, next.aided || m.lastKey == keyCheat
	m.push(next)
	if !next.aided {
		m.best = max(m.best, m.status().Score)
	}
	m.log(m.lastKey)
	return nil
}

// push adds a step, which drops all that r could have redone.
func (m *match[S]) push(s step[S]) {
	m.history.Push(s)
	m.dealsAhead = 0
}

func (m *match[S]) undo() bool { return m.walk(-1, keyUndo) }

func (m *match[S]) redo() bool { return m.walk(+1, keyRedo) }

// walk marks a game in which a move was taken back as aided, at every step
// that it can reach. Taking back a deal is no aid.
func (m *match[S]) walk(by int64, key byte) bool {
	from := m.history.Cursor
	if !m.history.Walk(by) {
		return false
	}
	if m.history.At(max(from, from+by)).isDeal() {
		m.dealsAhead -= int(by)
	} else {
		m.step().aided = true
	}
	m.state = m.step().state
	m.log(key)
	return true
}

func (m *match[S]) newGame() {
	seed := m.game.NextSeed(m.state)
	m.state = m.game.Deal(seed, m.setup.Standard)
	m.push(step[S]{state: m.state, seed: seed, key: keyNew})
	m.log(keyNew)
}

// acceptAid notes that a solver helps in this game, if there is a move to
// help with. The record gets a mark, never the advice, which may change.
func (m *match[S]) acceptAid() {
	if !m.step().aided && !m.status().Finished {
		m.step().aided = true
		m.log(keyHint)
	}
}

// log records a key that had an effect. One past the limit is enough for the
// file to refuse the record.
func (m *match[S]) log(key byte) {
	if m.recorded && len(m.keys) <= save.MaxKeys {
		m.keys, m.unsaved = append(m.keys, key), true
	}
}
