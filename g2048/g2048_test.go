package g2048

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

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

func TestEachTileHasItsOwnColor(t *testing.T) {
	papers := map[uint8]bool{}
	for rank := rules.Rank(1); rank.Value() <= 131072; rank++ {
		_, tiles := game{board: rules.Board{rank}}.tiles()
		papers[tiles[0].Paper] = true
	}
	assert.Len(t, papers, 17)
}
