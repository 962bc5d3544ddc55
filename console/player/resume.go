package player

import (
	"errors"
	"fmt"

	"tilegames/console/player/internal/save"
)

// resume returns the game in progress in a save, or else fresh, the new game
// that the command line asks for.
func resume[S comparable](saved save.Record, fresh *match[S], seedGiven bool) (*match[S], error) {
	old, err := replayed(fresh.game, saved)
	if err != nil {
		return nil, err
	}
	if old.status().Finished {
		fresh.best = old.best
		return fresh, nil
	}
	if err := old.agreesWith(fresh.setup, seedGiven); err != nil {
		return nil, fmt.Errorf("%w; leave the flag out to continue", err)
	}
	return old.match, nil
}

// agreesWith accepts the flags that began the game, and the seed on display.
func (m *match[S]) agreesWith(asked save.Setup, seedGiven bool) error {
	began, shownSeed := m.setup, m.history.deal().seed
	switch {
	case asked.Standard && !began.Standard:
		return errors.New("--standard contradicts the game in progress, which has the original rules")
	case seedGiven && asked.Seed != began.Seed && asked.Seed != shownSeed:
		return fmt.Errorf("--seed %d contradicts the game in progress, which has seed %d", asked.Seed, shownSeed)
	case asked.Board != nil && (began.Board == nil || *asked.Board != *began.Board):
		return errors.New("--board contradicts the game in progress, which began from another board")
	}
	return nil
}
