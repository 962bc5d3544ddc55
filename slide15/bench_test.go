package slide15

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tilegames/console/player"
	"tilegames/slide15/internal/solver"
)

var positionsPath = flag.String("positions", "", "benchmark on this file's boards (board, tab, fewest moves), not on seeds 1 to 100")

type position struct {
	game   game
	fewest int // 0 if not known
}

func positions(b *testing.B) (all []position) {
	if *positionsPath == "" {
		for seed := range uint32(100) {
			all = append(all, position{game: deal(seed+1, true)})
		}
		return all
	}
	text, err := os.ReadFile(*positionsPath)
	require.NoError(b, err)
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		cells, moves, _ := strings.Cut(line, "\t")
		g, err := describe().Start(player.Options{Board: cells, Standard: true})
		require.NoError(b, err, line)
		fewest, err := strconv.Atoi(moves)
		require.NoError(b, err, line)
		all = append(all, position{g, fewest})
	}
	return all
}

// BenchmarkSolve times one build of the tables and every position.
func BenchmarkSolve(b *testing.B) {
	all := positions(b)
	var moves, nodes int64
	for b.Loop() {
		moves, nodes = 0, 0
		s := solver.New()
		for _, p := range all {
			solution, n, err := s.Shortest(p.game.board, func(int, int64) error { return nil })
			require.NoError(b, err)
			require.True(b, after(p.game, solution).won())
			if p.fewest != 0 {
				require.Len(b, solution, p.fewest)
			}
			moves, nodes = moves+int64(len(solution)), nodes+n
		}
	}
	b.ReportMetric(float64(moves), "moves")
	b.ReportMetric(float64(nodes)/float64(len(all)), "nodes/position")
}

// BenchmarkFirstHint includes the tables. B/op bounds the memory it needs.
func BenchmarkFirstHint(b *testing.B) {
	g := positions(b)[0].game
	b.ReportAllocs()
	for b.Loop() {
		newHinter(solver.New)(g)
	}
}

// BenchmarkFollowHints asks for a hint before every move of every position.
func BenchmarkFollowHints(b *testing.B) {
	all, s := positions(b), solver.New()
	var hints, most int
	var slowest time.Duration
	for b.Loop() {
		for _, p := range all {
			g, guide := p.game, solver.NewGuide(s)
			for ; !g.won(); hints++ {
				began := time.Now()
				plan := guide.Plan(g.board)
				if g.steps > 0 {
					slowest = max(slowest, time.Since(began))
				}
				g = after(g, plan[:1])
			}
			most = max(most, int(g.steps))
		}
	}
	b.ReportMetric(float64(hints)/float64(b.N*len(all)), "mean-moves")
	b.ReportMetric(float64(most), "most-moves")
	b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(hints), "mean-ms/hint")
	b.ReportMetric(slowest.Seconds()*1e3, "worst-ms/later-hint")
}

// BenchmarkAnswers times what must come at once, tables included, and counts
// the answers that come with a proof.
func BenchmarkAnswers(b *testing.B) {
	for name, proves := range map[string]func(game) bool{
		"hint": func(g game) bool {
			return answer(b, player.Options{Board: fmt.Sprint(g.board)}, Checked).Shortest
		},
		"win": func(g game) bool { return strings.Contains(epilogue(solver.New(), g, g), "fewest") },
	} {
		b.Run(name, func(b *testing.B) {
			var proved int
			var slowest time.Duration
			for b.Loop() {
				for _, p := range positions(b) {
					began := time.Now()
					if proves(p.game) {
						proved++
					}
					slowest = max(slowest, time.Since(began))
				}
			}
			b.ReportMetric(float64(proved/b.N), "proved")
			b.ReportMetric(slowest.Seconds()*1e3, "worst-ms")
		})
	}
}
