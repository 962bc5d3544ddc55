package g2048

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tilegames/console"
	"tilegames/console/player"
	"tilegames/g2048/internal/rules"
)

func TestCheatRaisesTheFirstLargestTile(t *testing.T) {
	g := game{board: rules.Board{1, 5, 0, 5}, rand: 7}
	g.cheat()
	assert.Equal(t, game{board: rules.Board{1, 11, 0, 5}, rand: 7, news: newsMoves}, g)

	g = game{board: rules.Board{1, 12}}
	g.cheat()
	assert.Equal(t, rules.Board{1, 12}, g.board)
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

func TestHintKnowsTheRulesInForce(t *testing.T) {
	// Only the row 16 8 8 8 can move. The game goes on if that puts the two
	// 16s side by side: to the right in classic, to the left in standard.
	b := rules.Board{6, 5, 7, 5, 4, 3, 3, 3, 5, 7, 6, 5, 7, 3, 7, 4}
	hint := newHinter() // Going back to a finished game can change the rules.
	for r, want := range map[rules.Rules]console.Key{rules.Classic: console.Right, rules.Standard: console.Left} {
		arrow, _ := hint(game{board: b, rules: r})
		assert.Equal(t, want, arrow)
	}
}

// Random moves end at 128 or so, and a search with a senseless evaluation at 512.
func TestHintsReach2048(t *testing.T) {
	t.Parallel()
	ways := map[console.Key]rules.Direction{
		console.Up: rules.Up, console.Down: rules.Down, console.Left: rules.Left, console.Right: rules.Right,
	}
	for _, standard := range []bool{false, true} {
		g, hint := deal(1, standard), newHinter()
		for g.board.CanMove() && g.board.Largest() < rules.Rank2048 {
			arrow, _ := hint(g)
			g.move(ways[arrow])
		}
		assert.Equal(t, 2048, g.board.Largest().Value())
	}
}

func TestHintSpellsTheMove(t *testing.T) {
	for want, board := range map[string]string{
		"s": "2 4 8 16 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0",
		"w": "0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 2 4 8 16",
		"d": "2 0 0 0 / 4 0 0 0 / 8 0 0 0 / 16 0 0 0",
		// Only the standard rules survive a move to the left.
		"a": "64 32 128 32 / 16 8 8 8 / 32 128 64 32 / 128 8 128 16",
	} {
		got, _, err := Hint(player.Options{Board: board, Standard: true})
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestHintNamesTheRules(t *testing.T) {
	for standard, want := range map[bool]string{false: "classic rules", true: "standard rules"} {
		_, meaning, err := Hint(player.Options{Board: SampleBoard, Standard: standard})
		assert.NoError(t, err)
		assert.Contains(t, meaning, want)
	}
}

func TestLargestTileThatPlayCanMakeIsPlaced(t *testing.T) {
	g, err := place([16]int{131072, 2}, 0, false)
	assert.NoError(t, err)
	assert.Equal(t, rules.Board{17, 1}, g.board)
}
