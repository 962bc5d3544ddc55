package player

import (
	"fmt"

	"tilegames/console"
	"tilegames/console/player/internal/save"
)

// A Player stands between a game's loop and the console.
type Player[S comparable] struct {
	game    Game[S]
	state   S // the loop changes this in place
	history history[S]
	lastKey byte // the letter of the key that the loop was last given
	err     error

	record    save.Record // what leads to state
	best      int         // of the games that were left or ended unaided
	file      *save.File  // nil without a save
	saveError string      // the failure that is on the screen
	script    []byte      // the keys that a replay has yet to feed

	console    *console.Console // nil during a replay
	onTerminal bool
	color      bool
	note       string // the answer to the last key
	auto       bool
	paced      bool // someone is watching, so autoplay takes its time
}

// The letters of keys, as typed and as saved.
const (
	keyCheat = 'p'
	keyUndo  = 'u'
	keyRedo  = 'r'
	keyDeal  = 'n'
	keyHint  = '?'
	keyAuto  = 'g'
	keyColor = 'c'
)

type direction struct {
	arrow      console.Key
	letter, vi byte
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

// Show draws the state, and makes it an undo step if it has changed.
func (p *Player[S]) Show() {
	if p.state != p.history.state() {
		p.history.push(p.state)
		if p.lastKey == keyCheat {
			p.history.deal().aided = true
		}
		if p.game.Status(p.state).Finished {
			p.best = p.bestScore()
		}
		p.log(p.lastKey)
	}
	p.draw()
}

// Getch returns the next key for the game, with wasd and hjkl as arrows.
// Keys such as undo are dealt with here, so the state may have been replaced
// by the time it returns. After an error, which Run reports, it returns Esc.
func (p *Player[S]) Getch() console.Key {
	for p.err == nil {
		before := p.history.cursor
		key, handled := p.nextKey()
		if p.err != nil {
			break
		}
		if !handled && !p.handle(key) {
			p.lastKey = byte(key)
			if d, ok := directionOf(key); ok {
				key, p.lastKey = d.arrow, d.letter
			}
			return key
		}
		if p.onTerminal || p.game.EveryKeyDraws || p.history.cursor != before {
			p.draw()
		}
	}
	return console.Esc
}

// nextKey also reports whether the key has already done its work.
func (p *Player[S]) nextKey() (key console.Key, handled bool) {
	switch {
	case p.console == nil:
		return p.replayKey(), false
	case p.auto && !p.game.Status(p.state).Finished:
		return p.autoplayKey()
	}
	p.auto = false
	key, p.err = p.awaitKey()
	p.note = ""
	return key, false
}

// handle acts on a key, if it is one of those that the originals lack.
func (p *Player[S]) handle(key console.Key) bool {
	switch key {
	case keyUndo:
		p.travel(keyUndo, p.history.undo(), "Nothing to undo.")
	case keyRedo:
		p.travel(keyRedo, p.history.redo(), "Nothing to redo.")
	case keyDeal:
		p.best = p.bestScore()
		seed := p.game.NextSeed(p.state)
		p.state = p.game.Deal(seed, p.record.Standard)
		p.history.pushDeal(p.state, seed)
		p.log(keyDeal)
	case keyHint:
		p.hint()
	case keyAuto:
		p.startAutoplay()
	case keyColor:
		p.color = !p.color
	default:
		return false
	}
	return true
}

// travel follows the history's cursor after an undo or a redo.
func (p *Player[S]) travel(key byte, moved bool, otherwise string) {
	if !moved {
		p.note = otherwise
		return
	}
	p.state = p.history.state()
	p.log(key)
}

func (p *Player[S]) hint() {
	if !p.acceptAid() || !p.onTerminal {
		return
	}
	arrow, remaining := p.game.Hint(p.state)
	d, _ := directionOf(arrow)
	p.note = fmt.Sprintf("Hint: %s (%c)", d.name, d.letter)
	if remaining == 1 {
		p.note += ", 1 move to go"
	} else if remaining > 1 {
		p.note += fmt.Sprintf(", %d moves to go", remaining)
	}
}

// acceptAid notes that a solver helps in this game, if there is a move to
// help with. The save gets a mark, never the advice, which may change.
func (p *Player[S]) acceptAid() bool {
	if p.game.Status(p.state).Finished {
		return false
	}
	if deal := p.history.deal(); !deal.aided {
		deal.aided = true
		p.log(keyHint)
	}
	return true
}

// bestScore counts the current game for as long as it is unaided.
func (p *Player[S]) bestScore() int {
	if p.history.deal().aided {
		return p.best
	}
	return max(p.best, p.game.Status(p.state).Score)
}
