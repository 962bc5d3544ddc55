package solver

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"tilegames/g2048/internal/rules"
)

func TestWhatMakesALineBetter(t *testing.T) {
	for why, lines := range map[string][2][4]rules.Rank{
		"a pair across a gap":          {{1, 0, 1, 2}, {1, 2, 0, 1}},
		"large tiles touch the next":   {{9, 8, 3, 0}, {9, 3, 0, 8}},
		"no tile between larger ones":  {{9, 7, 2, 0}, {9, 2, 7, 0}},
		"nor at the line's other side": {{0, 2, 7, 9}, {0, 7, 2, 9}},
		"the larger tile comes first":  {{3, 1, 0, 0}, {1, 3, 0, 0}},
	} {
		assert.Greater(t, ofLine(lines[0], outerLine), ofLine(lines[1], outerLine), why)
	}
	assert.Greater(t, ofLine([4]rules.Rank{9}, outerLine), ofLine([4]rules.Rank{9}, innerLine))
}

// Whatever a tile adds beyond its worth alone comes from its neighbors.
func TestNeighborsHelpOrTrap(t *testing.T) {
	behindA512 := func(first, second rules.Rank) value {
		apart := ofLine([4]rules.Rank{9}, outerLine) + ofLine([4]rules.Rank{first, second}, outerLine)
		return ofLine([4]rules.Rank{9, first, second}, outerLine) - apart
	}
	assert.Positive(t, behindA512(8, 0), "256 is one merge from it")
	assert.Zero(t, behindA512(7, 0), "128 is not")
	assert.Negative(t, behindA512(2, 7), "a 4 is trapped between it and 128")
}

// A merge shows in a row and in a column, so it takes both to judge it.
func TestMergingLargeTilesIsProgress(t *testing.T) {
	var values valueTable
	values.fill()
	whole := func(b board) value { return values.ofRows(b) + values.ofRows(b.transposed()) }
	for rank := board(8); rank < topRank; rank++ {
		assert.Greater(t, whole(rank+1), whole(rank|rank<<4), "rank %d", rank)
	}
}

func TestOrderMattersLessAmongTilesThatRarelyMove(t *testing.T) {
	swapCost := func(large, small rules.Rank) value {
		return ofLine([4]rules.Rank{large, small}, outerLine) - ofLine([4]rules.Rank{small, large}, outerLine)
	}
	assert.Less(t, swapCost(14, 12), swapCost(8, 6))
}

func TestLinesAreJudgedTogetherAndInAnyCorner(t *testing.T) {
	var values valueTable
	values.fill()
	together := values.ofRows(pack(rules.Board{1, 2, 6, 7, 3, 4, 8, 9}))
	assert.Greater(t, together, values.ofRows(pack(rules.Board{7, 6, 2, 1, 3, 4, 8, 9})), "rows that rise the same way")
	assert.Greater(t, together, values.ofRows(pack(rules.Board{7, 6, 2, 1, 9, 8, 4, 3})), "and best toward the end")

	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		b := randomBoard(random, 14)
		var mirrored rules.Board
		for cell, tile := range b {
			mirrored[cell^3] = tile
		}
		assert.InDelta(t, int(values.ofRows(pack(b))), int(values.ofRows(pack(mirrored))), 4*bottomRightBonus+1)
	}
}
