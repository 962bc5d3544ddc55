package player

import (
	"cmp"
	"fmt"
	"strings"

	"tilegames/console"
	"tilegames/console/player/internal/view"
)

func (s *sitting[S]) draw() error { return s.console.DrawFitted(s.layOut) }

// refresh is for a change to the status lines, which a pipe does not get.
func (s *sitting[S]) refresh() error {
	if !s.onTerminal {
		return nil
	}
	return s.draw()
}

// layOut chooses the board by the window alone. The status gets what is left.
func (s *sitting[S]) layOut(w console.Window) string {
	board := s.game.Frame(s.state, s.onTerminal)
	if !s.onTerminal {
		return board
	}
	var noColor string
	switch {
	case !s.color:
	case !w.Color:
		noColor = "No color: this terminal takes no ANSI sequences."
	case w.Columns < view.LeastColumns:
		noColor = fmt.Sprintf("Color needs %d columns.", view.LeastColumns)
	default:
		heading, tiles := s.tiles()
		board = view.Board(heading, tiles, w.Columns, w.Rows)
	}
	status := view.Status{Warning: s.saveError, Facts: s.facts(), Messages: s.messages(noColor), Keys: s.keysOnOffer()}
	return board + status.Lines(w.Columns, w.Rows-strings.Count(board, "\n"))
}

func (s *sitting[S]) tiles() (heading string, tiles [16]view.Tile) {
	heading, given := s.game.Tiles(s.state)
	for i, tile := range given {
		tiles[i] = view.Tile(tile)
	}
	return heading, tiles
}

func (s *sitting[S]) facts() (all []string) {
	deal := s.history.deal()
	if s.game.Scored {
		all = append(all, fmt.Sprint("score ", s.status().Score))
	}
	if s.game.Scored && s.file != nil {
		all = append(all, fmt.Sprint("best ", s.best))
		if s.ownBoard() {
			all = append(all, "(this game does not count)")
		} else if deal.aided {
			all = append(all, "(this game no longer counts)")
		}
	}
	if !s.ownBoard() || !s.game.SeedOnlyDeals {
		all = append(all, fmt.Sprint("seed ", deal.seed))
	}
	changed := s.rulesChanged && (s.detour == nil || !s.detour.taken)
	switch {
	case changed && s.setup.Standard:
		all = append(all, "standard (the last game was classic)")
	case changed:
		all = append(all, "classic (the last game was standard)")
	case s.setup.Standard:
		all = append(all, "standard")
	}
	if s.ownBoard() {
		all = append(all, "own board")
	}
	return all
}

// messages come most urgent first, since a small window cuts off the last.
func (s *sitting[S]) messages(noColor string) []string {
	status := s.status()
	standing := cmp.Or(s.epilogue, status.Message)
	var passing string
	switch {
	case s.leaving:
		return []string{standing}
	case s.auto && !status.Finished:
		passing = fmt.Sprintf("Autoplay at speed %d of %d.", s.pace+1, len(paces))
	case s.detour.leadsBack(s.match):
		passing = "Until you quit, u goes back to the last game."
	case s.detour.leadsOn(s.match):
		passing = "This is the last game: r returns to the new one."
	case s.history.newest-s.history.cursor > 1:
		passing = fmt.Sprintf("r can redo %d steps, until you move.", s.history.newest-s.history.cursor)
	}
	return []string{s.note, noColor, passing, standing}
}

func (s *sitting[S]) keysOnOffer() []string {
	switch finished := s.status().Finished; {
	case s.leaving, finished && s.overAt.IsZero():
		return nil
	case finished:
		return []string{"u undo", "n new", "Esc or other keys quit"}
	case s.auto && s.keyboard:
		return []string{"+ faster", "- slower", "other keys stop", "Esc quit"}
	case s.auto:
		return nil
	}
	return []string{"arrows/wasd/hjkl move", "u undo", "r redo", "n new", "? hint", "g auto", "c color", "p cheat", "Esc quit"}
}
