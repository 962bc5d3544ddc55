package games

// Endless piped keys must not fill the memory, so a list that grows very large
// forgets its far ends. Its size is the least that it would take in a save. So it
// forgets only once it is too large to save, and the last good save has lost nothing.

import "tilegames/console/player/internal/save"

var maxSize = save.MaxBytes // Tests lower it.

func (g *Game[S]) size() int { return len("number 1\nrules classic\nseed 0\n") + len(g.moves) }

// forgetExcess brings the list back within maxSize. To keep undo's reach, it drops
// the games after the one in play first, and then the oldest moves and games.
func (l *List[S]) forgetExcess() {
	for l.size > maxSize {
		l.forgotten = true
		oldest := l.current
		if len(l.before) > 0 {
			oldest = l.before[0]
		}
		switch {
		case len(l.after) > 0:
			l.size -= l.after[0].size()
			l.after = l.after[1:]
		case oldest.done() > checkpointGap:
			l.size -= checkpointGap
			oldest.moves, oldest.checkpoints = oldest.moves[checkpointGap:], oldest.checkpoints[1:]
		default:
			l.size -= oldest.size()
			l.before = l.before[1:]
		}
	}
}
