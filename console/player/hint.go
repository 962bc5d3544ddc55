package player

import (
	"errors"
	"fmt"
	"os"
	"time"

	"tilegames/console"
)

// askForHint handles the key ?. The first press shows a hint. A second press while
// that shows turns on a hint after every move, and a third turns that off.
// It counts as help even in piped output, which shows no hint: keys mean the same everywhere.
func (u *ui[S]) askForHint() {
	u.countAsHelped()
	switch {
	case u.status().Finished || !u.onTerminal:
	case u.hintsOn:
		u.stopHints()
	case u.hint != "":
		u.hintsOn = true
	default:
		u.hint, u.hintFor = u.advice(), u.state
	}
}

// countAsHelped records a hint, or a move by autoplay. The save holds only that fact. Opening
// it never asks the solver, so a better solver does not change a saved game.
func (u *ui[S]) countAsHelped() { u.saveIf(u.games.Help()) }

// stopHints removes the hint, and shows no more. It must be called on going to
// another game, which would otherwise get hints and still count for the best score.
func (u *ui[S]) stopHints() { u.hintsOn, u.hint = false, "" }

// advice returns the text of a hint for the current state.
func (u *ui[S]) advice() string {
	arrow, remaining := u.kind.Hint(u.state)
	d, _ := DirectionOf(arrow)
	move := fmt.Sprintf("%s (%c)", d.Name, d.Letter)
	if u.kind.Piece != nil {
		move = "move " + u.kind.Piece(u.state, arrow) + " " + move
	}
	switch {
	case remaining == 1:
		return "Hint: " + move + ", 1 move to go."
	case remaining > 1:
		return fmt.Sprintf("Hint: %s, %d moves to go.", move, remaining)
	}
	return "Hint: " + move + "."
}

// coaching reports whether a hint follows every move right now. If so, show
// leaves the drawing to coachedKey.
func (u *ui[S]) coaching() bool { return u.hintsOn && !u.auto && !u.status().Finished }

// coachedKey draws the board with a hint, and waits for a key. Both go into one
// frame, so that the status lines do not jump when the hint arrives. If the next
// key has already been typed, it skips the hint, which nobody would have time to read.
func (u *ui[S]) coachedKey() (console.Key, error) {
	key, err := u.awaitKey(u.now())
	idle := errors.Is(err, os.ErrDeadlineExceeded)
	if idle && u.hint == "" {
		u.hint, u.hintFor = u.advice(), u.state
	}
	if err := u.draw(); err != nil {
		return 0, err
	}
	if idle {
		return u.awaitKey(time.Time{})
	}
	return key, err
}

// hintOffer says what the key ? would do next.
func (u *ui[S]) hintOffer() string {
	switch {
	case u.coaching():
		return "Hints stay on: press ? to stop."
	case u.hint != "":
		return "? again keeps hints on."
	}
	return ""
}
