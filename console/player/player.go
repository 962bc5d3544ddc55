package player

import "tilegames/console"

// A Player stands between a game's loop and the console.
type Player[S comparable] struct {
	*calls // A pointer, because functions cannot be compared, and callers may compare Players with ==.
}

// calls is what Show and Getch do: use the console during play, or read a save's keys in replay.
type calls struct {
	show  func()
	getch func() console.Key
}

// Show draws the state, and makes it an undo step if it has changed.
func (p *Player[S]) Show() { p.show() }

// Getch returns the next key for the game, with wasd and hjkl as arrows.
// Keys such as undo are dealt with here, so the state may have been replaced
// by the time it returns. After an error, which Run reports, it returns Esc.
func (p *Player[S]) Getch() console.Key { return p.getch() }

// The letters of keys, as typed and as saved.
const (
	keyCheat = 'p'
	keyUndo  = 'u'
	keyRedo  = 'r'
	keyNew   = 'n'
	keyHint  = '?'
	keyAuto  = 'g'
	keyColor = 'c'
)

type direction struct {
	arrow      console.Key
	letter, vi byte // from wasd, and from hjkl
	name       string
}

func directionOf(key console.Key) (direction, bool) {
	for _, d := range [...]direction{
		{console.Up, 'w', 'k', "up"},
		{console.Left, 'a', 'h', "left"},
		{console.Down, 's', 'j', "down"},
		{console.Right, 'd', 'l', "right"},
	} {
		if key == d.arrow || byte(key) == d.letter || byte(key) == d.vi {
			return d, true
		}
	}
	return direction{}, false
}
