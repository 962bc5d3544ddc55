package player

import "tilegames/console"

// A Direction is one of the four ways that a tile can move, in each of its spellings.
type Direction struct {
	Arrow         console.Key
	Letter        byte // from wasd, as in a save and in the solvers' answers
	vi            byte // from hjkl
	Name          string
	Rows, Columns int // one step: down and right are positive
}

// directions is a slice, since a loop over an array would copy it at every key.
var directions = []Direction{
	{console.Up, 'w', 'k', "up", -1, 0},
	{console.Left, 'a', 'h', "left", 0, -1},
	{console.Down, 's', 'j', "down", +1, 0},
	{console.Right, 'd', 'l', "right", 0, +1},
}

// DirectionOf returns the direction of an arrow, or of a letter from wasd or hjkl.
// For any other key it returns false.
func DirectionOf(key console.Key) (Direction, bool) {
	for _, d := range directions {
		if key == d.Arrow || byte(key) == d.Letter || byte(key) == d.vi {
			return d, true
		}
	}
	return Direction{}, false
}

// forLoop returns a key as a game's loop expects it, with wasd and hjkl as
// arrows, and the letter that stands for it in a list of moves.
func forLoop(key console.Key) (_ console.Key, letter byte) {
	if d, ok := DirectionOf(key); ok {
		return d.Arrow, d.Letter
	}
	return key, byte(key)
}
