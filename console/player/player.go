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
// by the time it returns. It also returns Esc when the loop must end: after an
// error, which Run reports, or in a finished game that a key such as redo has led to.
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
