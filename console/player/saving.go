package player

import (
	"encoding"
	"errors"
	"os"
	"time"

	"tilegames/console"
	"tilegames/console/player/internal/games"
	"tilegames/console/player/internal/save"
)

// savePoll is how often a write that is under way is checked on.
const savePoll = 50 * time.Millisecond

// saver is what a ui needs of a [save.File].
type saver interface {
	Update(encoding.TextAppender)
	Status() (writing bool, err error)
	Flush() error
	Close() error
	GiveUp()
	Rescues() []save.Rescue
}

// noFile is the saver of a run that has no save.
type noFile struct{}

func (noFile) Update(encoding.TextAppender) {}
func (noFile) Status() (bool, error)        { return false, nil }
func (noFile) Flush() error                 { return nil }
func (noFile) Close() error                 { return nil }
func (noFile) GiveUp()                      {}
func (noFile) Rescues() []save.Rescue       { return nil }

// useSave takes the list of games from a save, unless that is new, and keeps the
// list there from now on. If a game is only continued, nothing is written yet.
func (u *ui[S]) useSave(file saver, saved *save.Contents) error {
	u.file = file
	if saved == nil {
		u.save()
		return nil
	}
	list, err := games.Read(u.kind.rules(), *saved)
	if err != nil {
		return err
	}
	moved, err := list.Resume(u.games.Command())
	if err != nil {
		return err
	}
	u.games = list
	u.saveIf(moved)
	return nil
}

// save starts writing the list of games.
func (u *ui[S]) save() { u.file.Update(u.games) }

// saveIf saves the list if it has changed, and returns that fact.
func (u *ui[S]) saveIf(changed bool) bool {
	if changed {
		u.save()
	}
	return changed
}

// awaitKey waits for a key until the deadline, or for ever if that is zero. Meanwhile
// it shows or removes the "Not saved" line. For that it polls the file while a write
// is under way. At other times it does not wake up until the key comes.
func (u *ui[S]) awaitKey(deadline time.Time) (console.Key, error) {
	if !u.onTerminal { // Piped output has no status lines.
		return u.console.GetchBefore(deadline)
	}
	for {
		writing, failure := u.saveStatus()
		if failure != u.saveError {
			u.saveError = failure
			if err := u.draw(); err != nil {
				return 0, err
			}
		}
		if !writing || !deadline.IsZero() && deadline.Sub(u.now()) < savePoll {
			return u.console.GetchBefore(deadline)
		}
		key, err := u.console.GetchBefore(u.now().Add(savePoll))
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return key, err
		}
	}
}

// saveStatus reports whether a write is under way, and gives the "Not saved" line
// if the last one failed or hangs.
func (u *ui[S]) saveStatus() (writing bool, failure string) {
	writing, err := u.file.Status()
	if err != nil {
		return writing, "Not saved: " + err.Error()
	}
	return writing, ""
}
