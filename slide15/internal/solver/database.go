package solver

import (
	"math/bits"
	"sync/atomic"
)

// A database has, by shape and order, the fewest moves of a group's own
// tiles that bring it home. Moves of other tiles are free.
type database struct {
	patterns
	distances []uint8
}

func (d *database) at(p pattern) uint8 { return d.distances[int(p.shape)*d.orders+int(p.order)] }

// A frontier has a set of orders for each shape, as bits: those that were found
// in the last round that worked on that shape.
type frontier [][]uint64

// newDatabase searches breadth first from the goal's pattern, home, with one round
// for each distance. Think of the board as a chessboard: every move takes a tile
// to the other color. So half of the shapes occur only at odd distances, and half
// only at even ones. A round reads one half and writes the other, and therefore
// its workers need no locks.
func newDatabase(p *patterns, home pattern, workers *workerPool) database {
	const chessboard, shapesPerJob = 0x5a5a, 128
	color := func(shape int) int { return bits.OnesCount16(uint16(p.shapes[shape].filled) & chessboard) }
	d := database{*p, make([]uint8, len(p.shapes)*p.orders)}
	last := make(frontier, len(p.shapes))
	for shape := range last {
		last[shape] = make([]uint64, (p.orders+63)/64)
	}
	last[home.shape][home.order/64] = 1 << (home.order % 64)

	for distance, growing := 1, true; growing; distance++ {
		var grew atomic.Bool
		workers.each(len(p.shapes)/shapesPerJob+1, func(job int) {
			count := 0
			for shape := job * shapesPerJob; shape < min((job+1)*shapesPerJob, len(p.shapes)); shape++ {
				if (color(shape)+color(int(home.shape))+distance)%2 == 0 {
					count += d.reach(last, shape, uint8(distance))
				}
			}
			if count > 0 {
				grew.Store(true)
			}
		})
		growing = grew.Load()
	}
	return d
}

// reach records which patterns of a shape are at the given distance, and counts
// them. They are one move from a pattern at distance-1. Such a move can also lead
// back to a pattern at distance-2, so those, which are in last[shape], are left out.
func (d *database) reach(last frontier, shape int, distance uint8) (count int) {
	var reached [(mostOrders + 63) / 64]uint64
	for _, c := range &d.changes[shape] {
		if !c.legal {
			continue
		}
		from, to := int(c.shuffle)/d.size, int(c.shuffle)%d.size
		if from == to { // The tile passes no other, so the order stays.
			for i, word := range last[c.shape] {
				reached[i] |= word
			}
			continue
		}
		back := d.shuffles[(to*d.size+from)*d.orders:]
		for i, word := range last[c.shape] {
			for ; word != 0; word &= word - 1 {
				order := back[64*i+bits.TrailingZeros64(word)]
				reached[order/64] |= 1 << (order % 64)
			}
		}
	}
	row := d.distances[shape*d.orders:]
	for i, nearer := range last[shape] {
		last[shape][i] = reached[i] &^ nearer
		for word := last[shape][i]; word != 0; word &= word - 1 {
			row[64*i+bits.TrailingZeros64(word)] = distance
			count++
		}
	}
	return count
}
