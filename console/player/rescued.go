package player

// This file tells the player of rescued copies. Their paths go to standard error, never
// into a status line: that is wrapped and clipped, so a path could not be pasted from it.

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"tilegames/console"
	"tilegames/console/player/internal/save"
)

const (
	rescuedGamesExist = "Rescued games exist: their files will be named when you quit."
	howToUseRescues   = `Games that could not be saved are in rescued copies. Open one with --save.
To end this notice, give each copy a new name, or delete it with its games.`
)

// rescueAdvice names every rescued copy, this run's last, with each path on a
// line of its own. It returns "" if there is nothing to tell. It does not touch the disk.
func (u *ui[S]) rescueAdvice() string {
	// A job that is away would print over another program. Only a new copy is worth that: earlier ones can wait for the next run.
	if u.console != nil && u.console.Away() && u.file.Rescues() == nil {
		return ""
	}
	all := slices.Concat(u.earlierRescues, u.file.Rescues())
	if len(all) == 0 {
		return ""
	}
	lines := []string{howToUseRescues}
	if slices.ContainsFunc(all, func(copied save.Rescue) bool { return copied.Temporary }) {
		lines = append(lines, "Move each copy that is in a temporary folder, before the system empties it.")
	}
	for i, copied := range all {
		if i == len(u.earlierRescues) {
			lines = append(lines, "From this run:")
		} else if i == 0 {
			lines = append(lines, "From earlier runs, oldest first:")
		}
		lines = append(lines, quotePath(copied.Path))
	}
	return strings.Join(lines, "\n")
}

func (u *ui[S]) printRescueAdvice() {
	if advice := u.rescueAdvice(); advice != "" {
		fmt.Fprintln(os.Stderr, advice)
	}
}

// nameRescue gives the advice at the end of a run, and returns the run's error. If the
// caller is going to print that error, the advice goes into it, so that the cause comes first.
func (u *ui[S]) nameRescue(err error) error {
	if err == nil || errors.As(err, new(console.Interrupt)) {
		u.printRescueAdvice()
	} else if advice := u.rescueAdvice(); advice != "" {
		return fmt.Errorf("%w\n%s", err, advice)
	}
	return err
}
