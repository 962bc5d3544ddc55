package solver

import (
	"bytes"
	"math/bits"
	"slices"
)

// A pattern is all that matters to one group of tiles, in two parts.
// Its shape is the cells that the tiles fill, and the region in which the gap
// can roam without moving them. Its order is which tile is which, in reading
// order. Splitting them keeps the tables dense, and small enough for a cache.
type pattern uint32 // shape*rowSize + order

const (
	groupSize = 5
	orders    = 120 // groupSize factorial
	rowSize   = 128 // the next power of two, so that masks replace bounds checks
)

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
	shuffle uint8 // the tile's place in the order: before*groupSize + after
	legal   bool
}

// patterns numbers the shapes and orders, and knows how moves change them.
// All groups share it.
type patterns struct {
	shapeIDs map[shape]uint16
	orderIDs map[[groupSize]uint8]uint8
	changes  [][moveCount]change // by shape
	shuffles [32][rowSize]uint8  // by a change's shuffle, then by order
}

func newPatterns(moves *[16][]move) *patterns {
	p := &patterns{shapeIDs: map[shape]uint16{}, orderIDs: map[[groupSize]uint8]uint8{}}
	// Both lists grow as moves reach something new.
	shapes := []shape{shapeOf(1<<groupSize-1, goalGap)}
	p.shapeIDs[shapes[0]] = 0
	for id := 0; id < len(shapes); id++ {
		var changes [moveCount]change
		for gap := range uint8(16) {
			for _, m := range moves[gap] {
				if s := shapes[id]; s.region>>gap&1 == 1 && s.filled>>m.from&1 == 1 {
					filled := s.filled ^ 1<<gap ^ 1<<m.from
					next := number(p.shapeIDs, &shapes, shapeOf(filled, m.from))
					changes[m.id] = change{next, s.filled.before(m.from)*groupSize + filled.before(gap), true}
				}
			}
		}
		p.changes = append(p.changes, changes)
	}

	known := [][groupSize]uint8{{0, 1, 2, 3, 4}}
	p.orderIDs[known[0]] = 0
	for id := 0; id < len(known); id++ {
		for shuffle := range groupSize * groupSize {
			order, from, to := known[id], shuffle/groupSize, shuffle%groupSize
			tile := order[from]
			moved := slices.Insert(slices.Delete(order[:], from, from+1), to, tile)
			p.shuffles[shuffle][id] = number(p.orderIDs, &known, [groupSize]uint8(moved))
		}
	}
	return p
}

// number returns item's index in list, and appends it if it is new.
func number[T comparable, ID uint8 | uint16](ids map[T]ID, list *[]T, item T) ID {
	id, ok := ids[item]
	if !ok {
		id = ID(len(*list))
		ids[item], *list = id, append(*list, item)
	}
	return id
}

func (p *patterns) of(board [16]uint8, group [groupSize]uint8) pattern {
	var filled cellSet
	var order []uint8
	for cell, tile := range board {
		if i := slices.Index(group[:], tile); i >= 0 {
			filled |= 1 << cell
			order = append(order, uint8(i))
		}
	}
	return pattern(p.shapeIDs[shapeOf(filled, gapOf(board))])*rowSize + pattern(p.orderIDs[[groupSize]uint8(order)])
}

// after returns the pattern once one of its own tiles has made the move.
func (p *patterns) after(from pattern, id moveID) pattern {
	c := &p.changes[from/rowSize][id%moveCount]
	return pattern(c.shape)*rowSize + pattern(p.shuffles[c.shuffle%32][from%rowSize])
}

// A database has, by shape and order, the fewest moves of a group's own
// tiles that bring it home. Moves of other tiles are free.
type database [][rowSize]uint8

func (d database) at(p pattern) int32 { return int32(d[p/rowSize][p%rowSize]) }

// database searches breadth first from home. It takes all of a shape's
// orders together, since they share their moves.
func (p *patterns) database(home pattern) database {
	const unreached = 255
	d := make(database, len(p.changes))
	for shape := range d {
		for order := range orders {
			d[shape][order] = unreached
		}
	}
	d[home/rowSize][home%rowSize] = 0

	for distance, growing := uint8(0), true; growing; distance++ {
		growing = false
		for shape := range d {
			if bytes.IndexByte(d[shape][:orders], distance) < 0 {
				continue
			}
			growing = true
			// Written without branches, which would be unpredictable.
			var frontier [rowSize]uint8
			count := 0
			for order, known := range d[shape][:orders] {
				frontier[count%rowSize] = uint8(order)
				count += 1 - min(int(known^distance), 1)
			}
			for _, c := range &p.changes[shape] {
				if !c.legal {
					continue
				}
				row, shuffle := &d[c.shape], &p.shuffles[c.shuffle]
				for _, order := range frontier[:count] {
					next := &row[shuffle[order%rowSize]%rowSize]
					*next = uint8(min(uint(*next), uint(distance)+1))
				}
			}
		}
	}
	return d
}
