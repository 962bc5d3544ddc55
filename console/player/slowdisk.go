package player

// Before the program ends or is suspended, it waits for the save to be written. On a network
// mount that has dropped, that can take for ever. This file gives the player a way out that loses no move.

import (
	"errors"
	"fmt"
	"os"
	"time"

	"tilegames/console"
)

const (
	// silentWait is how long the disk may take before the player is told.
	silentWait = time.Second

	stillWriting = "The save is still being written. Ctrl-C gives up."
)

var errGaveUp = errors.New("gave up on the disk: the save is whole, but may lack your last moves")

// awaitDisk calls the file's Flush or Close, and returns its error, or errGaveUp.
func (u *ui[S]) awaitDisk(finish func() error) error {
	if u.gaveUp {
		return errGaveUp
	}
	done := make(chan error, 1)
	go func() { done <- finish() }()
	select {
	case err := <-done:
		return err
	case <-time.After(silentWait):
	}

	u.console.DropKeys() // Only a Ctrl-C that answers the message gives up, and not a hasty one before it.
	u.warnIfPiped(stillWriting)
	u.diskIsSlow = true
	defer func() { u.diskIsSlow = false }()
	for !u.gaveUp {
		// These errors are ignored: if the window has been closed, the save must still be finished.
		u.refresh()
		u.console.Flush() // Piped keys that are still unread would hold the message back.
		select {
		case err := <-done:
			return err
		case <-time.After(savePoll):
			u.gaveUp = u.console.DropKeys()
		}
	}
	u.file.GiveUp()
	return errGaveUp
}

// warnIfPiped prints a warning on standard error if the frames are piped, and so have no status lines.
// A job that is away keeps quiet, since it would print over another program.
func (u *ui[S]) warnIfPiped(warning string) {
	if !u.onTerminal && console.IsTerminal(os.Stderr) && !u.console.Away() {
		fmt.Fprintln(os.Stderr, warning)
	}
}

// beforeSuspend finishes the save at Ctrl-Z, and shows how that went before the job stops.
func (u *ui[S]) beforeSuspend() {
	u.awaitDisk(u.file.Flush) // Its error is not lost: saveStatus has it too, and giving up ends the game.
	if _, u.saveError = u.saveStatus(); u.saveError != "" {
		u.warnIfPiped(u.saveError)
	}
	u.refresh()
}

// beforeForcedExit runs on another goroutine, when the console ends the process after a fatal signal.
func (u *ui[S]) beforeForcedExit() {
	u.file.GiveUp()
	u.printRescueAdvice()
}
