// Package solver solves the 15-puzzle. [Solver.Shortest] finds a solution that is
// surely the shortest, and a [Guide] finds a nearly shortest one much faster.
//
// A board is 16 cells in reading order with 0 for the gap, and the goal is
// 1 to 15 and then the gap. A move is the letter w, a, s or d, for a tile
// that slides up, left, down or right. A node is one position that a search looks at.
//
// Both searches rely on a lower bound for the moves that a board needs. The tiles
// are split into three groups, and each group has a table, or pattern database,
// of the fewest moves of its own tiles that bring them home (Korf and Felner).
// Every move shifts just one tile, so the three numbers can be added.
package solver

import (
	"runtime"
	"slices"
)

const goalGap = 15 // the gap's cell in the goal

// A split lists the tiles of each of the three groups.
type split [3][]uint8

var (
	small = split{{4, 8, 11, 12, 15}, {5, 9, 10, 13, 14}, {1, 2, 3, 6, 7}}
	// large gives higher bounds, but its tables take a hundred times the memory
	// and seconds to build. Only the hardest boards are worth that.
	large = split{{1, 2, 3, 4, 5, 6, 7}, {9, 10, 11, 12, 13, 14, 15}, {8}}
)

// A moveID is the gap's cell times four, plus the direction.
type moveID uint8

const moveCount = 16 * 4

// A move slides the tile at from into the gap.
type move struct {
	from, letter uint8
	id, mirrorID moveID // mirrorID is the same move on the board's mirror image
}

// A Solver holds the tables, and does not change once it is built.
type Solver struct {
	split     split
	databases [len(split{})]database
	moves     [16][]move // by the gap's cell
	// onward has, for each move, those that can follow without undoing it.
	onward [moveCount][]move
	// group says which group each tile is in, and mirrorGroup the same for the mirror image.
	group, mirrorGroup [16]uint8
	// These two say after how many nodes Shortest changes to bigger tables, and
	// to which. They are fields so that tests can change them.
	patience int64
	larger   split
}

// A position is a board as the searches see it. A board and its mirror image
// in the diagonal need equally many moves, so each gives a lower bound.
type position struct {
	tiles            uint64 // four bits a cell
	straight, mirror view
}

// A view is one of those two boards, as the three databases see it.
type view struct {
	patterns  [len(split{})]pattern
	distances [len(split{})]uint8
	atLeast   uint8 // their sum, which is 0 only at the goal
}

// New builds the small tables.
func New() *Solver { return build(small, &workerPool{size: runtime.GOMAXPROCS(0)}) }

// build makes the tables for a split. They are incomplete if the pool was halted.
func build(groups split, workers *workerPool) *Solver {
	s := &Solver{split: groups, patience: longSearch, larger: large}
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
	var p *patterns
	for g, group := range groups {
		if p == nil || p.size != len(group) {
			p = newPatterns(len(group), &s.moves)
		}
		s.databases[g] = newDatabase(p, p.of(goal, group), workers)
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

func mirrored(board [16]uint8) (mirror [16]uint8) {
	for cell, tile := range board {
		mirror[mirrorCell(uint8(cell))] = mirrorTile(tile)
	}
	return mirror
}

func (s *Solver) position(board [16]uint8) (p position) {
	for cell, tile := range board {
		p.tiles |= uint64(tile) << (4 * cell)
	}
	p.straight, p.mirror = s.view(board), s.view(mirrored(board))
	return p
}

func (s *Solver) view(board [16]uint8) (v view) {
	for g, group := range s.split {
		p := s.databases[g].of(board, group)
		v.set(uint8(g), p, s.databases[g].at(p))
	}
	return v
}

// advance makes a move from p, and stores the result in next. The shifts are always
// below 64, but "% 64" tells the compiler so, and it then emits faster code.
func (s *Solver) advance(next, p *position, m move) {
	tile := p.tiles >> (4 * m.from % 64) % 16
	g, mg := s.group[tile], s.mirrorGroup[tile]
	d, md := &s.databases[g], &s.databases[mg]
	moved, mirrorMoved := d.after(p.straight.patterns[g], m.id), md.after(p.mirror.patterns[mg], m.mirrorID)
	*next = *p
	gap := m.id / 4
	next.tiles ^= tile<<(4*m.from%64) ^ tile<<(4*gap%64)
	next.straight.set(g, moved, d.at(moved))
	next.mirror.set(mg, mirrorMoved, md.at(mirrorMoved))
}

func (v *view) set(g uint8, p pattern, distance uint8) {
	v.atLeast += distance - v.distances[g]
	v.patterns[g], v.distances[g] = p, distance
}

func (p *position) atLeast() int { return int(max(p.straight.atLeast, p.mirror.atLeast)) }

// Solvable reports whether a board can reach the goal, which every search
// here requires. An inversion is a pair of tiles in the wrong order. A vertical
// move changes the gap's row by one and the number of inversions by an odd amount,
// and a horizontal move changes neither. So their sum stays even, or stays odd.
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
