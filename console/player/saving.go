package player

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"time"

	"tilegames/console"
	"tilegames/console/player/internal/save"
)

// savePoll is how often a write under way is checked for failure.
const savePoll = 50 * time.Millisecond

// openSave returns the game in progress in the file, or else p, the new game
// that the options ask for. It writes the file once, to fail before play.
func (p *Player[S]) openSave(options Options) (*Player[S], error) {
	file, saved, err := save.Open(options.Save)
	if err != nil {
		return nil, err
	}
	if saved != nil {
		if p, err = p.resume(*saved, options.Seed != nil); err != nil {
			file.Close()
			return nil, fmt.Errorf("save %q: %w", options.Save, err)
		}
	}
	p.file = file
	p.updateSave()
	if file.Flush() != nil {
		return nil, file.Close()
	}
	return p, nil
}

// resume feeds the saved keys through the game's own loop with drawing off,
// so there is no second copy of the rules.
func (p *Player[S]) resume(saved save.Record, seedGiven bool) (*Player[S], error) {
	if saved.Game != p.game.Name {
		return nil, fmt.Errorf("it holds the game %.40q, not %q", saved.Game, p.game.Name)
	}
	old, err := newPlayer(p.game, saved.Setup)
	if err != nil {
		// Not wrapped: ErrBoard would blame the command line.
		return nil, fmt.Errorf("it is damaged: %v", err)
	}
	old.script = saved.Keys
	p.game.Loop(&old.state, old)
	if !bytes.Equal(old.record.Keys, saved.Keys) {
		return nil, errors.New("it is damaged: its keys cannot be played")
	}

	next := old
	if p.game.Status(old.state).Finished {
		next = p
	} else if err := old.agreesWith(p.record.Setup, seedGiven); err != nil {
		return nil, fmt.Errorf("%w; leave the flag out to continue", err)
	}
	next.best = saved.Best
	return next, nil
}

// agreesWith accepts the flags that began the game, and the seed on display.
func (p *Player[S]) agreesWith(asked save.Setup, seedGiven bool) error {
	began, shownSeed := p.record.Setup, p.history.deal().seed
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

func (p *Player[S]) replayKey() console.Key {
	if len(p.script) == 0 {
		return console.Esc
	}
	key := console.Key(p.script[0])
	p.script = p.script[1:]
	return key
}

// log records a key that had an effect. The file is written meanwhile.
func (p *Player[S]) log(key byte) {
	p.record.Keys = append(p.record.Keys, key)
	p.updateSave()
}

func (p *Player[S]) updateSave() {
	if p.file != nil {
		p.record.Best = p.bestScore()
		p.file.Update(p.record)
	}
}

// awaitKey waits for a key, and wakes up only while a write is under way.
func (p *Player[S]) awaitKey() (console.Key, error) {
	for p.watchSave() {
		key, err := p.console.GetchBefore(time.Now().Add(savePoll))
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return key, err
		}
	}
	return p.console.Getch()
}

// watchSave keeps the status line true to the last write's outcome, and
// reports whether there is another to look out for.
func (p *Player[S]) watchSave() bool {
	if p.file == nil || !p.onTerminal {
		return false
	}
	writing, err := p.file.Status()
	failure := ""
	if err != nil {
		failure = "Not saved: " + err.Error()
	}
	if failure != p.saveError {
		p.saveError = failure
		p.draw()
	}
	return writing
}
