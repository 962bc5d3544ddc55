package solver

import (
	"cmp"
	"slices"
)

const (
	// beamWidth is how many positions are kept at each depth. A hint takes time in proportion.
	beamWidth = 1200
	// longestPlan limits a search that has no plan to beat. No plan comes near it.
	longestPlan = 2 * longestSolution
)

// A Guide plans good solutions, with no proof that they are shortest. It uses
// beam search: at each depth it keeps only the most promising positions, which
// are called the beam. While the player follows its plan, it replaces that only by
// a shorter one, so the hints cannot go round in circles.
type Guide struct {
	solver *Solver
	plan   map[uint64]string // the moves left, for each board on the plan

	// The rest is the search's memory, kept for the next one.
	seen       map[uint64]struct{}
	trail      []link // how each position that entered the beam was reached
	beam       []candidate
	candidates [2*longestSolution + 1][]candidate // by the sum of the two views' lower bounds; lower is more promising
}

// A link is a move, and the index in the trail of the one before it.
type link struct {
	before int32
	move   move
}

// A candidate is a position and the move that led to it.
type candidate struct {
	position
	link
}

// NewGuide returns a guide with no plan yet.
func NewGuide(s *Solver) *Guide {
	return &Guide{solver: s, plan: map[uint64]string{}, seen: map[uint64]struct{}{}}
}

// Plan returns moves that solve the board.
func (g *Guide) Plan(board [16]uint8) string {
	p, gap := g.solver.position(board), gapOf(board)
	if p.atLeast() == 0 {
		return ""
	}
	var moves string
	if kept := g.kept(p, gap); kept != "" {
		moves = g.search(p, gap, beamWidth, len(kept)-1)
		moves = cmp.Or(moves, kept)
	}
	// A search fails if all its positions lead only to ones already seen. Then try
	// a wider beam: one that is wide enough misses nothing.
	for width := beamWidth; moves == ""; width *= 2 {
		moves = g.search(p, gap, width, longestPlan)
	}

	clear(g.plan)
	for i := range len(moves) {
		g.plan[p.tiles] = moves[i:]
		legal := g.solver.moves[gap]
		m := legal[slices.IndexFunc(legal, func(m move) bool { return m.letter == moves[i] })]
		g.solver.advance(&p, &p, m)
		gap = m.from
	}
	return moves
}

// kept returns the rest of the last plan, if the board is on it or one move away,
// and otherwise "". So one wrong move never makes the plan more than one move longer.
func (g *Guide) kept(p position, gap uint8) string {
	moves := g.plan[p.tiles]
	for _, m := range g.solver.moves[gap] {
		var next position
		g.solver.advance(&next, &p, m)
		if rest := g.plan[next.tiles]; moves == "" && rest != "" {
			moves = string(m.letter) + rest
		}
	}
	return moves
}

// search returns a solution of at most limit moves, or "" if it finds none.
func (g *Guide) search(start position, gap uint8, width, limit int) string {
	s := g.solver
	clear(g.seen)
	g.trail = g.trail[:0]
	g.beam = append(g.beam[:0], candidate{start, link{before: -1}})
	for left := limit - 1; len(g.beam) > 0; left-- {
		for i := range g.candidates {
			g.candidates[i] = g.candidates[i][:0]
		}
		for _, c := range g.beam {
			here := int32(len(g.trail))
			g.trail = append(g.trail, c.link)
			moves := s.onward[c.move.id]
			if here == 0 {
				moves = s.moves[gap]
			}
			for _, m := range moves {
				next := candidate{link: link{here, m}}
				s.advance(&next.position, &c.position, m)
				if next.atLeast() <= left {
					rank := next.straight.atLeast + next.mirror.atLeast
					g.candidates[rank] = append(g.candidates[rank], next)
				}
			}
		}
		if goals := g.candidates[0]; len(goals) > 0 {
			return g.movesTo(goals[0].link)
		}
		g.keepBest(width)
	}
	return ""
}

// keepBest refills the beam with the most promising boards not yet seen.
func (g *Guide) keepBest(width int) {
	g.beam = g.beam[:0]
	for i := range g.candidates {
		for _, c := range g.candidates[i] {
			known := len(g.seen)
			g.seen[c.tiles] = struct{}{}
			if len(g.seen) == known {
				continue
			}
			g.beam = append(g.beam, c)
			if len(g.beam) == width {
				return
			}
		}
	}
}

func (g *Guide) movesTo(last link) string {
	var moves []byte
	for l := last; l.before >= 0; l = g.trail[l.before] {
		moves = append(moves, l.move.letter)
	}
	slices.Reverse(moves)
	return string(moves)
}
