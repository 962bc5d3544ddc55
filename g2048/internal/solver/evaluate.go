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

// newCurve grows as a power of the rank, and passes through at256.
func newCurve(at256, power float64) (c curve) {
	for rank := range c {
		c[rank] = value(math.Round(at256 * math.Pow(float64(rank)/8, power)))
	}
	return c
}

// The weights were tuned by self-play, on other games than the benchmarks
// report. Those from the shallowest searches do badly in deep ones.
const (
	emptyCell = 250
	// New tiles in classic walk on toward the bottom right, and that corner
	// does best. This is enough to choose it at the start, and no more.
	towardTheEnd = 1500
)

var (
	// Every tile is a burden, and two are worse than the one they make.
	// It is more in the way on an inner line.
	burden = [2]curve{outer: newCurve(24500, 3.1), inner: newCurve(26900, 3.1)}
	// A pair is a merge on offer.
	pair = newCurve(2500, 0.8)
	// Large tiles can only merge in a chain if each touches the next.
	link = newCurve(2000, 3)
	// A tile between two larger ones has only two sides left to merge on.
	trap = newCurve(28000, 1.9)
	// A line should not both rise and fall, least of all an inner one.
	zigzag = [2]curve{outer: newCurve(24000, 3.5), inner: newCurve(68000, 3.5)}
	// All four should rise the same way.
	slope = [2]curve{outer: newCurve(17000, 3.2), inner: newCurve(25500, 3.2)}
)

// The two kinds of row or column.
const outer, inner = 0, 1

// leanings packs a line's two values, so that one addition sums both: in the
// low half if large tiles belong at its start, in the high half if at its end.
type leanings int64

// A valueTable has every row or column, of either kind.
type valueTable [2][lineCount]leanings

func (t *valueTable) fill() {
	for line := range lineCount {
		ranks := unpackLine(line)
		for kind := range t {
			up, down := zigzag[kind].climbs(ranks)
			sum := ofTiles(ranks, kind) - min(up, down)
			rise, fall := slope[kind].climbs(ranks)
			t[kind][line] = leanings(sum-rise) + leanings(sum-fall+towardTheEnd)<<32
		}
	}
}

// ofTiles is the part of a line's value that has no direction.
func ofTiles(ranks [4]rules.Rank, kind int) (sum value) {
	var last rules.Rank // the last tile, across empty cells
	for i, rank := range ranks {
		if rank == 0 {
			sum += emptyCell
			continue
		}
		sum -= burden[kind][rank]
		if rank == last {
			sum += pair[rank]
		}
		if low := min(rank, last); max(rank, last)-low <= 1 {
			sum += link[low]
		}
		if 0 < i && i < 3 {
			sum -= max(trap[min(ranks[i-1], ranks[i+1])]-trap[rank], 0)
		}
		last = rank
	}
	return sum
}

// climbs sums a line's steps up the curve, and its steps down.
func (c *curve) climbs(ranks [4]rules.Rank) (rise, fall value) {
	for i := range 3 {
		step := c[ranks[i+1]] - c[ranks[i]]
		rise, fall = rise+max(step, 0), fall+max(-step, 0)
	}
	return rise, fall
}

// ofRows lets the four rows choose their direction together. That is what
// ties each line to the next, and it serves a board built up in any corner.
func (t *valueTable) ofRows(b board) value {
	sum := t[outer][uint16(b)] + t[inner][uint16(b>>16)] + t[inner][uint16(b>>32)] + t[outer][b>>48]
	return max(value(sum), value(sum>>32))
}
