package player

import (
	"bytes"
	"fmt"

	"tilegames/console/player/internal/save"
)

// An opening is what a sitting starts from.
type opening[S comparable] struct {
	*match[S]
	detour       *detour[S] // nil unless there is a finished game to go back to
	rulesChanged bool       // since the finished game
	note         string     // the answer to the command line, and later to each key
}

// A request is the command line, as far as it bears on a save.
type request struct {
	save.Setup
	seedGiven, keyboard bool
}

// resume opens the game in progress in a save, or else fresh, the new game
// that was asked for.
func resume[S comparable](saved save.Record, fresh *match[S], asked request) (opening[S], error) {
	old, err := replayed(fresh.game, saved)
	if err != nil {
		return opening[S]{}, err
	}
	if old.status().Finished {
		fresh.best = old.best
		o := opening[S]{match: fresh, rulesChanged: old.setup.Standard != asked.Standard}
		if asked.keyboard {
			o.detour, err = newDetour(old, asked)
		}
		return o, err
	}

	flag, reason := old.contradiction(asked)
	switch {
	case flag == "":
		return opening[S]{match: old.match}, nil
	case asked.keyboard && bytes.Contains(old.keys, []byte{keyDeal, keyUndo}):
		// The flag may be from the command that dealt the game that was taken back.
		return opening[S]{match: old.match, note: "The saved game goes on, without " + flag + "."}, nil
	}
	return opening[S]{}, fmt.Errorf("%s contradicts the game in progress, which %s; leave the flag out to continue", flag, reason)
}

// contradiction names a flag that asks for another game, if there is one.
// Those that began the match are fine, and so is the seed on display.
func (m *match[S]) contradiction(asked request) (flag, reason string) {
	began, shownSeed := m.setup, m.history.deal().seed
	switch {
	case asked.Standard && !began.Standard:
		return "--standard", "has the original rules"
	case asked.seedGiven && asked.Seed != began.Seed && asked.Seed != shownSeed:
		return fmt.Sprint("--seed ", asked.Seed), fmt.Sprint("has seed ", shownSeed)
	case asked.Board != nil && (began.Board == nil || *asked.Board != *began.Board):
		return "--board", "began from another board"
	}
	return "", ""
}
