package player

import (
	"tilegames/console"
	"tilegames/console/player/internal/save"
)

// A match is a game with its history, its record and its best score: all that
// a save holds. It does no I/O.
type match[S comparable] struct {
	game    *Game[S]
	state   S // the loop changes this in place
	history history[S]
	lastKey byte // the letter of the key that the loop was last given

	setup    save.Setup
	recorded bool   // keys are kept, for a save
	keys     []byte // those that lead from the setup to the state
	best     int    // the highest score reached before any help
}

func newMatch[S comparable](g *Game[S], setup save.Setup, recorded bool) (*match[S], error) {
	state, err := g.begin(setup)
	if err != nil {
		return nil, err
	}
	first := deal{seed: setup.Seed, aided: setup.Board != nil}
	history := newHistory(state, first, save.MaxKeys)
	return &match[S]{game: g, state: state, history: history, setup: setup, recorded: recorded}, nil
}

func (m *match[S]) status() Status { return m.game.Status(m.state) }

// ownBoard reports whether the current deal is the one that the user gave.
func (m *match[S]) ownBoard() bool { return m.setup.Board != nil && m.history.dealCursor == 0 }

// first is the state that the current deal began with. The history may have forgotten it.
func (m *match[S]) first() S {
	if m.ownBoard() {
		state, _ := m.game.begin(m.setup) // It has been placed before.
		return state
	}
	return m.game.Deal(m.history.deal().seed, m.setup.Standard)
}

func (m *match[S]) record() save.Record {
	return save.Record{Game: m.game.Name, Setup: m.setup, Best: m.best, Keys: m.keys}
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
func (m *match[S]) commit() {
	if m.state == m.history.state() {
		return
	}
	m.history.push(m.state)
	if m.lastKey == keyCheat {
		m.history.deal().aided = true
	}
	if !m.history.deal().aided {
		m.best = max(m.best, m.status().Score)
	}
	m.log(m.lastKey)
}

func (m *match[S]) undo() {
	if m.history.canUndo() {
		m.history.undo()
		m.state = m.history.state()
		m.log(keyUndo)
	}
}

func (m *match[S]) redo() {
	if m.history.canRedo() {
		m.history.redo()
		m.state = m.history.state()
		m.log(keyRedo)
	}
}

func (m *match[S]) deal() {
	seed := m.game.NextSeed(m.state)
	m.state = m.game.Deal(seed, m.setup.Standard)
	m.history.pushDeal(m.state, seed)
	m.log(keyDeal)
}

// acceptAid notes that a solver helps in this game, if there is a move to
// help with. The record gets a mark, never the advice, which may change.
func (m *match[S]) acceptAid() {
	if deal := m.history.deal(); !deal.aided && !m.status().Finished {
		deal.aided = true
		m.log(keyHint)
	}
}

// log records a key that had an effect. One past the limit is enough for the
// file to refuse the record.
func (m *match[S]) log(key byte) {
	if m.recorded && len(m.keys) <= save.MaxKeys {
		m.keys = append(m.keys, key)
	}
}
