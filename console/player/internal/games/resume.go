package games

// This file decides which game a command opens.

import (
	"fmt"
	"slices"
)

// A Command is one start of the program: the game that its flags ask for, and who plays.
type Command struct {
	Setup
	SeedGiven  bool // without --seed, Seed is random and any other will do
	AtKeyboard bool // a person presses the keys, and not a script
}

// Resume chooses the game that the command plays, in a list that Read has returned. It reports
// whether that moved the place, which is the game that the player was last in.
//
// Flags fit a game if they could have begun it: see fits. The first of these rules that applies decides:
//
//  1. An unfinished place is continued, if the flags fit it or fit l.named. The second case makes
//     the same command continue after n. For example, "--seed 1" starts a game and n deals another,
//     with another seed. The second game is now the place, and l.named is still the first, so
//     "--seed 1" continues the second. But --standard never continues a classic game.
//  2. With piped keys, it is an error to leave an unfinished place.
//  3. At a keyboard, the last game in the list that the flags fit is reopened, if it is unfinished.
//  4. The flags' own game starts, and the games that have no move are dropped.
//
// A run that changes nothing writes no save, so the next one finds l.named as it was.
func (l *List[S]) Resume(command Command) (moved bool, err error) {
	l.command = command
	if !l.rules.Finished(l.place.State) {
		switch {
		case l.fits(l.named) && (l.place.Standard || !command.Standard):
			return false, nil
		case l.fits(l.place):
			l.named = l.place
			return false, nil
		case !command.AtKeyboard:
			return false, fmt.Errorf("%s. Leave the flag out to continue, or give --save another file", l.objection(l.place))
		}
	}
	if command.AtKeyboard && l.reopen() {
		return true, nil
	}
	return true, l.start()
}

// reopen goes to the last game that the flags fit, unless that is finished. It reports whether it did.
func (l *List[S]) reopen() bool {
	for i, g := range slices.Backward(l.all()) {
		if !l.fits(g) {
			continue
		}
		if l.rules.Finished(g.State) {
			return false
		}
		l.goTo(i)
		l.place, l.named = g, g
		return true
	}
	return false
}

// start begins the flags' game directly after the one in play, and drops the games that have no move.
func (l *List[S]) start() error {
	fresh, err := l.rules.newGame(l.command.Setup)
	if err != nil {
		return err
	}
	l.insert(fresh)
	l.place, l.named = fresh, fresh
	l.before, l.after = l.withoutUnplayed(l.before), l.withoutUnplayed(l.after)
	return nil
}

// keepPlace makes the game in play the place, after a key has changed or chosen it.
//
// At a keyboard, l.named moves along as far as the flags fit. So once someone has played
// with no flags, an earlier --seed no longer continues the place, and opens its own game.
// Scripts may give their flags in some runs only, so for piped keys l.named stays.
func (l *List[S]) keepPlace() {
	l.place = l.current
	if l.command.AtKeyboard && l.fits(l.place) {
		l.named = l.place
	}
}

// fits reports whether the command's flags could have begun g. A flag that is left out fits any game.
func (l *List[S]) fits(g *Game[S]) bool { return l.objection(g) == "" }

// objection says which flag asks for another game than g, and why. It returns "" if they all fit.
func (l *List[S]) objection(g *Game[S]) string {
	const contradicts = " contradicts the game in progress, which "
	switch flags := l.command; {
	case flags.Standard && !g.Standard:
		return "--standard" + contradicts + "has the classic rules"
	case flags.SeedGiven && flags.Seed != g.Seed:
		return fmt.Sprint("--seed ", flags.Seed, contradicts, "has seed ", g.Seed)
	case flags.Board != nil && g.Board == nil:
		return fmt.Sprint("--board", contradicts, "was dealt from seed ", g.Seed)
	case flags.Board != nil && !l.rules.beginsAlike(g.Setup, flags.Board):
		return "--board" + contradicts + "began from another board"
	}
	return ""
}

// beginsAlike reports whether a game would have begun the same from other cells. The cells
// themselves may differ, as a slide's gap can be written as 0 or as 16.
func (rules *Rules[S]) beginsAlike(game Setup, cells *[16]int) bool {
	first, _ := rules.Begin(game)
	game.Board = cells
	other, err := rules.Begin(game)
	return err == nil && other == first
}

// withoutUnplayed drops the games that have no move from one of the list's stacks.
func (l *List[S]) withoutUnplayed(stack []*Game[S]) []*Game[S] {
	return slices.DeleteFunc(stack, func(g *Game[S]) bool {
		if !g.HasMoves() {
			l.size -= g.size()
		}
		return !g.HasMoves()
	})
}
