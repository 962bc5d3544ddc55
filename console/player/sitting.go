package player

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"tilegames/console"
	"tilegames/console/player/internal/save"
)

// savePoll is how often the outcome of a write is looked for.
const savePoll = 50 * time.Millisecond

// A sitting is one run of the program: it takes a match's keys from the
// console, and sends its changes to the console and the file.
type sitting[S comparable] struct {
	*match[S]
	console    terminal
	file       saver // nil without a save
	now        func() time.Time
	keyboard   bool  // the keys come from a terminal
	onTerminal bool  // the frames go to one
	err        error // the first, which ends the game

	savedKeys int    // how many of the match's keys the file has been given
	saveError string // the failure that is on the screen
	note      string // the answer to the last key
	color     bool
	auto      bool
}

// terminal is what a sitting needs of a [console.Console].
type terminal interface {
	Draw(frames ...string) error
	GetchBefore(time.Time) (console.Key, error)
}

// saver is what it needs of a [save.File].
type saver interface {
	Update(save.Record)
	Status() (writing bool, err error)
}

func (s *sitting[S]) play(auto bool) error {
	s.savedKeys = len(s.keys)
	if auto {
		s.toggleAutoplay()
	}
	s.game.Loop(&s.state, &Player[S]{s})
	if s.err == io.EOF {
		return nil
	}
	return s.err
}

func (s *sitting[S]) show() {
	s.commit()
	s.save()
	if s.err == nil {
		s.err = s.draw()
	}
}

func (s *sitting[S]) getch() console.Key {
	for s.err == nil {
		var key console.Key
		key, s.err = s.nextKey()
		if s.err != nil {
			break
		}
		s.note = ""
		act := s.action(key)
		if act == nil {
			return s.pass(key)
		}
		before := s.history.cursor
		act()
		s.save()
		if s.onTerminal || s.game.EveryKeyDraws || s.history.cursor != before {
			s.err = s.draw()
		}
	}
	return console.Esc
}

func (s *sitting[S]) nextKey() (console.Key, error) {
	s.auto = s.auto && !s.status().Finished
	if s.auto {
		return s.autoplayKey()
	}
	return s.awaitKey(time.Time{})
}

// action is what a key does, or nil if the key is for the game's own loop.
func (s *sitting[S]) action(key console.Key) func() {
	switch key {
	case keyUndo:
		return s.goBack
	case keyRedo:
		return s.goForward
	case keyDeal:
		return s.deal
	case keyHint:
		return s.hint
	case keyAuto:
		return s.toggleAutoplay
	case keyColor:
		return func() { s.color = !s.color }
	}
	return nil
}

func (s *sitting[S]) goBack() {
	if !s.history.canUndo() {
		s.note = "Nothing to undo."
	}
	s.undo()
}

func (s *sitting[S]) goForward() {
	if !s.history.canRedo() {
		s.note = "Nothing to redo."
	}
	s.redo()
}

func (s *sitting[S]) hint() {
	s.acceptAid()
	if s.status().Finished || !s.onTerminal {
		return
	}
	arrow, remaining := s.game.Hint(s.state)
	d, _ := directionOf(arrow)
	s.note = fmt.Sprintf("Hint: %s (%c)", d.name, d.letter)
	if remaining == 1 {
		s.note += ", 1 move to go"
	} else if remaining > 1 {
		s.note += fmt.Sprintf(", %d moves to go", remaining)
	}
}

// save starts writing the file, if the match has changed.
func (s *sitting[S]) save() {
	if s.file != nil && s.savedKeys != len(s.keys) {
		s.savedKeys = len(s.keys)
		s.file.Update(s.record())
	}
}

// awaitKey is GetchBefore that keeps the status line true to the last write's
// outcome. It wakes up for that only while a write is under way, or has failed
// and may be mended at Ctrl-Z.
func (s *sitting[S]) awaitKey(deadline time.Time) (console.Key, error) {
	for {
		writing, failure := s.saveStatus()
		if failure != s.saveError {
			s.saveError = failure
			if err := s.draw(); err != nil {
				return 0, err
			}
		}
		poll := s.now().Add(savePoll)
		settled := !writing && failure == ""
		if settled || !deadline.IsZero() && deadline.Before(poll) {
			return s.console.GetchBefore(deadline)
		}
		key, err := s.console.GetchBefore(poll)
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return key, err
		}
	}
}

// saveStatus is what a terminal should know of the file.
func (s *sitting[S]) saveStatus() (writing bool, failure string) {
	if s.file == nil || !s.onTerminal {
		return false, ""
	}
	writing, err := s.file.Status()
	if err != nil {
		return writing, "Not saved: " + err.Error()
	}
	return writing, ""
}
