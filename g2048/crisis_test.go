package g2048

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"tilegames/console/crt"
	"tilegames/g2048/internal/rules"
	"tilegames/g2048/internal/solver"
)

var (
	crisisCount  = flag.Int("crises", 100, "how many crises each benchmark plays")
	crisisBudget = flag.Int64("budget", 5000, "the solver's largest budget in them")
)

// crises are boards of classic games, some 200 moves before a merge that makes
// 16384. Their large tiles stand in several formations, always with the 8192 at the bottom right.
var crises = []rules.Board{
	{2, 1, 2, 1, 2, 3, 4, 1, 4, 6, 10, 11, 5, 9, 12, 13},
	{0, 0, 3, 2, 0, 1, 5, 9, 1, 2, 10, 12, 3, 6, 11, 13},
	{1, 1, 2, 3, 2, 3, 3, 4, 2, 6, 9, 11, 5, 10, 12, 13},
	{1, 0, 2, 6, 0, 0, 5, 9, 1, 2, 10, 11, 2, 3, 12, 13},
	{2, 1, 2, 2, 1, 2, 3, 6, 2, 5, 10, 12, 4, 9, 11, 13},
	{0, 0, 3, 9, 0, 3, 4, 11, 2, 1, 6, 12, 2, 3, 10, 13},
	{2, 0, 4, 2, 1, 3, 5, 11, 2, 3, 9, 12, 1, 6, 10, 13},
	{1, 0, 2, 3, 0, 2, 6, 11, 0, 3, 9, 12, 1, 4, 10, 13},
	{2, 0, 0, 2, 2, 2, 5, 5, 3, 4, 10, 11, 5, 9, 12, 13},
	{2, 2, 1, 0, 3, 2, 1, 0, 4, 6, 10, 11, 1, 9, 12, 13},
	{1, 2, 1, 2, 0, 0, 1, 3, 2, 6, 9, 11, 5, 10, 12, 13},
	{0, 0, 2, 5, 1, 1, 5, 9, 2, 0, 10, 11, 1, 3, 12, 13},
	{1, 2, 1, 2, 1, 2, 4, 5, 2, 4, 9, 10, 5, 11, 12, 13},
	{0, 0, 1, 2, 1, 2, 4, 9, 3, 0, 10, 11, 1, 3, 12, 13},
	{2, 0, 1, 3, 1, 2, 3, 4, 2, 4, 9, 10, 5, 11, 12, 13},
	{2, 1, 0, 0, 3, 2, 1, 0, 9, 2, 1, 2, 10, 11, 12, 13},
}

// inCorner mirrors a board: corner 1 left to right, 2 top to bottom, and 3 both ways.
func inCorner(b rules.Board, corner int) (mirrored rules.Board) {
	for cell, tile := range b {
		mirrored[cell^[...]int{0, 3, 12, 15}[corner]] = tile
	}
	return mirrored
}

// survivors plays the crises in turn with fresh tiles, and counts those that make 16384.
func survivors(r rules.Rules, corner, count int, budget int64) (survived int) {
	s, random := solver.New(r), rand.New(rand.NewPCG(uint64(*firstSeed), 0))
	s.MostBudget = budget
	for i := range count {
		g := game{board: inCorner(crises[i%len(crises)], corner), rand: crt.Rand(random.Uint32()), rules: r}
		for g.board.CanMove() && g.board.Largest().Value() < 16384 {
			g.move(s.Best(g.board))
		}
		if g.board.CanMove() {
			survived++
		}
	}
	return survived
}

// At this budget the solver survives 56% of crises. A sample of 400 varies by
// 2.5 points, so a harmless change stays above half, and a much weaker solver does not.
func TestHalfOfTheCrisesAreSurvived(t *testing.T) {
	t.Parallel()
	assert.GreaterOrEqual(t, survivors(rules.Classic, 0, 400, 2000), 200)
}

// BenchmarkCrisis is the yardstick for tuning: most games are lost in such stretches.
func BenchmarkCrisis(b *testing.B) {
	for name, r := range map[string]rules.Rules{"classic": rules.Classic, "standard": rules.Standard} {
		for corner, place := range []string{"bottom-right", "bottom-left", "top-right", "top-left"} {
			b.Run(fmt.Sprint(name, "/", place), func(b *testing.B) {
				for b.Loop() {
					survived := survivors(r, corner, *crisisCount, *crisisBudget)
					b.ReportMetric(100*float64(survived)/float64(*crisisCount), "%-survived")
				}
			})
		}
	}
}
