package slide15

// This file finds a win for --hint and --solve, without playing a game.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tilegames/console"
	"tilegames/console/player"
	"tilegames/slide15/internal/solver"
)

// An Effort is how hard [Answer] looks for the shortest win.
type Effort int

const (
	// Quick takes a fraction of a second for any board. Its win may be a few moves longer than the shortest.
	Quick Effort = iota
	// Checked finds Quick's win, and then tries briefly to prove that none is shorter.
	Checked
	// Exhaustive finds a shortest win, using every core. A hard board needs far more
	// time and memory than a shuffle: this package's README has the figures.
	Exhaustive
)

// checkedProof is how many positions Checked may search for its proof.
const checkedProof = 3_000_000

// A Win is a way to win a game without the cheat.
type Win struct {
	Moves    string // the letters w, a, s and d
	Shortest bool   // it is proved that no win has fewer moves
	Ending   string // the last row that the moves lead to: "13 14 15" or "13 15 14"
	Tiles    string // the tile that each move slides into the gap, as in "7 11 12"
}

// Meaning explains the win in one line.
func (w Win) Meaning() string {
	unit, proof := "moves", "proved shortest"
	if len(w.Moves) == 1 {
		unit = "move"
	}
	if !w.Shortest {
		proof = "not " + proof
	}
	return fmt.Sprintf("%d %s, %s, ending %s.", len(w.Moves), unit, proof, w.Ending)
}

// swappedAdvice goes with a win that ends 13 15 14, which would leave a real puzzle unsolved.
const swappedAdvice = `That wins only by the original's rule: this board cannot reach 13 14 15.
For a real puzzle, check your typing: two tiles may be in each other's places.`

// Instructions are for somebody with the puzzle in hand: the [Win.Meaning], and the
// tiles to slide, in short rows. Each row has a letter, to keep one's place by.
func (w Win) Instructions() string {
	const (
		tilesInRow = 5                          // Rows of four would look like a board.
		labels     = "ABCDEFGHJKLMNPQRSTUVWXYZ" // Numbers would look like tiles, and so would I and O.
	)
	lines := []string{w.Meaning()}
	if w.Ending == swappedEnding {
		lines = append(lines, swappedAdvice)
	}
	if w.Tiles != "" {
		lines = append(lines, "Slide these tiles into the gap, in this order:")
	}
	rows := slices.Collect(slices.Chunk(strings.Fields(w.Tiles), tilesInRow))
	for i, row := range rows {
		line := fmt.Sprintf("%c) ", labels[i%len(labels)])
		for _, tile := range row {
			line += fmt.Sprintf("%3s", tile)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// Progress is how far a search has come.
type Progress struct {
	AtLeast int   // no win has fewer moves
	Nodes   int64 // the positions searched
}

// Meaning explains the progress in one line. It is "" until the search has
// proved long, at twenty times the positions that most deals need.
func (p Progress) Meaning() string {
	if p.Nodes < 20_000_000 {
		return ""
	}
	return fmt.Sprintf("searching (--hint is quick): %d+ moves, %dM positions", p.AtLeast, p.Nodes/1e6)
}

// Answer returns a win for the game that the options' Seed, Board and Standard start.
// An Exhaustive search calls progress many times a second, unless that is nil, and
// stops with ctx's error when ctx ends.
func Answer(ctx context.Context, options player.Options, effort Effort, progress func(Progress)) (Win, error) {
	g, err := describe().Start(options)
	if err != nil {
		return Win{}, err
	}
	s, start := solver.New(), g.board.solvable()
	if effort == Exhaustive {
		moves, _, err := s.Shortest(start, func(atLeast int, nodes int64) error {
			if progress != nil {
				progress(Progress{atLeast, nodes})
			}
			return ctx.Err()
		})
		return Win{Moves: moves, Shortest: err == nil, Ending: g.ending(), Tiles: g.tilesMovedBy(moves)}, err
	}
	moves := solver.NewGuide(s).Plan(start)
	win := Win{Moves: moves, Ending: g.ending(), Tiles: g.tilesMovedBy(moves)}
	if effort == Checked {
		fewest, proved := s.Fewest(start, len(win.Moves), checkedProof)
		win.Shortest = proved && fewest == len(win.Moves)
	}
	return win, nil
}

// tilesMovedBy returns the number of the tile that each move slides. The moves must be possible.
func (g game) tilesMovedBy(moves string) string {
	var tiles []string
	for _, letter := range moves {
		d, _ := player.DirectionOf(console.Key(letter))
		tiles = append(tiles, g.piece(d.Arrow))
		g.slideFrom(-d.Rows, -d.Columns)
	}
	return strings.Join(tiles, " ")
}

// Solve returns the moves of an [Exhaustive] [Answer], which are the fewest that win.
func Solve(ctx context.Context, options player.Options, progress func(Progress)) (string, error) {
	win, err := Answer(ctx, options, Exhaustive, progress)
	return win.Moves, err
}
