package g2048

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"tilegames/g2048/internal/rules"
	"tilegames/g2048/internal/solver"
)

var (
	gameCount = flag.Uint("games", 3, "how many games the solver's benchmarks play")
	firstSeed = flag.Uint("first-seed", 1, "the seed of the first of them")
)

func BenchmarkClassic(b *testing.B)  { benchmarkGames(b, rules.Classic) }
func BenchmarkStandard(b *testing.B) { benchmarkGames(b, rules.Standard) }

// benchmarkGames plays whole games on one core, and counts the tiles reached.
func benchmarkGames(b *testing.B, r rules.Rules) {
	s := solver.New(r)
	var moves, score int
	var slowest time.Duration
	timeBest := func(board rules.Board) (rules.Direction, time.Duration) {
		began := time.Now()
		return s.Best(board), time.Since(began)
	}
	reached := map[int]int{}
	for b.Loop() {
		for i := range *gameCount {
			g := deal(uint32(*firstSeed+i), r == rules.Standard)
			for ; g.board.CanMove(); moves++ {
				best, took := timeBest(g.board)
				// The search is repeatable, so a second timing tells a slow
				// move from one during which the machine did something else.
				if took > slowest {
					_, again := timeBest(g.board)
					slowest = max(slowest, min(took, again))
				}
				g.move(best)
			}
			score += int(g.score)
			for tile := g.board.Largest().Value(); tile >= 2048; tile /= 2 {
				reached[tile]++
			}
		}
	}
	for tile, games := range reached {
		b.ReportMetric(float64(games/b.N), fmt.Sprint("reached-", tile))
	}
	b.ReportMetric(float64(score)/float64(b.N)/float64(*gameCount), "mean-score")
	b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(moves), "mean-ms/move")
	b.ReportMetric(slowest.Seconds()*1e3, "worst-ms/move")
	b.ReportMetric(float64(s.Evaluated)/1e6/b.Elapsed().Seconds(), "M-evaluated/s")
}

// BenchmarkFirstHint includes the tables.
func BenchmarkFirstHint(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		newHinter()(deal(1, false))
	}
}
