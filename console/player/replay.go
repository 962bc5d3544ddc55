package player

import (
	"tilegames/console"
	"tilegames/console/player/internal/games"
)

// rules describes the game to package games.
func (g *Game[S]) rules() *games.Rules[S] {
	return &games.Rules[S]{
		Name: g.Name, Begin: g.begin, Play: g.replay, NextSeed: g.NextSeed,
		Score:    func(state S) int { return g.Status(state).Score },
		Finished: func(state S) bool { return g.Status(state).Finished },
	}
}

// replay returns the state after some moves, and whether each of them changed it.
// It feeds them through the game's own loop and draws nothing, so there is no
// second copy of the rules.
func (g *Game[S]) replay(state S, moves []byte) (S, bool) {
	shown, given, made := state, 0, 0
	show := func() {
		if state != shown {
			shown = state
			made++
		}
	}
	getch := func() console.Key {
		if given == len(moves) {
			return console.Esc
		}
		key, _ := forLoop(console.Key(moves[given]))
		given++
		return key
	}
	g.Loop(&state, &Player[S]{show, getch})
	return state, made == len(moves)
}
