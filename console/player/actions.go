package player

import (
	"fmt"

	"tilegames/console"
)

// action is what a key does, or nil if the key is for the game's own loop.
func (s *sitting[S]) action(key console.Key) func() {
	switch key {
	case keyUndo:
		return s.goBack
	case keyRedo:
		return s.goForward
	case keyDeal:
		return func() {
			s.deal()
			s.note = "New game: u takes it back."
		}
	case keyHint:
		return s.hint
	case keyAuto:
		return s.toggleAutoplay
	case keyColor:
		return func() { s.color = !s.color }
	}
	return nil
}

func (s *sitting[S]) goBack() {
	switch {
	case s.history.canUndo():
		s.undo()
	case s.detour.leadsBack(s.match):
		s.takeDetour()
	default:
		s.note = "Nothing to undo."
	}
}

func (s *sitting[S]) goForward() {
	switch {
	case s.detour.leadsOn(s.match):
		s.takeDetour()
	case s.history.canRedo():
		s.redo()
	default:
		s.note = "Nothing to redo."
	}
}

func (s *sitting[S]) takeDetour() {
	s.detour.cross(s.match)
	s.savedKeys = -1 // The file holds another match.
}

func (s *sitting[S]) hint() {
	s.acceptAid()
	if s.status().Finished || !s.onTerminal {
		return
	}
	arrow, remaining := s.game.Hint(s.state)
	d, _ := directionOf(arrow)
	toGo := ""
	if remaining == 1 {
		toGo = ", 1 move to go"
	} else if remaining > 1 {
		toGo = fmt.Sprintf(", %d moves to go", remaining)
	}
	s.note = fmt.Sprintf("Hint: %s (%c)%s.", d.name, d.letter, toGo)
}
