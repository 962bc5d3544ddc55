package solver

import (
	"math/bits"
	"slices"
)

// A pattern is what a board looks like to one group, which ignores the other tiles.
// It has two numbers. The shape says which cells the group's tiles fill, and which
// region the gap can reach without moving them. The order says which tile is
// where among those cells. Any shape can go with any order, so a table that is
// indexed by both wastes no room.
type pattern struct{ shape, order uint16 }

const (
	largestGroup = 7
	mostOrders   = 5040 // 7!, the ways to order that many tiles
)

// An order lists a group's tiles as they come on the board, in reading order.
// Each is given by its index in the group.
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
	shuffle uint8 // from*patterns.size + to, where the tile moves from one index in the order to another
	legal   bool
}

// patterns numbers the shapes and orders, and knows how moves change them.
// It does not depend on which tiles a group has, so groups of the same size share it.
type patterns struct {
	size, orders int
	shapes       []shape
	shapeIDs     map[shape]uint16
	orderIDs     map[order]uint16
	changes      [][moveCount]change // by shape, then by move
	shuffles     []uint16            // the order after a move, at shuffle*orders + the order before
}

func newPatterns(size int, moves *[16][]move) *patterns {
	p := &patterns{size: size, shapeIDs: map[shape]uint16{}, orderIDs: map[order]uint16{}}
	// Start from one shape and try every move. number appends each new shape
	// to p.shapes, so the loop goes on until it has seen them all.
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

	// Find all the orders in the same way.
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

// of returns the pattern that a group has on a board.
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
