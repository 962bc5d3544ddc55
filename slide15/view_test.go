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
}

func TestStatusNamesTheSwappedEnding(t *testing.T) {
	assert.Zero(t, after(game{board: solved()}, "d").status())
	assert.Equal(t, player.Status{Message: "This deal can only end 13 15 14."}, after(game{board: solved().swapLastTwo()}, "d").status())
	assert.Equal(t, player.Status{Finished: true, Message: "You win!"}, game{board: solved().swapLastTwo()}.status())
}
