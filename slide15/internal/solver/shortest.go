package solver

const (
	// longestSolution is the most moves that any board needs.
	longestSolution = 80
	reportEvery     = 1 << 20 // nodes
)

// Shortest returns a shortest solution, found by IDA*, and the number of
// positions that it generated. It calls report every so often, with a length
// that no solution is below, and gives up if that returns an error.
func (s *Solver) Shortest(board [16]uint8, report func(atLeast int, nodes int64) error) (moves string, nodes int64, err error) {
	start := s.position(board)
	search := deepening{Solver: s, report: report}
	// Each move takes a tile one cell nearer home or further, so a bound has
	// the parity of every solution, and can rise by two.
	search.bound = start.atLeast()
	for search.bound > 0 && !search.descend(&start, s.moves[gapOf(board)], 0) {
		search.bound += 2
	}
	if search.err != nil {
		return "", search.nodes, search.err
	}
	return string(search.path[:search.bound]), search.nodes, nil
}

type deepening struct {
	*Solver
	bound           int
	path            [longestSolution]byte
	children        [longestSolution][4]position
	nodes, reportAt int64
	report          func(int, int64) error
	err             error
}

// descend reports whether the search is over: solved, or given up.
func (d *deepening) descend(p *position, moves []move, depth int) bool {
	if d.nodes += int64(len(moves)); d.nodes >= d.reportAt {
		d.reportAt += reportEvery
		if d.err = d.report(d.bound, d.nodes); d.err != nil {
			return true
		}
	}
	// Making all the moves before testing any lets their cache misses overlap.
	next := &d.children[depth]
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
