package solver

import (
	"math/bits"
	"slices"

	"tilegames/g2048/internal/rules"
)

// A board has four bits a cell, in reading order from the low end.
type board uint64

const (
	topRank   = 15
	lineCount = 1 << 16
)

// pack fits a board into four bits a cell, with room for one more merge. Tiles
// above 16384 are brought down by closing gaps between the ranks, which keeps
// equal tiles equal and all others apart. A board with a move always fits.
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

// transposed swaps cells within each 2x2 block, and then the blocks.
func (b board) transposed() board {
	swap := (b ^ b>>12) & 0x0000f0f00000f0f0
	b ^= swap ^ swap<<12
	swap = (b ^ b>>24) & 0x00000000ff00ff00
	return b ^ swap ^ swap<<24
}

// empty has the lowest bit of each empty cell set.
func (b board) empty() uint64 {
	b |= b >> 2
	return uint64(^(b | b>>1)) & 0x1111111111111111
}

// A slideTable has every line after a move in one direction.
type slideTable [lineCount]uint16

// fill asks the game's own rules. Tiles of topRank merge without growing.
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

// spawnWeight is the relative chance that the next tile lands on an empty
// cell, which is given by its bit. The original walks on from a random cell
// to the next empty one, so there it grows with the run of tiles before it.
func spawnWeight(r rules.Rules, empty uint64, bit int) int64 {
	if r == rules.Standard {
		return 1
	}
	return int64(bits.LeadingZeros64(bits.RotateLeft64(empty, -bit))/4 + 1)
}
