// Package save reads and writes save files. It knows no game's rules.
// The format is described in the player package's README.
package save

import (
	"bytes"
	"slices"
)

const (
	// MaxSlots is the most slots that a file keeps.
	MaxSlots = 10
	// MaxKeys is the most keys that a slot holds. A long game of 2048 has some 20,000.
	MaxKeys = 10_000_000
)

// Setup is how a game began.
type Setup struct {
	Seed     uint32
	Standard bool
	Board    *[16]int // nil if it was dealt from the seed
}

// A Slot is what package player calls a match: how a game began, and all the keys
// played since, including any n that dealt another game.
type Slot struct {
	Setup
	Keys []byte
}

// hasNoMove reports whether the keys hold neither a move nor the cheat, not even an undone one.
func (s Slot) hasNoMove() bool { return !bytes.ContainsAny(s.Keys, "wasdp") }

// A Record is what a file holds.
type Record struct {
	Game    string // the name of the game, such as "2048"
	Best    int    // the best score
	Slots   []Slot // oldest first
	Playing int    // the index of the slot in play
}

// Add puts a new slot in play, after the others. It first drops the slots
// that have no move, and then the oldest if there are too many.
func (r *Record) Add(setup Setup) {
	slots := append(slices.DeleteFunc(r.Slots, Slot.hasNoMove), Slot{Setup: setup})
	r.Slots = slices.Delete(slots, 0, max(len(slots)-MaxSlots, 0))
	r.Playing = len(r.Slots) - 1
}

// MakeNewest moves the slot in play to the end.
func (r *Record) MakeNewest() {
	slot := r.Slots[r.Playing]
	r.Slots = append(slices.Delete(r.Slots, r.Playing, r.Playing+1), slot)
	r.Playing = len(r.Slots) - 1
}

// ShrinkToFit drops the oldest slots until the file will be small enough to
// be opened again. It never drops the slot in play.
func (r *Record) ShrinkToFit() {
	for len(r.Slots) > 1 && r.sizeAtMost() > maxBytes {
		if r.Playing == 0 {
			r.Slots = slices.Delete(r.Slots, 1, 2)
		} else {
			r.Slots = slices.Delete(r.Slots, 0, 1)
			r.Playing--
		}
	}
}

func (r Record) hasTooManyKeys() bool {
	return slices.ContainsFunc(r.Slots, func(s Slot) bool { return len(s.Keys) > MaxKeys })
}
