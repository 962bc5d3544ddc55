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

// valueTable has the value of every row or column.
type valueTable [lineCount]value

// fill uses weights that were tuned by self-play, on other seeds than the
// benchmarks report. Weights from shallow searches do badly in deep ones.
func (t *valueTable) fill() {
	const emptyCell, anyPair = 250, 1500
	var (
		// Every tile is a burden, and two are worse than the one they make.
		burden = newCurve(16000, 3)
		// A line should rise or fall, but not both.
		height = newCurve(55000, 3.4)
		// Large tiles can only merge in a chain if each touches the next.
		link = newCurve(2000, 3.4)
	)
	for line := range t {
		ranks := unpackLine(line)
		var sum, rise, fall value
		var last rules.Rank // the last tile, across empty cells
		for i, rank := range ranks {
			if i > 0 {
				step := height[rank] - height[ranks[i-1]]
				rise, fall = rise+max(step, 0), fall+max(-step, 0)
			}
			if rank == 0 {
				sum += emptyCell
				continue
			}
			sum -= burden[rank]
			if rank == last {
				sum += anyPair
			}
			if low := min(rank, last); max(rank, last)-low <= 1 {
				sum += link[low]
			}
			last = rank
		}
		t[line] = sum - min(rise, fall)
	}
}

func (t *valueTable) ofRows(b board) value {
	return t[uint16(b)] + t[uint16(b>>16)] + t[uint16(b>>32)] + t[b>>48]
}
