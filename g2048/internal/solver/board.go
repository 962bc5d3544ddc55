package solver

import (
	"math/bits"
	"slices"

	"tilegames/g2048/internal/rules"
)

// A board holds each cell's rank in four bits, with the top left cell in the lowest.
type board uint64

const (
	topRank   = 15      // the largest that fits in four bits
	lineCount = 1 << 16 // the number of possible rows
)

// pack fits a board into four bits a cell. It aims for ranks below topRank, so that
// the largest tile can still merge. While one is too high, it finds a rank that no
// tile has, and lowers all above it by one. That keeps equal tiles equal and unequal
// tiles unequal. A board with a move has at most 15 different tiles, so it always fits.
func pack(b rules.Board) (packed board) {
	for gap := b.Largest(); gap > 0 && b.Largest() >= topRank; gap-- {
		if slices.Contains(b[:], gap) {
			continue
		}
		for i := range b {
			if b[i] > gap {
				b[i]--
			}
		}
	}
	for i, rank := range b {
		packed |= board(min(rank, topRank)) << (4 * i)
	}
	return packed
}

func unpackLine(line int) (ranks [4]rules.Rank) {
	for i := range ranks {
		ranks[i] = rules.Rank(line >> (4 * i) & 15)
	}
	return ranks
}

// transposed turns rows into columns. It transposes each 2x2 block, and then
// swaps the top right block with the bottom left one.
func (b board) transposed() board {
	swap := (b ^ b>>12) & 0x0000f0f00000f0f0
	b ^= swap ^ swap<<12
	swap = (b ^ b>>24) & 0x00000000ff00ff00
	return b ^ swap ^ swap<<24
}

// empty returns a mask in which the lowest of each empty cell's four bits is set.
func (b board) empty() uint64 {
	b |= b >> 2
	return uint64(^(b | b>>1)) & 0x1111111111111111
}

// A slideTable maps each possible line to what a move in one direction makes of it.
type slideTable [lineCount]uint16

// fill builds the table from the game's own rules. Two tiles of topRank merge
// into one of topRank, since a higher rank would not fit.
func (t *slideTable) fill(r rules.Rules, d rules.Direction) {
	for line := range t {
		after, _ := r.Slide(unpackLine(line), d)
		for i, rank := range after {
			t[line] |= uint16(min(rank, topRank)) << (4 * i)
		}
	}
}

// slide moves all four rows. Columns are the rows of the transposed board.
func (t *slideTable) slide(b board) board {
	return board(t[uint16(b)]) | board(t[uint16(b>>16)])<<16 | board(t[uint16(b>>32)])<<32 | board(t[b>>48])<<48
}

// spawnWeight is the relative chance that the next tile lands on one empty cell.
// The arguments are the mask from [board.empty], and the position of that cell's
// bit in it. The classic rules pick any cell and move on to the next empty one,
// so there the weight is 1 plus the number of tiles directly before the cell.
func spawnWeight(r rules.Rules, empty uint64, bit int) int64 {
	if r == rules.Standard {
		return 1
	}
	return int64(bits.LeadingZeros64(bits.RotateLeft64(empty, -bit))/4 + 1)
}
