package board

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// labelledTabs prints a table of tabs with blank cells. Each set of labels has four characters, or none.
func labelledTabs(cells [16]int, indent, columnLabels, rowLabels string) string {
	lines := strings.Split(form{cell: "%s", between: "\t", rowEnd: "\n"}.print(cells), "\n")
	header := strings.Join(strings.Split(columnLabels, ""), "\t")
	if rowLabels != "" {
		header = "\t" + header
		for y := range lines {
			lines[y] = rowLabels[y:y+1] + "\t" + lines[y]
		}
	}
	if columnLabels != "" {
		lines = slices.Insert(lines, 0, header)
	}
	return indent + strings.Join(lines, "\n"+indent)
}

func TestIndentedAndTrimmedTableWithLabelsIsNeverMisread(t *testing.T) {
	random := rand.New(rand.NewPCG(60, 5))
	isNo2048Tile := func(tile int) bool { return tile%2 == 1 }
	for range 2000 {
		want := randomTiles(random, 1+random.IntN(3))
		for y, x := 0, []int{0, 3, 3, 2}[random.IntN(4)]; y < 4; y++ {
			want[4*y+x] = 0
		}
		columnLabels, rowLabels := pick(random, "", "ABCD", "0123", "1234"), pick(random, "", "ABCD", "0123", "1234")
		if columnLabels+rowLabels == "" {
			continue // Without labels, nothing tells an indent from an empty first column.
		}
		indent := pick(random, "", "\t", "\t\t", "\t\t\t", "  \t")
		text := lineEnd.ReplaceAllString(labelledTabs(want, indent, columnLabels, rowLabels), "")

		got, err := Parse(text)
		if columnLabels != "" && rowLabels != "" {
			require.NoError(t, err, "with both, each cell's place is plain: %q", text)
		} else if err != nil || slices.ContainsFunc(got[:], isNo2048Tile) { // The game refuses the labels 1 and 3 as tiles.
			continue
		}
		require.Equal(t, want, got, "%q", text)
	}
}

func TestIndentBeforeLabelsIsNoColumn(t *testing.T) {
	for text, want := range map[string][16]int{
		"\t\tA\tB\tC\tD\n\t1\t16\t128\t2\n\t2\t8\t\t64\n\t3\t4\t32\n\t4\t16\t64\t16": {16, 128, 2, 0, 8, 0, 64, 0, 4, 32, 0, 0, 16, 64, 16, 0},
		"A\tB\tC\tD\n8\t64\n2\t4\t16\n32\n8":                                         {8, 64, 0, 0, 2, 4, 16, 0, 32, 0, 0, 0, 8, 0, 0, 0},
		"\t1\n\t2\t\t4\t4\t2\n\t3\t\t\t2\n\t4":                                       {5: 4, 6: 4, 7: 2, 10: 2},
	} {
		got, err := Parse(text)
		assert.NoError(t, err, "%q", text)
		assert.Equal(t, want, got, "%q", text)
	}
	_, err := Parse("\tA\tB\tC\tD\n\t8\t64\n\t2\t4\t16\n\t32\n\t8")
	assert.ErrorIs(t, err, errSpacing)
}

func TestTabsBetweenLabelsLeaveATableOfSpacesAlone(t *testing.T) {
	got, err := Parse("A\tB\tC\tD\n2   4       8\n4   2   16  2\n8       4\n2   8   2   4")
	require.NoError(t, err)
	assert.Equal(t, [16]int{2, 4, 0, 8, 4, 2, 16, 2, 8, 0, 4, 0, 2, 8, 2, 4}, got)
}
