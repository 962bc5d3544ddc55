package player

import "tilegames/console"

// A Player stands between a game's loop and the console.
type Player[S comparable] struct {
	// These use the console during play, and a list of moves during replay.
	show  func()
	getch func() console.Key
}

// Show draws the state, and records a move if it has changed.
func (p *Player[S]) Show() { p.show() }

// Getch returns the next key for the game, with wasd and hjkl as arrows.
// Keys such as undo are dealt with here, so the state may have been replaced
// by the time it returns. After an error, which Run reports, it returns Esc.
func (p *Player[S]) Getch() console.Key { return p.getch() }

// The keys that Getch handles itself.
const (
	keyUndo    = 'u'
	keyRedo    = 'r'
	keyNew     = 'n'
	keyBack    = '['
	keyForward = ']'
	keyHint    = '?'
	keyAuto    = 'g'
	keyColor   = 'c'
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

// forLoop returns a key as a game's loop expects it, with wasd and hjkl as
// arrows, and the letter that stands for it in a list of moves.
func forLoop(key console.Key) (_ console.Key, letter byte) {
	if d, ok := directionOf(key); ok {
		return d.arrow, d.letter
	}
	return key, byte(key)
}
