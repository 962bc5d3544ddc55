package slide15

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tilegames/console/player"
)

func TestTilesAtHomeStandOut(t *testing.T) {
	// One move from the swapped win: all are home but 14, 15 included.
	heading, tiles := game{board: board{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 0, 14}, steps: 9}.tiles()
	assert.Equal(t, "step: 9 ", heading)
	// By WCAG 2, white on #008700 has a contrast of 4.7, and black on #ffd7af 15.6.
	assert.Equal(t, player.Tile{Label: "1", Ink: 231, Paper: 28}, tiles[0])
	assert.Equal(t, player.Tile{Label: "15", Ink: 231, Paper: 28}, tiles[13])
	assert.Equal(t, player.Tile{Label: "14", Ink: 16, Paper: 223}, tiles[15])
	assert.Zero(t, tiles[14])
	heading, _ = game{board: solved(), steps: 9}.tiles()
	assert.Equal(t, "step: 9  游戏胜利", heading)
}

func TestStatusNamesTheSwappedEnding(t *testing.T) {
	swapped := player.Status{Message: "This deal can only end 13 15 14."}
	assert.Zero(t, start(t, player.Options{Board: "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"}).status())
	assert.Equal(t, swapped, start(t, player.Options{Board: "1 2 3 4 5 6 7 8 9 10 11 12 13 15 0 14"}).status())
	assert.Equal(t, swapped, after(deal(3, false), "wasd").status(), "the original ends seed 3 so")
	assert.Zero(t, deal(3, true).status())
	assert.Equal(t, player.Status{Finished: true, Message: "You win!"}, game{board: solved().swapLastTwo()}.status())
}
