package solver

import (
	"math"

	"tilegames/g2048/internal/rules"
)

// A value is how good a board looks. It is an integer because floating-point
// sums differ between processors, and the hints must not.
type value int32

// A curve has a weight for each rank.
type curve [topRank + 1]value

// newCurve grows by a factor with each rank, and past the knee levels off at
// top. Beyond that size one tile is as much a wall as another, and a weight
// that went on growing would drown the small tiles, where games are decided.
func newCurve(top, knee, factor float64) (c curve) {
	for rank := 1; rank < len(c); rank++ {
		x := math.Pow(factor, float64(rank)-knee)
		c[rank] = value(math.Round(top * x / math.Hypot(1, x)))
	}
	return c
}

// The weights were tuned by self-play, on other games than the benchmarks
// report. Those from the shallowest searches do badly in deep ones.
var (
	// A merge is worth about 25 times its score, up to a point.
	merge = newCurve(260_000, 12.4, 2)
	// Large tiles can only merge in a chain if each touches the next.
	chain = newCurve(1000, 7.5, 3.3)
	// A tile between two larger ones has only two sides left to merge on.
	trap = newCurve(16_000, 9.3, 1.47)
	// size is how much a tile's place matters.
	size = newCurve(1000, 9.3, 2.15)
)

const (
	// Tiles from this rank up rarely move, and may stand in any order.
	wall = 12
	// A pair is a move in reserve. With small tiles that is worth more than the merge.
	pair = 1300
	// A tile ahead of a larger one is in its way, however small both are.
	obstacle = 1200
	// New tiles in classic walk on toward the bottom right, and that corner
	// does best. This is enough to choose it at the start, and no more.
	towardTheEnd = 3000
)

// The two kinds of row or column.
const outer, inner = 0, 1

// weights multiply the curves, for each kind of line.
var weights = [...]struct {
	place  value    // for a tile on such a line
	link   value    // for one that follows its equal, or the next larger
	behind value    // against one that follows a smaller one
	rise   [3]value // against the difference between the two, at each step
}{
	outer: {place: 8, link: 19, behind: 34, rise: [3]value{90, 90, 90}},
	inner: {place: 6, link: 5, behind: 112, rise: [3]value{165, 99, 59}},
}

// leanings packs a line's two values, so that one addition sums both: in the
// low half if large tiles belong at its start, in the high half if at its end.
type leanings int64

// A valueTable has every row or column, of either kind.
type valueTable [2][lineCount]leanings

func (t *valueTable) fill() {
	for line := range lineCount {
		r := unpackLine(line)
		reversed := [4]rules.Rank{r[3], r[2], r[1], r[0]}
		for kind := range t {
			t[kind][line] = leanings(ofLine(r, kind)) + leanings(ofLine(reversed, kind)+towardTheEnd)<<32
		}
	}
}

// made is the worth of all the merges that made a tile.
var made = func() (c curve) {
	for rank := 1; rank < topRank; rank++ {
		c[rank+1] = 2*c[rank] + merge[rank]
	}
	return c
}()

// ofLine is the value of a line whose large tiles belong at its start.
func ofLine(ranks [4]rules.Rank, kind int) (sum value) {
	w := &weights[kind]
	var last rules.Rank // the last tile, across empty cells
	for i, rank := range ranks {
		if rank == 0 {
			continue
		}
		sum += made[rank] + w.place*size[rank]
		if last == rank {
			sum += pair
		}
		if last == rank || last == rank+1 {
			sum += w.link * chain[rank]
		}
		if 0 < i && i < 3 {
			sum -= max(trap[min(ranks[i-1], ranks[i+1])]-trap[rank], 0)
		}
		last = rank
	}
	for i, rise := range w.rise {
		ahead, rank := ranks[i], ranks[i+1]
		sum -= rise * max(size[rank]-size[ahead], 0)
		if ahead < min(rank, wall) {
			sum -= w.behind*size[rank] + obstacle*value(min(ahead, 1))
		}
	}
	return sum
}

// ofRows lets the four rows choose their direction together. That is what
// ties each line to the next, and it serves a board built up in any corner.
func (t *valueTable) ofRows(b board) value {
	sum := t[outer][uint16(b)] + t[inner][uint16(b>>16)] + t[inner][uint16(b>>32)] + t[outer][b>>48]
	return max(value(sum), value(sum>>32))
}
