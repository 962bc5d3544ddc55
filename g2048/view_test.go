package g2048

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tilegames/g2048/internal/rules"
)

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

func TestEmptyCellHasNoTile(t *testing.T) {
	_, tiles := game{board: rules.Board{1}}.tiles()
	assert.Equal(t, "2", tiles[0].Label)
	assert.Zero(t, tiles[1])
}

func TestStatus(t *testing.T) {
	assert.Zero(t, game{board: rules.Board{10}}.status())
	assert.Zero(t, game{board: rules.Board{11}}.status(), "a given 2048 is no news")
	over := game{board: rules.Board{11, 2, 1, 2, 2, 1, 2, 1, 1, 2, 1, 2, 2, 1, 2, 1}, score: 12}.status()
	assert.True(t, over.Finished)
	assert.Equal(t, 12, over.Score)
	assert.Equal(t, "Game over.", over.Message)
}

func TestMoveThatMakes2048MayEndTheGame(t *testing.T) {
	// Neither a 2 nor a 4 can merge in the cell that this move frees.
	g := game{board: rules.Board{10, 10, 3, 4, 4, 5, 6, 7, 3, 4, 5, 6, 4, 5, 6, 7}}
	g.move(rules.Left)
	assert.Equal(t, "You made 2048! Game over.", g.status().Message)
}

func TestFirst2048IsNewsForTenMoves(t *testing.T) {
	g := game{board: rules.Board{10, 10}}
	for i := range 14 {
		for before, d := g, rules.Direction(i%2); g == before; d = (d + 1) % 4 {
			g.move(d)
		}
		assert.Equal(t, i < 10, g.status().Message == "You made 2048!", i)
	}
	for _, b := range []rules.Board{{10, 10, 11}, {10, 10, 13}, {11, 11}, {9, 9}} {
		g := game{board: b}
		g.move(rules.Left)
		assert.Empty(t, g.status().Message, b)
	}
}

// luminance is WCAG 2's, for xterm's colors from 16 up.
func luminance(color uint8) (sum float64) {
	levels := [6]float64{0, 95, 135, 175, 215, 255}
	for i, share := range []float64{0.2126, 0.7152, 0.0722} {
		level := (8 + 10*(float64(color)-232)) / 255
		if color < 232 {
			level = levels[(color-16)/[]uint8{36, 6, 1}[i]%6] / 255
		}
		if level <= 0.04045 {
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
		tile := tiles[0]
		papers[tile.Paper] = true
		assert.GreaterOrEqual(t, min(tile.Ink, tile.Paper), uint8(16), "themes change the first 16")
		ratio := (luminance(tile.Ink) + 0.05) / (luminance(tile.Paper) + 0.05)
		assert.GreaterOrEqual(t, max(ratio, 1/ratio), 4.5, tile.Label)
	}
	assert.Len(t, papers, 17)
}
