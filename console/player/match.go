package player

import (
	"bytes"
	"errors"
	"fmt"

	"tilegames/console"
	"tilegames/console/player/internal/history"
	"tilegames/console/player/internal/save"
)

// A match is the game that a command starts and those that n deals after it,
// with their undo history and the keys that were played. It does no I/O.
type match[S comparable] struct {
	game    *Game[S]
	state   S // the game's loop changes this through a pointer
	history history.History[step[S]]
	lastKey byte // the letter of the key that the loop was last given
	best    int  // the best score of the save; aided steps do not raise it
	// dealsAhead counts the games that n dealt and u took back. r can still
	// reach them, until a move or another n drops them from the history.
	dealsAhead int

	setup    save.Setup
	recorded bool   // there is a save, so keys are kept
	keys     []byte // replaying these from the setup gives the state and the history
	unsaved  bool   // something has changed since the last write began
}

// A step is one entry in the undo history. Its state includes the random
// generator, so making the same move after an undo brings the same new tile.
type step[S any] struct {
	state    S
	seed     uint32 // the seed that this game was dealt from
	key      byte   // the key that led here; keyNew for a game's first step
	ownBoard bool   // the game began from the user's cells
	aided    bool   // the game has had help or began from own cells, so it cannot set the best score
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

// replay rebuilds a match from a slot. It feeds the saved keys through the game's
// own loop and draws nothing, so there is no second copy of the rules.
func replay[S comparable](g *Game[S], saved save.Slot) (*match[S], error) {
	m, err := newMatch(g, saved.Setup, true)
	if err != nil {
		// Use %v, not %w: err wraps ErrBoard, which main reports as a bad command line.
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
	show := func() { m.commit() } // Ignore commit's error: the comparison of keys below catches it.
	p := &Player[S]{&calls{show, getch}}
	g.Loop(&m.state, p)
	// The slide's loop returns at a win. If a later run took that win back, the
	// keys go on with u, so undo and start the loop again.
	for len(script) > 0 && script[0] == keyUndo {
		script = script[1:]
		m.undo()
		g.Loop(&m.state, p)
	}
	// Replaying has filled m.keys anew. A save holds only keys that had an effect,
	// so unless it is damaged, the two lists are the same.
	if !bytes.Equal(m.keys, saved.Keys) {
		return nil, errors.New("it is damaged: its keys cannot be played")
	}
	m.unsaved = false
	return m, nil
}

func (m *match[S]) step() *step[S] { return m.history.At(m.history.Cursor) }

func (m *match[S]) status() Status { return m.game.Status(m.state) }

// endsLoop reports whether the game's loop would return in this state without
// asking for a key. The slide's does at a win, but 2048's waits for one more key.
//
// Game has no field that says which kind a loop is. Game is released API, so a new
// field would be unset in the Games that others have written. The only way to
// ask is to run the loop on a copy of the state, and see whether it calls Getch.
func (m *match[S]) endsLoop() bool {
	if !m.status().Finished {
		return false
	}
	state, askedForKey := m.state, false
	getch := func() console.Key {
		askedForKey = true
		return console.Esc
	}
	m.game.Loop(&state, &Player[S]{&calls{show: func() {}, getch: getch}})
	return !askedForKey
}

// first returns the state that the current game began with. It builds that state
// again, because a very long history drops its oldest steps.
func (m *match[S]) first() S {
	if m.step().ownBoard {
		state, _ := m.game.begin(m.setup) // This cannot fail: newMatch did the same.
		return state
	}
	return m.game.Deal(m.step().seed, m.setup.Standard)
}

// pass returns a key as the loop expects it, with wasd and hjkl turned into
// arrows. It also notes the key, for commit to record.
func (m *match[S]) pass(key console.Key) console.Key {
	m.lastKey = byte(key)
	if d, ok := directionOf(key); ok {
		key, m.lastKey = d.arrow, d.letter
	}
	return key
}

// commit adds a step to the history if the loop has changed the state, and
// records the key that did it.
func (m *match[S]) commit() error {
	next := *m.step()
	if m.state == next.state {
		return nil
	}
	if _, isMove := directionOf(console.Key(m.lastKey)); !isMove && m.lastKey != keyCheat {
		return fmt.Errorf("game %q changed its state on the key %q, and only arrows and p may", m.game.Name, m.lastKey)
	}
	next.state, next.key = m.state, m.lastKey
	next.aided = next.aided || m.lastKey == keyCheat || m.hasUndoneMoves()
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

func (m *match[S]) undo() bool {
	if !m.walk(-1) {
		return false
	}
	m.log(keyUndo)
	return true
}

// redo is an r that goes into the keys, where it counts as help for a game with undone moves.
// A player at a keyboard usually gets redoUnrecorded instead.
func (m *match[S]) redo() bool {
	if !m.walk(+1) {
		return false
	}
	if !m.step().isDeal() || m.hasUndoneMoves() {
		m.step().aided = true
	}
	m.log(keyRedo)
	return true
}

// walk goes one step back (-1) or forward (+1) in the history, and reports whether there was one.
func (m *match[S]) walk(by int64) bool {
	from, aided := m.history.Cursor, m.step().aided
	if !m.history.Walk(by) {
		return false
	}
	// The later of the two steps holds the key that is undone or redone.
	if m.history.At(max(from, from+by)).isDeal() {
		m.dealsAhead -= int(by)
	} else if aided {
		m.step().aided = true // It is the same game, and undo does not take help back.
	}
	m.state = m.step().state
	return true
}

func (m *match[S]) newGame() {
	if m.hasUndoneMoves() {
		m.step().aided = true // The deal drops those moves, so any move from here would be in their place.
	}
	seed := m.game.NextSeed(m.state)
	m.state = m.game.Deal(seed, m.setup.Standard)
	m.push(step[S]{state: m.state, seed: seed, key: keyNew})
	m.log(keyNew)
}

// log records a key that had an effect.
func (m *match[S]) log(key byte) {
	if m.isLogging() {
		m.keys, m.unsaved = append(m.keys, key), true
	}
}

// isLogging reports whether keys are being recorded. That stops one key past save.MaxKeys,
// which is enough to make writing fail with an error, and memory stops growing.
func (m *match[S]) isLogging() bool { return m.recorded && len(m.keys) <= save.MaxKeys }
