package player

import (
	"errors"
	"fmt"
	"os"
	"time"

	"tilegames/console"
)

// askForHint is ?. The first shows a hint, a second keeps them on, and a third ends that.
func (u *ui[S]) askForHint() {
	u.acceptAid()
	switch {
	case u.status().Finished || !u.onTerminal:
	case u.hintsOn:
		u.hintsOn, u.hint = false, ""
	case u.hint != "":
		u.hintsOn = true
	default:
		u.hint, u.hintFor = u.advice(), u.state
	}
}

func (u *ui[S]) advice() string {
	arrow, remaining := u.game.Hint(u.state)
	d, _ := directionOf(arrow)
	move := fmt.Sprintf("%s (%c)", d.name, d.letter)
	if u.game.Piece != nil {
		move = "move " + u.game.Piece(u.state, arrow) + " " + move
	}
	switch {
	case remaining == 1:
		return "Hint: " + move + ", 1 move to go."
	case remaining > 1:
		return fmt.Sprintf("Hint: %s, %d moves to go.", move, remaining)
	}
	return "Hint: " + move + "."
}

// coaching reports whether the next frame is left to coachedKey.
func (u *ui[S]) coaching() bool { return u.hintsOn && !u.auto && !u.status().Finished }

// coachedKey draws the frame with its hint, so that the lines do not jump.
// If a key is already waiting, nobody would read one, and none is sought.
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

func (u *ui[S]) hintOffer() string {
	switch {
	case u.coaching():
		return "Hints stay on until ?."
	case u.hint != "":
		return "? again keeps hints on."
	}
	return ""
}
