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

// pack fits a board into four bits a cell. Tiles above 32768 are brought down
// by closing gaps between the ranks, which keeps equal tiles equal and all
// others apart. Only a board with no move can lack the gaps for that.
func pack(b rules.Board) (packed board) {
	for gap := b.Largest(); gap > 0 && b.Largest() > topRank; gap-- {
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

// A slideTable has every line after a move to either end, and what it is
// then worth. Keeping the four together saves cache misses.
type slideTable [lineCount]struct {
	line  [2]uint16
	value [2]value
}

// fill asks the game's own rules. Tiles of topRank merge without growing.
func (t *slideTable) fill(r rules.Rules, ways [2]rules.Direction, values *valueTable) {
	for line := range t {
		for way, d := range ways {
			after, _ := r.Slide(unpackLine(line), d)
			var packed uint16
			for i, rank := range after {
				packed |= uint16(min(rank, topRank)) << (4 * i)
			}
			t[line].line[way], t[line].value[way] = packed, values[packed]
		}
	}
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

func join(p, q, r, t uint16) board {
	return board(p) | board(q)<<16 | board(r)<<32 | board(t)<<48
}
