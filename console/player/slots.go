package player

// A save holds up to ten matches, each in a slot. This file chooses the one
// that a command opens, and lets u and r cross from one to the next. Only the
// match in play has its history in memory, and the others are just their keys.
// Which slots are dropped is decided in package save.

import (
	"fmt"

	"tilegames/console/player/internal/save"
)

// resume decides what a command with an existing save plays: the match that was
// played last, or the new one that the flags describe. The caller has put the new
// one in u.match.
func (u *ui[S]) resume(saved save.Record, seedGiven bool) error {
	if saved.Game != u.game.Name {
		return fmt.Errorf("it holds the game %.40q, not %q", saved.Game, u.game.Name)
	}
	last, err := replay(u.game, saved.Slots[saved.Playing])
	if err != nil {
		return err
	}
	fresh, newest := u.match, saved.Slots[len(saved.Slots)-1]
	// A file from the first release may store a lower best score than replaying its keys gives.
	last.best = max(last.best, saved.Best)
	u.match, u.saved = last, saved

	flags := request{fresh.setup, seedGiven}
	flag, reason := flags.contradiction(last.setup, last.step().seed)
	switch {
	case last.status().Finished:
		u.add(fresh)
	case flag == "":
		// The flags fit the game in play, so it goes on.
	case !u.keyboard:
		return fmt.Errorf("%s contradicts the game in progress, which %s. Leave the flag out to continue. "+
			"Piped keys can start another game only in another file", flag, reason)
	case flags.fit(newest.Setup):
		u.note = "You went back to this game, so it continues. " + flag + " matches your newest game."
	default:
		u.saved.MakeNewest() // Then u leads back to the game that was left, and add cannot drop it as the oldest.
		u.add(fresh)
	}
	return nil
}

// A request is the game that the command line asks for.
type request struct {
	save.Setup
	seedGiven bool // without --seed, Seed is random and any other will do
}

// contradiction returns a flag that asks for another game than the one that
// began with the given setup, and how that game differs. It returns "" if all
// flags fit. --seed may be the one that the match began with, or shownSeed, which
// is that of its current game and differs after an n.
func (r request) contradiction(began save.Setup, shownSeed uint32) (flag, reason string) {
	switch {
	case r.Standard && !began.Standard:
		return "--standard", "has the original rules"
	case r.seedGiven && r.Seed != began.Seed && r.Seed != shownSeed:
		return fmt.Sprint("--seed ", r.Seed), fmt.Sprint("has seed ", shownSeed)
	case r.Board != nil && began.Board == nil:
		return "--board", fmt.Sprint("was dealt from seed ", shownSeed)
	case r.Board != nil && *r.Board != *began.Board:
		return "--board", "began from another board"
	}
	return "", ""
}

// fit reports whether no flag contradicts the setup that a slot began with.
func (r request) fit(began save.Setup) bool {
	flag, _ := r.contradiction(began, began.Seed)
	return flag == ""
}

// add puts a new match in play, in a slot after the others.
func (u *ui[S]) add(fresh *match[S]) {
	u.saved.Add(fresh.setup)
	fresh.best, fresh.unsaved = u.best, true
	u.match = fresh
}

// record brings u.saved up to date with the match in play, and returns it.
func (u *ui[S]) record() save.Record {
	u.saved.Best = u.best
	u.saved.Slots[u.saved.Playing].Keys = u.keys
	u.saved.ShrinkToFit()
	return u.saved
}

// canCross reports whether there is a slot before (-1) or after (+1) the one
// in play. Piped keys never cross, so that a script's output does not depend
// on what else the file holds.
func (u *ui[S]) canCross(by int) bool {
	to := u.saved.Playing + by
	return u.keyboard && 0 <= to && to < len(u.saved.Slots)
}

// cross puts the slot before (-1) or after (+1) in play, and reports whether it did.
func (u *ui[S]) cross(by int) bool {
	if !u.canCross(by) {
		return false
	}
	m, err := replay(u.game, u.saved.Slots[u.saved.Playing+by])
	if err != nil {
		// The file's checksum was right, so some other program made these keys up.
		u.note = "That game cannot be opened: " + err.Error() + "."
		return false
	}
	u.saved.Slots[u.saved.Playing].Keys = u.keys
	u.saved.Playing += by
	m.best, m.unsaved = u.best, true
	*u.match = *m // Copied in place, because the game's loop holds a pointer to u.state.
	u.stopHints()
	return true
}

// goBack does what u does: it undoes a step, or else crosses to the slot
// before. It reports whether it did either.
func (u *ui[S]) goBack() bool {
	if u.undo() {
		return true
	}
	if !u.cross(-1) {
		return false
	}
	if u.endsLoop() {
		u.undo() // Showing a won slide would end the program, so take the winning key back.
	}
	return true
}

// goForward does what r does: it redoes a step, or else crosses to the slot
// after. It reports whether it did either.
func (u *ui[S]) goForward() bool {
	redone := u.keyboard && u.redoUnrecorded() || u.redo()
	if !redone {
		return u.cross(+1)
	}
	if u.endsLoop() {
		u.cross(+1) // Showing a won slide would end the program, so go on to the next game if there is one.
	}
	return true
}

// previousGame tells the player if u leads to another game.
func (u *ui[S]) previousGame() string {
	isFirst := u.history.Cursor == u.history.Oldest && !u.canCross(-1)
	if !u.step().isDeal() || isFirst || u.note == newGameNote {
		return ""
	}
	return "u goes back to the previous game."
}

// nextGame tells the player if r leads to another game.
func (u *ui[S]) nextGame() string {
	switch {
	case u.dealsAhead > 0:
		return "This is an earlier game: r leads to the next, which a move here would drop."
	case u.canCross(+1):
		return "This is an earlier game: r leads to the next."
	}
	return ""
}

// rulesInForce names the rules for the status line. Classic rules are usually not
// named. At the start of a slot whose rules differ from the previous slot's, it names both.
func (u *ui[S]) rulesInForce() string {
	previous := u.saved.Playing - 1
	changed := previous >= 0 && u.history.Cursor == 0 && u.saved.Slots[previous].Standard != u.setup.Standard
	switch {
	case changed && u.setup.Standard:
		return "standard (the previous game was classic)"
	case changed:
		return "classic (the previous game was standard)"
	case u.setup.Standard:
		return "standard"
	}
	return ""
}
