package rules

import (
	"math/bits"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// boardWith lays a line along the nth row, or column if d is vertical.
func boardWith(t *testing.T, line string, n int, d Direction) (b Board) {
	for i, word := range strings.Fields(line) {
		value, err := strconv.Atoi(word)
		require.NoError(t, err)
		cell := 4*n + i
		if d == Up || d == Down {
			cell = 4*i + n
		}
		b[cell] = Rank(bits.Len(uint(value) / 2))
	}
	return b
}

func TestAllLinesMoveAsInTheOriginal(t *testing.T) {
	table, err := os.ReadFile("testdata/lines.tsv")
	require.NoError(t, err)
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	require.Len(t, rows, 625)
	for i, row := range rows {
		lines := strings.Split(row, "\t")
		for column, d := range []Direction{Left, Right, Up, Down} {
			after, _ := Classic.Move(boardWith(t, lines[0], i%4, d), d)
			require.Equal(t, boardWith(t, lines[1+column], i%4, d), after, "%s, direction %d", row, d)
		}
		// The original's columns follow the usual rules, so they are the
		// standard rules' answer for rows too.
		for column, d := range []Direction{Left, Right, Up, Down} {
			after, _ := Standard.Move(boardWith(t, lines[0], i%4, d), d)
			require.Equal(t, boardWith(t, lines[3+column%2], i%4, d), after, "%s, direction %d", row, d)
		}
	}
}

func TestStandardMergesAndPoints(t *testing.T) {
	for _, c := range []struct {
		before, after string
		points        int
	}{{"4 4 4 0", "8 4 0 0", 8}, {"8 8 16 0", "16 16 0 0", 16}, {"2 2 2 2", "4 4 0 0", 8}, {"65536 0 0 65536", "131072 0 0 0", 131072}} {
		after, points := Standard.Move(boardWith(t, c.before, 0, Left), Left)
		assert.Equal(t, boardWith(t, c.after, 0, Left), after)
		assert.Equal(t, c.points, points)
	}
}

func sum(b Board) (total int) {
	for _, tile := range b {
		total += tile.Value()
	}
	return total
}

func TestSumIsKeptAndOverMeansStuck(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	stuck := 0
	for i := range 4000 {
		var b Board
		for cell := range b {
			b[cell] = Rank(random.IntN(18))
		}
		changes := false
		for d := range Direction(4) {
			after, _ := Rules(i%2 == 0).Move(b, d)
			require.Equal(t, sum(b), sum(after))
			changes = changes || after != b
		}
		require.Equal(t, changes, b.CanMove(), "%v", b)
		if !changes {
			stuck++
		}
	}
	assert.Greater(t, stuck, 100)
}

func TestStandardSpawnIsEvenWithOneFourInTen(t *testing.T) {
	b := Board{1, 1, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1}
	counts := map[[2]int]int{}
	// 30 draws hold every pair of a cell out of 3 and a number out of 10.
	for draw := range 30 {
		cell, tile := Standard.Spawn(b, func(n int) int { return draw % n })
		counts[[2]int{cell, tile.Value()}]++
	}
	assert.Equal(t, map[[2]int]int{{3, 2}: 9, {4, 2}: 9, {12, 2}: 9, {3, 4}: 1, {4, 4}: 1, {12, 4}: 1}, counts)
}
