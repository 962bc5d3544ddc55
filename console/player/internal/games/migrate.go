package games

// This file reads formats 1 to 3. They hold "slots": a game that a command line
// began, and the keys that were pressed from then on, 64 to a line. Format 1 has one
// slot. Formats 2 and 3 may have several, and are read alike.
//
//	tilegames save 1          tilegames save 2
//	game 2048                 game 2048
//	rules classic             best 4
//	seed 1                    playing 1        (the slot that was left)
//	best 4                    slot 1
//	keys wa?                  rules classic
//	end 14ce7166              seed 1
//	                          keys wanu
//	                          slot 2 ...
//
// Besides moves, the keys hold u, r, n, and ? for a hint or autoplay. All the games
// of a slot share one line of undo, so its keys do not mean what they do in a List:
//
//   - A move or an n drops everything that r could have redone, later games included.
//   - A game is helped from its first p, even one that is undone at once.
//   - A game is helped if an n drops its undone moves, or if an r leads to or through
//     its undone moves. A hint before such an r was not recorded.

import "slices"

// migrate does what List.read does, for formats 1 to 3.
func (l *List[S]) migrate(r *lineReader, format int) (playing int, err error) {
	playingSlot := 1
	if format > 1 {
		l.best, playingSlot = r.count("best"), r.count("playing")
	}
	for number := 1; len(r.rest) > 0; number++ {
		r.require(format == 1 && number == 1 || format > 1 && r.count("slot") == number)
		first, err := l.rules.readGame(r)
		if err != nil {
			return 0, err
		}
		if format == 1 {
			l.best = r.count("best")
		}
		slot := &List[S]{rules: l.rules, current: first}
		for key := range slices.Chunk(r.letters("keys", "wasdpurn?"), 1) {
			if !slot.pressOldKey(key) {
				return 0, errUnplayable
			}
		}
		for _, g := range slot.all() {
			l.insert(g)
			if number == playingSlot && g == slot.current {
				playing = len(l.before) + 1
				l.best = max(l.best, slot.best) // Format 1 may leave out the score of the game in play.
			}
		}
		l.named = first
	}
	return playing, nil
}

// pressOldKey does what one of a slot's keys meant, and reports whether that was possible.
func (l *List[S]) pressOldKey(key []byte) bool {
	g := l.current
	switch key[0] {
	case 'u':
		return g.undo(l.rules, 1) || l.back()
	case 'r':
		if g.Undone == 0 {
			ok := l.forward()
			l.current.Helped = l.current.Helped || l.current.Undone > 0
			return ok
		}
		g.Helped = true
		return g.redo(l.rules)
	case 'n':
		g.Helped, l.after = g.Helped || g.Undone > 0, nil
		g.dropUndone()
		l.insert(l.rules.dealAfter(g))
	case '?':
		g.Helped = true
	default:
		after, ok := l.rules.Play(g.State, key)
		g.Helped, l.after = g.Helped || key[0] == Cheat, nil
		l.add(key[0], after)
		return ok
	}
	return true
}
