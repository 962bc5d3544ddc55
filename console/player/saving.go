package player

import (
	"errors"
	"os"
	"time"

	"tilegames/console"
	"tilegames/console/player/internal/save"
)

// savePoll is how often the outcome of a write is looked for.
const savePoll = 50 * time.Millisecond

// saver is what a sitting needs of a [save.File].
type saver interface {
	Update(save.Record)
	Status() (writing bool, err error)
	Flush() error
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
