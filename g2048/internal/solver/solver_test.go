package solver

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/g2048/internal/rules"
)

func randomBoard(random *rand.Rand, ranks int) (b rules.Board) {
	for cell := range b {
		b[cell] = rules.Rank(random.IntN(ranks))
	}
	return b
}

func underBothRules(t *testing.T, test func(rules.Rules, *Solver, *rand.Rand)) {
	t.Parallel()
	for _, r := range []rules.Rules{rules.Classic, rules.Standard} {
		test(r, New(r), rand.New(rand.NewPCG(3, 3)))
	}
}

func TestMovesAreTheGames(t *testing.T) {
	underBothRules(t, func(r rules.Rules, s *Solver, random *rand.Rand) {
		for i := range 2000 {
			b := randomBoard(random, 3+i%12)
			var after [4]board
			var values [4]value
			s.look(pack(b), &after, &values)
			for d := range rules.Direction(4) {
				want, _ := r.Move(b, d)
				require.Equal(t, want == b, values[d] == illegalValue)
				if want != b {
					require.Equal(t, pack(want), after[d])
				}
			}
		}
	})
}

// everySpawn calls visit once for each equally likely run of the game's draws.
func everySpawn(r rules.Rules, b rules.Board, draws []int, visit func(int, rules.Rank)) {
	used, choices := 0, 0
	cell, tile := r.Spawn(b, func(n int) int {
		if used++; used <= len(draws) {
			return draws[used-1]
		} else if choices == 0 {
			choices = n
		}
		return 0
	})
	if choices == 0 {
		visit(cell, tile)
	}
	for draw := range choices {
		everySpawn(r, b, append(draws, draw), visit)
	}
}

func TestSpawnOddsAreTheGames(t *testing.T) {
	underBothRules(t, func(r rules.Rules, s *Solver, random *rand.Rand) {
		for i := range 200 {
			b := randomBoard(random, 2+i%12)
			b[i%16] = 0
			want, got := map[[2]int]int64{}, map[[2]int]int64{}
			everySpawn(r, b, nil, func(cell int, tile rules.Rank) { want[[2]int{cell, tile.Value()}]++ })
			empty := pack(b).empty()
			for rest := empty; rest != 0; rest &= rest - 1 {
				bit := bits.TrailingZeros64(rest)
				weight := spawnWeight(r, empty, bit)
				got[[2]int{bit / 4, 2}], got[[2]int{bit / 4, 4}] = weight*s.twosPerFour, weight
			}
			require.Equal(t, want, got, "%v", b)
		}
	})
}

func TestBestIsLegalWithHugeTiles(t *testing.T) {
	underBothRules(t, func(r rules.Rules, s *Solver, random *rand.Rand) {
		boards := []rules.Board{
			{15, 15, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14},
			{17, 16, 15, 14, 17, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
			{17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 0},
			{0: 17},
		}
		for range 20 {
			boards = append(boards, randomBoard(random, 19))
		}
		for _, b := range boards {
			after, _ := r.Move(b, s.Best(b))
			require.Equal(t, b.CanMove(), after != b, "%v", b)
		}
	})
}

// The board is crowded and has no other pair. Four bits hold no more than 32768.
func TestTheLargestTilesAreMergedToo(t *testing.T) {
	underBothRules(t, func(r rules.Rules, s *Solver, _ *rand.Rand) {
		for top := rules.Rank(14); top <= 16; top++ {
			b := rules.Board{0, 3, 4, 5, 6, 7, 8, 9, 3, 4, 5, 6, 8, 9, top, top}
			after, _ := r.Move(b, s.Best(b))
			assert.Equal(t, top+1, after.Largest())
		}
	})
}

func TestBestMakesTheFirst2048(t *testing.T) {
	underBothRules(t, func(r rules.Rules, s *Solver, random *rand.Rand) {
		s.MostBudget = 2000
		boards := []rules.Board{{3, 5, 2, 9, 4, 10, 10, 3, 9, 0, 1, 6, 7, 8, 4, 7}} // Down looks best here, and can lose.
		for range 300 {
			b, line, place := randomBoard(random, 10), random.IntN(4), random.IntN(3)
			if random.IntN(2) == 0 {
				b[4*line+place], b[4*line+place+1] = 10, 10
			} else {
				b[4*place+line], b[4*place+line+4] = 10, 10
			}
			boards = append(boards, b)
		}
		for _, b := range boards {
			after, _ := r.Move(b, s.Best(b))
			require.Equal(t, 2048, after.Largest().Value(), "%v", b)
		}
	})
}

func TestBestAvoidsCertainLoss(t *testing.T) {
	underBothRules(t, func(_ rules.Rules, s *Solver, _ *rand.Rand) {
		// Left leaves the gap between 32 and 64, where no new tile can merge.
		// Down, the only other move, puts two 8s side by side.
		b := rules.Board{
			10, 9, 8, 9,
			3, 4, 7, 4,
			4, 3, 4, 5,
			0, 7, 5, 6,
		}
		assert.Equal(t, rules.Down, s.Best(b))
	})
}

func TestAnswersDependOnTheBoardAlone(t *testing.T) {
	underBothRules(t, func(_ rules.Rules, s *Solver, random *rand.Rand) {
		first, other := randomBoard(random, 6), randomBoard(random, 6)
		best, work := s.Best(first), s.Evaluated
		s.Best(other)
		s.Evaluated = 0
		assert.Equal(t, best, s.Best(first))
		assert.Equal(t, work, s.Evaluated)
	})
}

func TestEffortGoesWhereGamesAreLost(t *testing.T) {
	underBothRules(t, func(_ rules.Rules, s *Solver, _ *rand.Rand) {
		effort := func(b rules.Board) int64 {
			s.Evaluated = 0
			s.Best(b)
			return s.Evaluated
		}
		assert.InDelta(t, 50_000, effort(rules.Board{1, 0, 0, 1, 0, 0, 2, 0, 0, 1, 3, 2, 1, 2, 3, 4}), 40_000, "a young game")
		assert.InDelta(t, 1_500_000, effort(rules.Board{1, 0, 0, 2, 2, 3, 0, 6, 3, 7, 8, 9, 10, 11, 12, 13}), 950_000, "a crowded one")
		assert.Less(t, effort(rules.Board{1, 2, 3, 4}), int64(1000), "one with a single move")

		s.MostBudget = 1 << 40
		huge := rules.Board{0, 0, 0, 0, 6, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8}
		assert.InDelta(t, 2_400_000, effort(huge), 1000, "no move takes long, whatever its budget")
	})
}

// outlives reports whether a move, with luck, leaves so many more.
func outlives(r rules.Rules, b rules.Board, d rules.Direction, more int) bool {
	after, _ := r.Move(b, d)
	if after == b || more == 0 {
		return after != b
	}
	for i := range 2 * len(after) * 4 {
		if next := after; next[i/8] == 0 {
			next[i/8] = rules.Rank(1 + i%2)
			if outlives(r, next, rules.Direction(i/2%4), more-1) {
				return true
			}
		}
	}
	return false
}

func TestCertainLossIsNeverChosenToKeepAFormation(t *testing.T) {
	underBothRules(t, func(r rules.Rules, s *Solver, random *rand.Rand) {
		s.MostBudget = 100
		for range 3000 {
			b := randomBoard(random, 15)
			if best := s.Best(b); !outlives(r, b, best, 1) {
				for d := range rules.Direction(4) {
					require.False(t, outlives(r, b, d, 3), "%v", b)
				}
			}
		}
	})
}

func TestClassicSearchesHarderWithALossInSight(t *testing.T) {
	s := New(rules.Classic)
	s.Best(rules.Board{1, 2, 1, 2, 3, 4, 5, 3, 1, 2, 0, 1, 4, 5, 3, 0})
	assert.Greater(t, s.Evaluated, int64(40_000))
}

// Only a move to the right keeps the 1024 in its corner. The half-finished
// values of an abandoned search would favor the left, which is tried first.
func TestAbandonedSearchHasNoSay(t *testing.T) {
	t.Parallel()
	s := New(rules.Standard)
	s.MostBudget = 1 << 40
	assert.Equal(t, rules.Right, s.Best(rules.Board{0, 0, 0, 0, 6, 6, 6, 6, 7, 7, 7, 7, 8, 8, 9, 10}))
	assert.Greater(t, s.Evaluated, int64(abandonBudget))
}
