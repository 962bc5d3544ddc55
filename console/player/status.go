package player

import (
	"cmp"
	"fmt"
	"strings"

	"tilegames/console/player/internal/view"
)

const keyHelp = "arrows/wasd/hjkl move  u undo  r redo  n new\n" +
	"? hint  g auto  c color  p cheat  Esc quit\n"

func (s *sitting[S]) draw() error {
	frame := s.game.Frame(s.state, s.onTerminal)
	if !s.onTerminal {
		return s.console.Draw(frame)
	}
	status := s.statusLines()
	if s.color {
		return s.console.Draw(view.Large(s.tiles())+status, frame+status)
	}
	return s.console.Draw(frame + status)
}

func (s *sitting[S]) tiles() (heading string, tiles [16]view.Tile) {
	heading, given := s.game.Tiles(s.state)
	for i, tile := range given {
		tiles[i] = view.Tile(tile)
	}
	return heading, tiles
}

// statusLines are what a terminal shows under the board. The most important
// come first, since a small window cuts off the rest.
func (s *sitting[S]) statusLines() string {
	status, deal, text := s.status(), s.history.deal(), "\n"
	if s.saveError != "" {
		text += s.saveError + "\n"
	}
	if s.game.Scored {
		text += fmt.Sprintf("score %d  ", status.Score)
		if s.file != nil {
			text += fmt.Sprintf("best %d  ", s.best)
			if s.ownBoard() {
				text += "(this game does not count)  "
			} else if deal.aided {
				text += "(this game no longer counts)  "
			}
		}
	}
	if !s.ownBoard() || !s.game.SeedOnlyDeals {
		text += fmt.Sprintf("seed %d  ", deal.seed)
	}
	if rules := s.rules(); rules != "" {
		text += rules + "  "
	}
	if s.ownBoard() {
		text += "own board"
	}
	text += "\n" + strings.Join(s.messages(status), "  ") + "\n"
	switch {
	case s.leaving:
	case !status.Finished:
		text += keyHelp
	case !s.overAt.IsZero():
		text += "u undo  n new  other keys quit\n"
	}
	return text
}

// rules names them if they are not the original's, or not the last game's.
func (s *sitting[S]) rules() string {
	changed := s.rulesChanged && (s.detour == nil || !s.detour.taken)
	switch {
	case changed && s.setup.Standard:
		return "standard (the last game was classic)"
	case changed:
		return "classic (the last game was standard)"
	case s.setup.Standard:
		return "standard"
	}
	return ""
}

func (s *sitting[S]) messages(status Status) (all []string) {
	if message := cmp.Or(s.epilogue, status.Message); message != "" {
		all = append(all, message)
	}
	if s.leaving {
		return all
	}
	if s.note != "" {
		all = append(all, s.note)
	}
	switch {
	case s.auto && !status.Finished:
		all = append(all, "Autoplay. Any key stops it.")
	case s.detour.leadsBack(s.match):
		all = append(all, "Until you quit, u goes back to the last game.")
	case s.detour.leadsOn(s.match):
		all = append(all, "This is the last game: r returns to the new one.")
	}
	return all
}
