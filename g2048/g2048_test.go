package g2048

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console"
	"tilegames/g2048/internal/rules"
)

func TestCheatRaisesTheFirstLargestTile(t *testing.T) {
	g := game{board: rules.Board{1, 5, 0, 5}, rand: 7}
	g.cheat()
	assert.Equal(t, game{board: rules.Board{1, 11, 0, 5}, rand: 7}, g)

	g = game{board: rules.Board{1, 12}}
	g.cheat()
	assert.Equal(t, rules.Board{1, 12}, g.board)
}

func TestColumnsWidenOnTerminalsOnly(t *testing.T) {
	g := game{board: rules.Board{14, 1}}
	assert.True(t, strings.HasPrefix(g.frame(false), "16384    2    0    0 \n   0    0 "))
	assert.True(t, strings.HasPrefix(g.frame(true), "16384     2     0     0 \n    0     0 "))
}

func TestOnlyTheNewTileIsMarked(t *testing.T) {
	g := deal(1, false)
	g.move(rules.Up)
	_, tiles := g.tiles()
	marked := 0
	for _, tile := range tiles {
		marked += strings.Count(tile.Label, "[")
	}
	assert.Equal(t, 1, marked)
}

func TestHintNamesTheOnlyUsefulWay(t *testing.T) {
	for want, cell := range map[console.Key]func(int) int{
		console.Down:  func(i int) int { return i },
		console.Up:    func(i int) int { return 12 + i },
		console.Right: func(i int) int { return 4 * i },
		console.Left:  func(i int) int { return 4*i + 3 },
	} {
		var g game // with four different tiles along one wall
		for i := range 4 {
			g.board[cell(i)] = rules.Rank(i + 1)
		}
		arrow, _ := newHinter()(g)
		assert.Equal(t, want, arrow)
	}
}

// luminance is WCAG 2's, for xterm's colors from 16 up.
func luminance(color uint8) (sum float64) {
	levels := [6]float64{0, 95, 135, 175, 215, 255}
	for i, share := range []float64{0.2126, 0.7152, 0.0722} {
		level := 8 + 10*(float64(color)-232)
		if color < 232 {
			level = levels[(color-16)/[]uint8{36, 6, 1}[i]%6]
		}
		if level /= 255; level <= 0.04045 {
			sum += share * level / 12.92
		} else {
			sum += share * math.Pow((level+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func TestEachTileHasItsOwnReadableColor(t *testing.T) {
	papers := map[uint8]bool{}
	for rank := rules.Rank(1); rank.Value() <= 131072; rank++ {
		_, tiles := game{board: rules.Board{rank}}.tiles()
		require.GreaterOrEqual(t, min(tiles[0].Ink, tiles[0].Paper), uint8(16), "themes change the first 16")
		ink, paper := luminance(tiles[0].Ink)+0.05, luminance(tiles[0].Paper)+0.05
		assert.GreaterOrEqual(t, max(ink/paper, paper/ink), 4.5, tiles[0].Label)
		papers[tiles[0].Paper] = true
	}
	assert.Len(t, papers, 17)
}
