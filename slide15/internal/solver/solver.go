// Package solver solves the 15-puzzle: Shortest with a proof, and Guide at once.
//
// A board is 16 cells in reading order with 0 for the gap, and the goal is
// 1 to 15 and then the gap. A move is the letter w, a, s or d, for a tile
// that slides up, left, down or right.
package solver

import "slices"

const goalGap = 15

// groups splits the tiles among three additive pattern databases (Korf and
// Felner). A move shifts one tile, so the three distances can be summed.
var groups = [3][groupSize]uint8{{4, 8, 11, 12, 15}, {5, 9, 10, 13, 14}, {1, 2, 3, 6, 7}}

// A moveID is the gap's cell times four, plus the direction.
type moveID uint8

const moveCount = 16 * 4

// A move slides the tile at from into the gap.
type move struct {
	from, letter uint8
	id, mirrorID moveID
}

// A Solver holds the tables, and does not change once it is built.
type Solver struct {
	*patterns
	databases [len(groups)]database
	moves     [16][]move // by the gap's cell
	// onward has, for each move, those that can follow without undoing it.
	onward [moveCount][]move
	// group and mirrorGroup say which pattern a tile belongs to.
	group, mirrorGroup [16]uint8
}

// A position is a board as the searches see it. A board and its mirror image
// in the diagonal need equally many moves, so each gives a lower bound.
type position struct {
	tiles            uint64 // four bits a cell
	straight, mirror view
}

type view struct {
	patterns [len(groups)]pattern
	atLeast  int32 // the sum of their distances, which is 0 only at the goal
}

// New builds the tables.
func New() *Solver {
	s := new(Solver)
	var goal [16]uint8
	for gap := range uint8(16) {
		goal[gap] = (gap + 1) % 16
		// Mirroring exchanges w with a, and s with d.
		for i, from := range [...]uint8{gap + 4, gap + 1, gap - 4, gap - 1} {
			if cellSet(1<<gap).around()>>from&1 == 1 {
				id, mirrorID := 4*gap+uint8(i), 4*mirrorCell(gap)+uint8(i^1)
				s.moves[gap] = append(s.moves[gap], move{from, "wasd"[i], moveID(id), moveID(mirrorID)})
			}
		}
	}
	for gap, moves := range s.moves {
		for _, m := range moves {
			undoes := func(next move) bool { return int(next.from) == gap }
			s.onward[m.id] = slices.DeleteFunc(slices.Clone(s.moves[m.from]), undoes)
		}
	}
	s.patterns = newPatterns(&s.moves)
	for g, group := range groups {
		s.databases[g] = s.database(s.of(goal, group))
		for _, tile := range group {
			s.group[tile], s.mirrorGroup[mirrorTile(tile)] = uint8(g), uint8(g)
		}
	}
	return s
}

func gapOf(board [16]uint8) uint8 { return uint8(slices.Index(board[:], 0)) }

func mirrorCell(cell uint8) uint8 { return cell%4*4 + cell/4 }

// mirrorTile relabels a tile so that the goal is its own mirror image.
func mirrorTile(tile uint8) uint8 { return (mirrorCell((tile+15)%16) + 1) % 16 }

func (s *Solver) position(board [16]uint8) (p position) {
	var mirror [16]uint8
	for cell, tile := range board {
		p.tiles |= uint64(tile) << (4 * cell)
		mirror[mirrorCell(uint8(cell))] = mirrorTile(tile)
	}
	p.straight, p.mirror = s.view(board), s.view(mirror)
	return p
}

func (s *Solver) view(board [16]uint8) (v view) {
	for g, group := range groups {
		v.patterns[g] = s.of(board, group)
		v.atLeast += s.databases[g].at(v.patterns[g])
	}
	return v
}

// advance sets next to p after a move. Taking shifts modulo 64 changes
// nothing, but spares the compiler a range check.
func (s *Solver) advance(next, p *position, m move) {
	tile := p.tiles >> (4 * m.from % 64) % 16
	g, mg := s.group[tile], s.mirrorGroup[tile]
	old, mirrorOld := p.straight.patterns[g], p.mirror.patterns[mg]
	moved, mirrorMoved := s.after(old, m.id), s.after(mirrorOld, m.mirrorID)
	*next = *p
	gap := m.id / 4
	next.tiles ^= tile<<(4*m.from%64) ^ tile<<(4*gap%64)
	next.straight.patterns[g], next.mirror.patterns[mg] = moved, mirrorMoved
	next.straight.atLeast += s.databases[g].at(moved) - s.databases[g].at(old)
	next.mirror.atLeast += s.databases[mg].at(mirrorMoved) - s.databases[mg].at(mirrorOld)
}

func (p *position) atLeast() int { return int(max(p.straight.atLeast, p.mirror.atLeast)) }

// Solvable reports whether a board can reach the goal, which every search
// here requires. A vertical move changes the gap's row by one and the number
// of inversions by an odd amount, so the parity of their sum is fixed.
func Solvable(board [16]uint8) bool {
	parity := 0
	for cell, tile := range board {
		if tile == 0 {
			parity += goalGap/4 - cell/4
		}
		for _, later := range board[cell:] {
			if later != 0 && later < tile {
				parity++
			}
		}
	}
	return parity%2 == 0
}
