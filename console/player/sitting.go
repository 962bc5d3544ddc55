package player

import (
	"cmp"
	"io"
	"time"

	"tilegames/console"
)

// fingersStop is how long moves keep coming after a game is over.
const fingersStop = 2 * time.Second

// A sitting is one run of the program: it takes a match's keys from the
// console, and sends its changes to the console and the file.
type sitting[S comparable] struct {
	opening[S]
	console    terminal
	file       saver // nil without a save
	sleep      func(time.Duration)
	now        func() time.Time
	keyboard   bool  // the keys come from a terminal
	onTerminal bool  // the frames go to one
	err        error // the first, which ends the game

	savedKeys int    // how many of the match's keys the file has been given
	saveError string // the failure that is on the screen
	color     bool
	pace      int // an index into paces
	auto      bool
	overAt    time.Time // when the loop began to wait in a finished game, or zero
	epilogue  string
	leaving   bool // the frame is the last, and will stay
}

// terminal is what a sitting needs of a [console.Console].
type terminal interface {
	DrawFitted(func(console.Window) string) error
	GetchBefore(time.Time) (console.Key, error)
}

func (s *sitting[S]) play(auto bool) error {
	s.savedKeys, s.pace = len(s.keys), usualPace
	if auto {
		s.toggleAutoplay()
	}
	s.game.Loop(&s.state, &Player[S]{s})
	if s.err == io.EOF {
		s.err = nil
	}
	return cmp.Or(s.err, s.leave())
}

// leave redraws a terminal without the offers that no key will now answer.
func (s *sitting[S]) leave() error {
	if !s.onTerminal {
		return nil
	}
	if s.file != nil {
		s.file.Flush() // Its outcome is shown, and Run reports it.
	}
	_, s.saveError = s.saveStatus()
	if s.game.Epilogue != nil && s.status().Finished && s.lastKey != keyCheat {
		s.epilogue = s.game.Epilogue(s.first(), s.state)
	}
	s.leaving = true
	return s.draw()
}

func (s *sitting[S]) show() {
	s.commit()
	s.save()
	if s.err == nil {
		s.err = s.draw()
	}
}

func (s *sitting[S]) getch() console.Key {
	for s.err == nil {
		var key console.Key
		key, s.err = s.nextKey()
		if s.err != nil {
			break
		}
		s.note = ""
		act := s.action(key)
		if act == nil {
			return s.pass(key)
		}
		before, state := s.history.cursor, s.state
		act()
		s.save()
		if s.onTerminal || s.game.EveryKeyDraws || s.history.cursor != before || s.state != state {
			s.err = s.draw()
		}
	}
	return console.Esc
}

func (s *sitting[S]) nextKey() (console.Key, error) {
	if s.status().Finished {
		return s.keyAfterTheEnd()
	}
	s.overAt = time.Time{}
	if s.auto {
		return s.autoplayKey()
	}
	return s.awaitKey(time.Time{})
}

// keyAfterTheEnd offers a way back into a finished game. Any of the loop's
// keys will end it, so a keyboard's moves are dropped at first.
func (s *sitting[S]) keyAfterTheEnd() (console.Key, error) {
	if s.overAt.IsZero() {
		s.auto, s.overAt = false, s.now()
		if err := s.refresh(); err != nil {
			return 0, err
		}
	}
	for {
		key, err := s.awaitKey(time.Time{})
		_, isMove := directionOf(key)
		if !isMove || !s.keyboard || s.now().Sub(s.overAt) >= fingersStop {
			return key, err
		}
	}
}
