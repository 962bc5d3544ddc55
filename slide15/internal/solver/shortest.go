package solver

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
)

const (
	// longestSolution is the most moves that any board needs.
	longestSolution = 80
	// longSearch is the nodes after which the large tables are built. By then
	// the search has taken longer than they will.
	longSearch = 150_000_000
	// A round of the search is cut into this many branches or more, to share out.
	leastBranches = 500
	checkEvery    = 1 << 12 // nodes
)

// Shortest returns a shortest solution, found by IDA* on every core, and the
// number of positions that it generated. Of several, it is the first in the
// order w, a, s, d. It calls report every so often, with a length that no
// solution is below, and gives up if that returns an error.
func (s *Solver) Shortest(board [16]uint8, report func(atLeast int, nodes int64) error) (moves string, nodes int64, err error) {
	d := &deepening{Solver: s, board: board, nodeLimit: s.patience}
	d.workers = &crew{size: runtime.GOMAXPROCS(0), watch: func() error { return report(d.bound, d.nodes.Load()) }}
	moves, settled := d.deepen(longestSolution)
	if !settled && d.workers.err == nil {
		d.Solver, d.nodeLimit = build(s.larger, d.workers), math.MaxInt64
		moves, _ = d.deepen(longestSolution)
	}
	return moves, d.nodes.Load(), d.workers.err
}

// Fewest returns the length of a shortest solution, given that of any, unless
// the proof takes more than so many nodes. It uses one core, so that the
// outcome is the same on every machine.
func (s *Solver) Fewest(board [16]uint8, known int, nodes int64) (fewest int, proved bool) {
	d := &deepening{Solver: s, board: board, nodeLimit: nodes, workers: &crew{size: 1}}
	if _, settled := d.deepen(known - 2); !settled {
		return known, false
	}
	return d.bound, true
}

type deepening struct {
	*Solver
	board     [16]uint8
	workers   *crew
	bound     int // no solution is shorter
	nodes     atomic.Int64
	nodeLimit int64
}

func (d *deepening) stopped() bool { return d.workers.halted.Load() || d.nodes.Load() > d.nodeLimit }

// deepen raises the bound until it has a solution or is past longest. Either
// settles the matter, and being stopped does not.
func (d *deepening) deepen(longest int) (moves string, settled bool) {
	root := branch{position: d.position(d.board), moves: d.moves[gapOf(d.board)]}
	if d.board == mirrored(d.board) {
		// Each solution that starts with a or d mirrors one that comes before it.
		root.moves = slices.DeleteFunc(slices.Clone(root.moves), func(m move) bool { return m.letter == 'a' || m.letter == 'd' })
	}
	// Each move takes a tile one cell nearer home or further, so a bound has
	// the parity of every solution, and can rise by two.
	for d.bound = max(d.bound, root.atLeast()); 0 < d.bound && d.bound <= longest; d.bound += 2 {
		moves = d.round(d.branches(root))
		if d.stopped() {
			return "", false
		} else if moves != "" {
			break
		}
	}
	return moves, true
}

// A branch is the part of the search that begins with a path.
type branch struct {
	position
	path  string
	moves []move
}

// branches cuts the search up, in move order.
func (d *deepening) branches(root branch) []branch {
	level := []branch{root}
	for left := d.bound - 1; left > 0 && 0 < len(level) && len(level) < leastBranches; left-- {
		next := make([]branch, 0, 2*len(level))
		for _, b := range level {
			d.nodes.Add(int64(len(b.moves)))
			for _, m := range b.moves {
				var p position
				d.advance(&p, &b.position, m)
				if p.atLeast() <= left {
					next = append(next, branch{p, b.path + string(m.letter), d.onward[m.id]})
				}
			}
		}
		level = next
	}
	return level
}

// round returns the first solution within the bound, or "". A branch is only
// given up for one before it, so the number of cores makes no difference.
func (d *deepening) round(branches []branch) string {
	solutions := make([]string, len(branches))
	var solved atomic.Int64 // a branch that has one
	solved.Store(math.MaxInt64)
	d.workers.each(len(branches), func(i int) {
		b := &branches[i]
		walk := descent{deepening: d, needless: func() bool { return solved.Load() < int64(i) || d.stopped() }}
		if !walk.needless() && walk.descend(&b.position, b.moves, len(b.path)) && !walk.gaveUp {
			solutions[i] = b.path + string(walk.path[len(b.path):d.bound])
			solved.Store(min(solved.Load(), int64(i)))
		}
		d.nodes.Add(walk.uncounted)
	})
	return cmp.Or(solutions...)
}

// A descent searches one branch depth first.
type descent struct {
	*deepening
	path      [longestSolution]byte
	uncounted int64 // nodes
	needless  func() bool
	gaveUp    bool
}

// descend reports whether the descent is over: solved, or given up.
func (d *descent) descend(p *position, moves []move, depth int) bool {
	d.uncounted += int64(len(moves))
	if d.uncounted >= checkEvery {
		d.nodes.Add(d.uncounted)
		d.uncounted, d.gaveUp = 0, d.needless()
		if d.gaveUp {
			return true
		}
	}
	// Making all the moves before testing any lets their cache misses overlap.
	var next [4]position
	for i, m := range moves {
		d.advance(&next[i], p, m)
	}
	left := d.bound - depth - 1
	for i, m := range moves {
		if next[i].atLeast() <= left && (left == 0 || d.descend(&next[i], d.onward[m.id], depth+1)) {
			d.path[depth] = m.letter
			return true
		}
	}
	return false
}
