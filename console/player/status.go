package player

import (
	"fmt"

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
	text += fmt.Sprintf("seed %d  ", deal.seed)
	if s.setup.Standard {
		text += "standard  "
	}
	if s.ownBoard() {
		text += "own board"
	}

	message := status.Message
	switch {
	case status.Finished:
		return text + "\n" + message + "\n"
	case s.auto:
		message = "Autoplay. Any key stops it."
	case s.note != "":
		message = s.note
	}
	return text + "\n" + message + "\n" + keyHelp
}
