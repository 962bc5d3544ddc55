package solver

import (
	"math"

	"tilegames/g2048/internal/rules"
)

// A value is how good a board looks. It is an integer because floating-point
// sums differ between processors, and the hints must not.
type value int32

// A curve has a weight for each rank of tile.
type curve [topRank + 1]value

// newCurve returns weights that grow by factor from each rank to the next up
// to about the rank knee, and then level off toward top. They level off because
// all very large tiles are equally hard to merge. If their weights kept growing,
// they would outweigh the small tiles, whose placing decides whether a game is lost.
func newCurve(top, knee, factor float64) (c curve) {
	for rank := 1; rank < len(c); rank++ {
		x := math.Pow(factor, float64(rank)-knee)
		c[rank] = value(math.Round(top * x / math.Hypot(1, x)))
	}
	return c
}

// The numbers in this file have no formula behind them: they were found by trial,
// and others may play better. The README in g2048 says how to measure a change to them.
var (
	// mergeBonus is for merging two tiles of a rank. It is about 25 times the
	// points that the merge scores, until the curve levels off.
	mergeBonus = newCurve(260_000, 12.4, 2)
	// chainBonus is for a tile next to its equal or its double, as in 512 256 128.
	// Tiles in such a chain can merge one after another.
	chainBonus = newCurve(1000, 7.5, 3.3)
	// trapCost is for a tile between two larger ones, which leave it only two sides to merge on.
	trapCost = newCurve(16_000, 9.3, 1.47)
	// placeWeight is how much it matters where a tile of a rank stands.
	placeWeight = newCurve(1000, 9.3, 2.15)
)

// A good line falls from large tiles at its start to small ones at its end.
const (
	// pairBonus is for two equal neighbors, which keep a move available.
	// For small tiles, that is worth more than merging them now.
	pairBonus = 1300
	// obstacleCost is for a tile that comes just before a larger one, and so
	// keeps the larger one from the start of the line.
	obstacleCost = 1200
	// From wallRank (4096) up, a tile is not counted as an obstacle. Such tiles
	// hardly ever move, so their order matters little.
	wallRank = 12
	// bottomRightBonus makes the solver build toward the bottom right, where
	// classic games go best: a new tile whose cell is taken moves on in that
	// direction. It is small, so it only decides while no corner has large tiles.
	bottomRightBonus = 3000
)

// A line is a row or a column. Outer lines run along the board's edge.
const outerLine, innerLine = 0, 1

// weights multiply the curves, for each kind of line.
var weights = [...]struct {
	place  value    // bonus for any tile on such a line
	link   value    // bonus for a tile that comes after its equal or its double
	behind value    // cost for a tile that comes after a smaller tile or an empty cell
	rise   [3]value // cost for the size of each rise from one cell to the next, by position
}{
	outerLine: {place: 8, link: 19, behind: 34, rise: [3]value{90, 90, 90}},
	innerLine: {place: 6, link: 5, behind: 112, rise: [3]value{165, 99, 59}},
}

// A valuePair holds two values of one line, so that one addition sums both.
// The low 32 bits are its value if large tiles belong at its start (the left or
// top), and the high 32 bits its value if they belong at its end.
type valuePair int64

// A valueTable has the values of every possible line, as an outer and as an inner one.
type valueTable [2][lineCount]valuePair

func (t *valueTable) fill() {
	for line := range lineCount {
		r := unpackLine(line)
		reversed := [4]rules.Rank{r[3], r[2], r[1], r[0]}
		for kind := range t {
			t[kind][line] = valuePair(ofLine(r, kind)) + valuePair(ofLine(reversed, kind)+bottomRightBonus)<<32
		}
	}
}

// earnedBonus is the sum of mergeBonus over all the merges that it takes to make a tile.
var earnedBonus = func() (c curve) {
	for rank := 1; rank < topRank; rank++ {
		c[rank+1] = 2*c[rank] + mergeBonus[rank]
	}
	return c
}()

// ofLine is the value of a line whose large tiles belong at its start.
func ofLine(ranks [4]rules.Rank, kind int) (sum value) {
	w := &weights[kind]
	var last rules.Rank // the tile before this one, skipping empty cells
	for i, rank := range ranks {
		if rank == 0 {
			continue
		}
		sum += earnedBonus[rank] + w.place*placeWeight[rank]
		if last == rank {
			sum += pairBonus
		}
		if last == rank || last == rank+1 {
			sum += w.link * chainBonus[rank]
		}
		if 0 < i && i < 3 {
			sum -= max(trapCost[min(ranks[i-1], ranks[i+1])]-trapCost[rank], 0)
		}
		last = rank
	}
	for i, rise := range w.rise {
		ahead, rank := ranks[i], ranks[i+1]
		sum -= rise * max(placeWeight[rank]-placeWeight[ahead], 0)
		if ahead < min(rank, wallRank) {
			sum -= w.behind*placeWeight[rank] + obstacleCost*value(min(ahead, 1))
		}
	}
	return sum
}

// ofRows is the value of a board's four rows. It is the better of two sums: one
// with all rows wanting their large tiles on the left, and one on the right. So
// rows are rewarded for agreeing, and a board may be built up in any corner.
func (t *valueTable) ofRows(b board) value {
	sum := t[outerLine][uint16(b)] + t[innerLine][uint16(b>>16)] + t[innerLine][uint16(b>>32)] + t[outerLine][b>>48]
	return max(value(sum), value(sum>>32))
}
