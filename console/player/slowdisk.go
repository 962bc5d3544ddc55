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

var errGaveUp = errors.New("gave up waiting for the disk: the save is whole, but may lack your last moves")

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

	settleSpare := u.file.StartSpare()
	defer func() { settleSpare(u.gaveUp) }()
	u.console.DropKeys() // Only a Ctrl-C that answers the message gives up, and not a hasty one before it.
	if !u.onTerminal && console.IsTerminal(os.Stderr) {
		fmt.Fprintln(os.Stderr, stillWriting) // Piped frames have no status lines.
	}
	u.diskIsSlow = true
	defer func() { u.diskIsSlow = false }()
	for !u.gaveUp {
		u.refresh() // Its error is ignored: if the window has been closed, the save must still be finished.
		select {
		case err := <-done:
			return err
		case <-time.After(savePoll):
			u.gaveUp = u.console.DropKeys()
		}
	}
	return errGaveUp
}

// costOfGivingUp is the status line that goes with stillWriting.
func (u *ui[S]) costOfGivingUp() string {
	if u.file.Rescue().Path == "" {
		return "That may lose your last moves."
	}
	return "That loses nothing: a rescued copy has all your moves."
}

// beforeSuspend finishes the save at Ctrl-Z. No error is lost: the status line
// shows a failed write, and the Ctrl-C that gives up also ends the game.
func (u *ui[S]) beforeSuspend() {
	u.awaitDisk(u.file.Flush)
	u.refresh() // This removes stillWriting.
}
