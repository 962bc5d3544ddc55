package games

import (
	"fmt"
	"slices"
)

// Flags are the game that a command line asks for.
type Flags struct {
	Setup
	SeedGiven bool // without --seed, Seed is random and any other will do
}

// Resume chooses the game that a command plays, in a list that Read has returned.
// It continues the game that was in play at the last exit, if that is unfinished and the
// flags fit it or l.named. So repeating a command continues, even after n, [ or ].
// Otherwise it starts the flags' game, drops the games that have no move, and returns
// true. For piped keys, leaving an unfinished game in that way is an error.
func (l *List[S]) Resume(flags Flags) (started bool, err error) {
	if !l.rules.Finished(l.current.State) {
		switch objection := l.rules.objection(flags, l.current.Setup); {
		case l.rules.objection(flags, l.named.Setup) == "":
			return false, nil
		case objection == "":
			l.named = l.current
			return false, nil
		case !l.AtKeyboard:
			return false, fmt.Errorf("%s. Leave the flag out to continue, or give --save another file", objection)
		}
	}
	fresh, err := l.rules.newGame(flags.Setup)
	if err != nil {
		return false, err
	}
	l.insert(fresh)
	l.named = fresh
	l.before, l.after = l.withoutUnplayed(l.before), l.withoutUnplayed(l.after)
	return true, nil
}

// objection says which flag asks for another game than the one with the given
// setup, and why. It returns "" if they all fit.
func (rules *Rules[S]) objection(f Flags, game Setup) string {
	const contradicts = " contradicts the game in progress, which "
	switch {
	case f.Standard && !game.Standard:
		return "--standard" + contradicts + "has the classic rules"
	case f.SeedGiven && f.Seed != game.Seed:
		return fmt.Sprint("--seed ", f.Seed, contradicts, "has seed ", game.Seed)
	case f.Board != nil && game.Board == nil:
		return fmt.Sprint("--board", contradicts, "was dealt from seed ", game.Seed)
	case f.Board != nil && !rules.beginsAlike(game, f.Board):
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
