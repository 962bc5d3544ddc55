package solver

import (
	"math/bits"
	"slices"
)

// A pattern is all that matters to one group of tiles, in two parts.
// Its shape is the cells that the tiles fill, and the region in which the gap
// can roam without moving them. Its order is which tile is which, in reading
// order. Splitting them keeps the tables dense.
type pattern struct{ shape, order uint16 }

const (
	largestGroup = 7
	mostOrders   = 5040 // its factorial
)

// An order lists the tiles' places in their group.
type order [largestGroup]uint8

// A cellSet has a bit for each cell.
type cellSet uint16

// around returns the cells next to any in the set.
func (set cellSet) around() cellSet {
	return set<<4 | set>>4 | set&0x7777<<1 | set&0xeeee>>1
}

// before counts the members that precede a cell.
func (set cellSet) before(cell uint8) uint8 {
	return uint8(bits.OnesCount16(uint16(set) & (1<<cell - 1)))
}

type shape struct{ filled, region cellSet }

func shapeOf(filled cellSet, gap uint8) shape {
	region := cellSet(1) << gap
	for {
		grown := region | region.around()&^filled
		if grown == region {
			return shape{filled, region}
		}
		region = grown
	}
}

// A change is what moving one of a group's tiles does to its pattern.
type change struct {
	shape   uint16
	shuffle uint8 // the tile's place in the order: before*size + after
	legal   bool
}

// patterns numbers the shapes and orders, and knows how moves change them.
// Groups of one size share it.
type patterns struct {
	size, orders int
	shapes       []shape
	shapeIDs     map[shape]uint16
	orderIDs     map[order]uint16
	changes      [][moveCount]change // by shape
	shuffles     []uint16            // by a change's shuffle, then by order
}

func newPatterns(size int, moves *[16][]move) *patterns {
	p := &patterns{size: size, shapeIDs: map[shape]uint16{}, orderIDs: map[order]uint16{}}
	// Both lists grow as moves reach something new.
	number(p.shapeIDs, &p.shapes, shapeOf(1<<size-1, goalGap))
	for id := 0; id < len(p.shapes); id++ {
		var changes [moveCount]change
		for gap := range uint8(16) {
			for _, m := range moves[gap] {
				if s := p.shapes[id]; s.region>>gap&1 == 1 && s.filled>>m.from&1 == 1 {
					filled := s.filled ^ 1<<gap ^ 1<<m.from
					next := number(p.shapeIDs, &p.shapes, shapeOf(filled, m.from))
					changes[m.id] = change{next, s.filled.before(m.from)*uint8(size) + filled.before(gap), true}
				}
			}
		}
		p.changes = append(p.changes, changes)
	}

	var first order
	p.orders = 1
	for i := range size {
		first[i], p.orders = uint8(i), p.orders*(i+1)
	}
	var known []order
	number(p.orderIDs, &known, first)
	p.shuffles = make([]uint16, size*size*p.orders)
	for id := range p.orders {
		for shuffle := range size * size {
			moved, from, to := known[id], shuffle/size, shuffle%size
			copy(moved[from:size], known[id][from+1:])
			copy(moved[to+1:size], moved[to:])
			moved[to] = known[id][from]
			p.shuffles[shuffle*p.orders+id] = number(p.orderIDs, &known, moved)
		}
	}
	return p
}

// number returns item's index in list, and appends it if it is new.
func number[T comparable](ids map[T]uint16, list *[]T, item T) uint16 {
	id, ok := ids[item]
	if !ok {
		id = uint16(len(*list))
		ids[item], *list = id, append(*list, item)
	}
	return id
}

func (p *patterns) of(board [16]uint8, group []uint8) pattern {
	var filled cellSet
	var places order
	for cell, tile := range board {
		if i := slices.Index(group, tile); i >= 0 {
			filled |= 1 << cell
			places[filled.before(uint8(cell))] = uint8(i)
		}
	}
	return pattern{p.shapeIDs[shapeOf(filled, gapOf(board))], p.orderIDs[places]}
}

// after returns the pattern once one of its own tiles has made the move.
func (p *patterns) after(from pattern, id moveID) pattern {
	c := &p.changes[from.shape][id%moveCount]
	return pattern{c.shape, p.shuffles[int(c.shuffle)*p.orders+int(from.order)]}
}
