package player

// This file tells the player of rescued copies. Their paths go to standard error, never
// into a status line: that is wrapped and clipped, so a path could not be pasted from it.

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"tilegames/console"
)

const rescuedGamesExist = "Rescued games exist: their file will be named when you quit."

// rescueAdvice names this run's rescued copy, or else an earlier run's, with the path on
// a line of its own. It returns "" if there is neither. It does not touch the disk.
func (u *ui[S]) rescueAdvice() string {
	rescue, whose := u.file.Rescue(), "This run's"
	if rescue.Path == "" {
		rescue, whose = u.earlierRescue, "An earlier run's"
	}
	if rescue.Path == "" {
		return ""
	}
	advice := whose + " games are in the file below. Give it to --save to play on.\n"
	if rescue.Temporary {
		advice += "Move it first: the system empties that folder within days.\n"
	}
	if runtime.GOOS == "windows" {
		return advice + quoteForWindows(rescue.Path)
	}
	return advice + quoteForUnix(rescue.Path)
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
