// Package rules is 2048 without input, output or a generator of its own,
// so that the game and its solver can share it.
package rules

import "slices"

// A Rank is a tile's power of two, or 0 for an empty cell.
type Rank uint8

// Rank2048 is the tile that wins, though play goes on: 2048 is 2 to the 11th.
const Rank2048 Rank = 11

// Value is the number on the tile, or 0 for an empty cell.
func (r Rank) Value() int { return 1 << r &^ 1 }

// A Board is the cells in reading order.
type Board [16]Rank

// Direction is where the tiles go.
type Direction uint8

// The four moves.
const (
	Left Direction = iota
	Right
	Up
	Down
)

// Rules chooses between the original's game and the usual one.
type Rules bool

// The two sets of rules.
const (
	Classic  Rules = false
	Standard Rules = true
)

// Move does the work of the C program's MoveLeft, MoveRight, MoveUp and MoveDn.
// The points are the sum of the tiles that merging made.
func (r Rules) Move(b Board, d Direction) (after Board, points int) {
	across, along := 4, 1
	if d == Up || d == Down {
		across, along = 1, 4
	}
	for i := range 4 {
		var line [4]Rank
		for j := range line {
			line[j] = b[i*across+j*along]
		}
		line, merged := r.Slide(line, d)
		for j, tile := range line {
			after[i*across+j*along] = tile
		}
		points += merged
	}
	return after, points
}

// Slide moves one row or column, given in reading order.
func (r Rules) Slide(line [4]Rank, d Direction) (after [4]Rank, points int) {
	toEnd := d == Right || d == Down
	// Tiles usually pair up starting at the wall that they move to. In rows, the
	// original starts at the other wall, so 2 2 2 0 goes left to 2 4 0 0.
	pairsFromEnd := toEnd != (r == Classic && (d == Left || d == Right))
	if pairsFromEnd {
		slices.Reverse(line[:])
	}
	count, canMerge := 0, false
	for _, tile := range line {
		switch {
		case tile == 0:
		case canMerge && after[count-1] == tile:
			after[count-1]++
			points += after[count-1].Value()
			canMerge = false
		default:
			after[count], canMerge = tile, true
			count++
		}
	}
	if pairsFromEnd {
		slices.Reverse(after[:count])
	}
	if toEnd {
		copy(after[4-count:], after[:count])
		clear(after[:4-count])
	}
	return after, points
}

// Spawn picks the next tile and its cell, as the C program's SandSeat does. The
// board must have an empty cell. Do not change the order of the calls to intn:
// saves hold only keys, and would then replay to different boards.
func (r Rules) Spawn(b Board, intn func(n int) int) (cell int, tile Rank) {
	if r == Classic {
		row, column := intn(4), intn(4)
		for cell = 4*row + column; b[cell] != 0; {
			cell = (cell + 1) % len(b)
		}
	} else {
		empty := make([]int, 0, len(b))
		for i, tile := range b {
			if tile == 0 {
				empty = append(empty, i)
			}
		}
		cell = empty[intn(len(empty))]
	}
	if intn(r.FourOneIn()) == 1 {
		return cell, 2
	}
	return cell, 1
}

// FourOneIn returns n, where one new tile in n is a 4.
func (r Rules) FourOneIn() int {
	if r == Classic {
		return 5
	}
	return 10
}

// CanMove reports whether a cell is empty or two neighbors are equal. It is the
// C program's Noun, without that function's reading past the end of each row.
func (b Board) CanMove() bool {
	for i, tile := range b {
		if tile == 0 || i%4 < 3 && tile == b[i+1] || i < 12 && tile == b[i+4] {
			return true
		}
	}
	return false
}

// Largest is the highest rank on the board.
func (b Board) Largest() Rank { return slices.Max(b[:]) }

// Wins reports whether going from one board to the other makes the game's first 2048.
func Wins(before, after Board) bool {
	return before.Largest() < Rank2048 && after.Largest() == Rank2048
}
