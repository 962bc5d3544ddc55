package player

// This file is all that there is to a save's holding more than one match:
// which of them a command opens, how u and r cross, and which is dropped.

import (
	"fmt"
	"slices"

	"tilegames/console/player/internal/save"
)

// A slot is a match as it was last put away. Only the one in play has its
// history in memory: crossing to another replays that one.
type slot struct {
	save.Slot
	moved, unfinished bool
}

func (m *match[S]) putAway() slot {
	return slot{save.Slot{Setup: m.setup, Keys: m.keys}, m.moved, m.unfinished()}
}

// resume goes on with a save, or adds to it the new match that the flags ask
// for, which is the one that u has on entry.
func (u *ui[S]) resume(saved save.Record, seedGiven bool) error {
	if saved.Game != u.game.Name {
		return fmt.Errorf("it holds the game %.40q, not %q", saved.Game, u.game.Name)
	}
	fresh, fitsAny := u.match, false
	var flag, reason string
	u.slots, fresh.best = make([]slot, len(saved.Slots)), saved.Best
	// The one in play comes last. Each lets go of the history before it.
	for i := range saved.Slots {
		u.match, u.playing = fresh, (saved.Playing+1+i)%len(saved.Slots)
		m, err := replay(u.game, saved.Slots[u.playing])
		if err != nil {
			return err
		}
		flag, reason = m.contradiction(fresh.setup, seedGiven)
		fitsAny = fitsAny || flag == "" && u.keyboard
		fresh.best = max(fresh.best, m.best)
		u.match, u.slots[u.playing], m.best = m, m.putAway(), fresh.best
	}

	switch {
	case fitsAny && u.canCross(+1): // The player went back to this one.
		if u.endsLoop() {
			u.cross(+1)
		}
	case u.status().Finished, flag != "" && u.canWarn() && u.step().isDeal():
		u.add(fresh)
	case flag == "":
	case fitsAny:
		u.note = "This game goes on: " + flag + " began an earlier one."
	default:
		return fmt.Errorf("%s contradicts the game in progress, which %s; leave the flag out to continue. "+
			"To start another, continue at a keyboard, press n and Esc, and repeat this command", flag, reason)
	}
	return nil
}

// contradiction names a flag that asks for another game, if there is one.
// Those that began the match are fine, and so is the seed on display.
func (m *match[S]) contradiction(asked save.Setup, seedGiven bool) (flag, reason string) {
	began, shownSeed := m.setup, m.step().seed
	switch {
	case asked.Standard && !began.Standard:
		return "--standard", "has the original rules"
	case seedGiven && asked.Seed != began.Seed && asked.Seed != shownSeed:
		return fmt.Sprint("--seed ", asked.Seed), fmt.Sprint("has seed ", shownSeed)
	case asked.Board != nil && (began.Board == nil || *asked.Board != *began.Board):
		return "--board", "began from another board"
	}
	return "", ""
}

// add puts a new match in play, after those that have moves.
func (u *ui[S]) add(fresh *match[S]) {
	if !u.canWarn() && u.playing > 0 && u.slots[0].unfinished {
		// With nobody to warn, the finished match goes in the oldest's stead.
		u.slots[u.playing].moved = false
	}
	u.slots = append(slices.DeleteFunc(u.slots, func(s slot) bool { return !s.moved }), slot{})
	u.match, u.playing = fresh, len(u.slots)-1
}

// record is what the file should hold. The first move of a third match is
// what drops the oldest, so that there is time to warn of it.
func (u *ui[S]) record() save.Record {
	if u.isThird() && u.moved {
		u.slots, u.playing = u.slots[1:], u.playing-1
	}
	r := save.Record{Game: u.game.Name, Best: u.best, Playing: u.playing}
	for _, s := range u.slots {
		r.Slots = append(r.Slots, s.Slot)
	}
	r.Slots[u.playing] = save.Slot{Setup: u.setup, Keys: u.keys}
	return r
}

func (u *ui[S]) isThird() bool { return u.playing == save.MaxSlots-1 }

func (u *ui[S]) canWarn() bool { return u.keyboard && u.onTerminal }

// canCross is never true of a pipe, whose u and r stay within their match.
func (u *ui[S]) canCross(by int) bool {
	return u.keyboard && 0 <= u.playing+by && u.playing+by < len(u.slots)
}

func (u *ui[S]) cross(by int) bool {
	if !u.canCross(by) {
		return false
	}
	u.slots[u.playing] = u.putAway()
	u.playing += by
	m, _ := replay(u.game, u.slots[u.playing].Slot) // It has been played before.
	m.best, m.unsaved = u.best, true
	*u.match = *m // In place, because the loop points at its state.
	return true
}

// goBack is u. It passes over a win at which the loop would end.
func (u *ui[S]) goBack() bool { return u.undo() || u.cross(-1) && (!u.endsLoop() || u.undo()) }

// goForward is r, which passes over such a win too if a match follows.
func (u *ui[S]) goForward() bool {
	redone := u.redo()
	return redone && !u.endsLoop() || u.cross(+1) || redone
}

func (u *ui[S]) dropWarning() string {
	if u.isThird() && u.slots[0].unfinished && u.canWarn() {
		return "Your first move drops the game before last, which is unfinished."
	}
	return ""
}

func (u *ui[S]) waysAcross() string {
	switch {
	case u.canCross(+1):
		return "This is an earlier game: r leads to the next."
	case u.canCross(-1) && u.history.Cursor == 0:
		return "u goes back to the last game."
	}
	return ""
}

// rulesInForce says nothing of the original's, unless they are a change.
func (u *ui[S]) rulesInForce() string {
	changed := u.playing > 0 && u.history.Cursor == 0 && u.slots[u.playing-1].Standard != u.setup.Standard
	switch {
	case changed && u.setup.Standard:
		return "standard (the last game was classic)"
	case changed:
		return "classic (the last game was standard)"
	case u.setup.Standard:
		return "standard"
	}
	return ""
}
