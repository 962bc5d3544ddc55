package player

// A detour joins a save's finished game to the new one that replaces it, so
// that u and r cross between them as they cross an n. The two are separate
// matches, since their rules may differ, and the file holds the one in play.
type detour[S comparable] struct {
	other match[S] // the one that is not in play
	taken bool     // the finished game is in play
	// The finished game's history, at the point where the new game follows.
	cursor, pushes int64
}

// newDetour returns nil for a game that was finished before its first key.
func newDetour[S comparable](finished *replay[S], asked request) (*detour[S], error) {
	if !finished.waits {
		// The loop will not stay on this board, so take the one before.
		record := finished.record()
		if len(record.Keys) == 0 {
			return nil, nil
		}
		record.Keys = record.Keys[:len(record.Keys)-1]
		var err error
		finished, err = replayed(finished.game, record)
		if err != nil {
			return nil, err
		}
	}
	// Recording what happened, a deal that was taken back, lets resume accept
	// the same command again.
	if flag, _ := finished.contradiction(asked); flag != "" {
		finished.deal()
		finished.undo()
	}
	return &detour[S]{other: *finished.match, cursor: finished.history.cursor, pushes: finished.history.pushes}, nil
}

// leadsBack reports whether u would leave m for the finished game.
func (d *detour[S]) leadsBack(m *match[S]) bool {
	return d != nil && !d.taken && m.history.cursor == 0
}

// leadsOn reports whether r would leave m for the new game. A move in the
// finished one ends that, as it ends any redo.
func (d *detour[S]) leadsOn(m *match[S]) bool {
	return d != nil && d.taken && m.history.cursor == d.cursor && m.history.pushes == d.pushes
}

// cross changes m in place, because the loop points at its state.
func (d *detour[S]) cross(m *match[S]) {
	d.other.best = max(d.other.best, m.best)
	*m, d.other, d.taken = d.other, *m, !d.taken
}
