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

// saver is what a ui needs of a [save.File].
type saver interface {
	Update(save.Record)
	Status() (writing bool, err error)
	Flush() error
	Close() error
}

// noFile is the saver of a game that has no save.
type noFile struct{}

func (noFile) Update(save.Record)    {}
func (noFile) Status() (bool, error) { return false, nil }
func (noFile) Flush() error          { return nil }
func (noFile) Close() error          { return nil }

// save starts writing the file, if it lacks a change.
func (u *ui[S]) save() {
	if u.unsaved {
		u.unsaved = false
		u.file.Update(u.record())
	}
}

// awaitKey is GetchBefore that keeps the status line true to the last write's
// outcome. It wakes up for that only while a write is under way, or has failed
// and may be mended at Ctrl-Z.
func (u *ui[S]) awaitKey(deadline time.Time) (console.Key, error) {
	for {
		writing, failure := u.saveStatus()
		if failure != u.saveError {
			u.saveError = failure
			if err := u.draw(); err != nil {
				return 0, err
			}
		}
		settled := !writing && failure == ""
		if settled || !deadline.IsZero() && deadline.Sub(u.now()) < savePoll {
			return u.console.GetchBefore(deadline)
		}
		key, err := u.console.GetchBefore(u.now().Add(savePoll))
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return key, err
		}
	}
}

// saveStatus is what a terminal should know of the file.
func (u *ui[S]) saveStatus() (writing bool, failure string) {
	if !u.onTerminal {
		return false, ""
	}
	writing, err := u.file.Status()
	if err != nil {
		return writing, "Not saved: " + err.Error()
	}
	return writing, ""
}
