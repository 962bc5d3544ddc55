package player

// A game counts for the best score until a cheat, a hint, autoplay, or a move made
// in place of one that was undone. This file records help in a match's keys.
//
// In a save's keys, an r that redoes a move means help, because earlier versions
// did not record a hint that came between u and r. So to let a player look back
// for free, we keep the pair out of the keys: see redoUnrecorded.

import "slices"

// hasUndoneMoves reports whether r would redo a move of the current game, or its cheat.
func (m *match[S]) hasUndoneMoves() bool {
	return m.history.Cursor < m.history.Newest && !m.history.At(m.history.Cursor+1).isDeal()
}

// redoUnrecorded is redo that leaves no trace: it takes the last u off the keys,
// and adds no r. It does nothing, and returns false, if the keys do not end in u.
func (m *match[S]) redoUnrecorded() bool {
	last := len(m.keys) - 1
	if !m.isLogging() || last < 0 || m.keys[last] != keyUndo || !m.walk(+1) {
		return false
	}
	// Clip, so that the next key goes into a copy. The save's writer may still be reading the u.
	m.keys, m.unsaved = slices.Clip(m.keys[:last]), true
	return true
}

// countAsHelped records the key ? or g. A script's keys are saved in the order that it sent them.
func (u *ui[S]) countAsHelped() {
	if u.keyboard {
		u.backdateAid()
	} else {
		u.acceptAid()
	}
}

// canTakeAid reports whether a hint or autoplay would be the game's first help.
func (m *match[S]) canTakeAid() bool { return !m.step().aided && !m.status().Finished }

// acceptAid marks the game as helped by a hint or autoplay. The save records just
// that fact, as a ?. Replay never asks the solver, so a later version with a better
// solver still opens the save as it was.
//
// It does nothing while moves are undone, since earlier versions would refuse a save
// with a ? there. backdateAid covers that case.
func (m *match[S]) acceptAid() {
	if m.canTakeAid() && !m.hasUndoneMoves() {
		m.step().aided = true
		m.log(keyHint)
	}
}

// backdateAid is acceptAid for a step that the player may have come back to with u.
// It records the ? as if it had been pressed before the player went on from that step.
// So the keys still end in their u's, and r can take those off.
func (m *match[S]) backdateAid() {
	if !m.canTakeAid() {
		return
	}
	m.step().aided = true
	if m.isLogging() {
		// Clip, so that Insert makes a copy. The save's writer may still be reading the keys.
		m.keys, m.unsaved = slices.Insert(slices.Clip(m.keys), m.lastWentOn(), keyHint), true
	}
}

// lastWentOn returns the index of the key that last led forward from the current
// step. If no step follows this one, it returns the number of keys.
func (m *match[S]) lastWentOn() int {
	if m.history.Cursor == m.history.Newest {
		return len(m.keys)
	}
	ahead := 0 // how many steps past the current one the player was, before pressing keys[i]
	for i := len(m.keys) - 1; ; i-- {
		switch m.keys[i] {
		case keyHint:
		case keyUndo:
			ahead++
		default:
			if ahead--; ahead == 0 {
				return i
			}
		}
	}
}
