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
	// longSearch is the number of nodes after which the large tables are built.
	// By then the search has taken longer than building them will.
	longSearch = 150_000_000
	// Each round of the search is cut into jobs for the workers: leastBranches or more, if it is that large.
	leastBranches = 500
	checkEvery    = 1 << 12 // nodes between two checks of whether to stop
)

// Shortest returns a shortest solution, found by IDA* on every core, and the
// number of positions that it generated. If several are shortest, it returns the
// first in the order w, a, s, d. It calls report every so often with the fewest
// moves that are still possible, and gives up if report returns an error.
func (s *Solver) Shortest(board [16]uint8, report func(atLeast int, nodes int64) error) (moves string, nodes int64, err error) {
	d := &deepening{Solver: s, board: board, nodeLimit: s.patience}
	d.workers = &workerPool{size: runtime.GOMAXPROCS(0), watch: func() error { return report(d.bound, d.nodes.Load()) }}
	moves, settled := d.deepen(longestSolution)
	if !settled && d.workers.err == nil {
		d.Solver, d.nodeLimit = build(s.larger, d.workers), math.MaxInt64
		moves, _ = d.deepen(longestSolution)
	}
	return moves, d.nodes.Load(), d.workers.err
}

// Fewest returns the length of a shortest solution, where known is the length
// of some solution. If the search needs more than the given nodes, it returns
// known and false. It uses one core, so that the outcome is the same on every machine.
func (s *Solver) Fewest(board [16]uint8, known int, nodes int64) (fewest int, proved bool) {
	d := &deepening{Solver: s, board: board, nodeLimit: nodes, workers: &workerPool{size: 1}}
	if _, settled := d.deepen(known - 2); !settled {
		return known, false
	}
	return d.bound, true
}

// A deepening is one IDA* search. It goes in rounds: each looks for a solution
// of bound moves, and if there is none the next has a higher bound.
type deepening struct {
	*Solver
	board     [16]uint8
	workers   *workerPool
	bound     int // no solution is shorter
	nodes     atomic.Int64
	nodeLimit int64
}

func (d *deepening) stopped() bool { return d.workers.halted.Load() || d.nodes.Load() > d.nodeLimit }

// deepen runs rounds until one finds a solution or the bound is past longest.
// Settled is false if the search was stopped before either happened.
func (d *deepening) deepen(longest int) (moves string, settled bool) {
	root := branch{position: d.position(d.board), moves: d.moves[gapOf(d.board)]}
	if d.board == mirrored(d.board) {
		// The board is its own mirror image. So a solution that starts with a or d has
		// a twin that starts with w or s, and the twin comes first in our order.
		root.moves = slices.DeleteFunc(slices.Clone(root.moves), func(m move) bool { return m.letter == 'a' || m.letter == 'd' })
	}
	// On a chessboard, each move takes a tile to the other color. So whether a tile needs an
	// even or an odd number of moves to get home is fixed. The lower bound and the length of any
	// solution are both sums of such numbers, so they differ by an even amount: step by two.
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

// A branch is the part of a round that begins with the moves in path.
type branch struct {
	position
	path  string
	moves []move // those to try next
}

// branches cuts a round into jobs by making the first few moves in every way.
// They come in the order w, a, s, d.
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

// round returns the first solution within the bound, or "". A worker abandons
// its branch only if an earlier branch has a solution. So the same solution
// wins however many cores there are.
func (d *deepening) round(branches []branch) string {
	solutions := make([]string, len(branches))
	var solved atomic.Int64 // the index of a branch that has a solution
	solved.Store(math.MaxInt64)
	d.workers.each(len(branches), func(i int) {
		b := &branches[i]
		walk := descent{deepening: d, needless: func() bool { return solved.Load() < int64(i) || d.stopped() }}
		if walk.needless() {
			return
		}
		over := walk.descend(&b.position, b.moves, len(b.path))
		if over && !walk.gaveUp {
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
	uncounted int64       // nodes not yet added to the shared count
	needless  func() bool // reports whether this branch no longer matters
	gaveUp    bool
}

// descend tries the moves from p and all that follow, within the bound. It
// returns true if it found a solution, which is then in path, or if it gave up.
func (d *descent) descend(p *position, moves []move, depth int) bool {
	d.uncounted += int64(len(moves))
	if d.uncounted >= checkEvery {
		d.nodes.Add(d.uncounted)
		d.uncounted, d.gaveUp = 0, d.needless()
		if d.gaveUp {
			return true
		}
	}
	// Each move reads the tables at a place that is unlikely to be in the processor's
	// cache. Making all the moves before testing any lets those slow reads overlap.
	var next [4]position
	for i, m := range moves {
		d.advance(&next[i], p, m)
	}
	left := d.bound - depth - 1
	for i, m := range moves {
		if next[i].atLeast() > left {
			continue
		}
		over := left == 0 // With no move left and none needed, this is the goal.
		if !over {
			over = d.descend(&next[i], d.onward[m.id], depth+1)
		}
		if over {
			d.path[depth] = m.letter
			return true
		}
	}
	return false
}
