package player_test

import (
	"errors"
	"io"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console"
	"tilegames/console/player"
	"tilegames/g2048"
	"tilegames/slide15"
)

// stuck is one move to the left from game over, whichever tile then comes.
const stuck = "0,8,16,32/16,32,64,128/8,16,32,64/16,32,64,128"

// doomed leaves even the solver only a few moves.
const doomed = "0,8,16,32/16,32,64,128/8,16,32,64/1024,32,64,128"

// A command is a real game and its options, played between two pipes.
type command struct {
	play func(player.Options) error
	player.Options
}

var (
	slide = command{play: slide15.Play}
	tiles = command{play: g2048.Play}
)

func (c command) seed(n uint32) command      { c.Seed = &n; return c }
func (c command) board(cells string) command { c.Board = cells; return c }
func (c command) save(path string) command   { c.Save = path; return c }
func (c command) standard() command          { c.Standard = true; return c }

func (c command) run(keys string) (string, error) {
	var out strings.Builder
	c.In, c.Out = strings.NewReader(keys), &out
	err := c.play(c.Options)
	return out.String(), err
}

func (c command) frames(t *testing.T, keys string) []string {
	t.Helper()
	out, err := c.run(keys)
	require.NoError(t, err)
	return strings.Split(out, "\f")[1:]
}

func (c command) last(t *testing.T, keys string) string {
	t.Helper()
	all := c.frames(t, keys)
	return all[len(all)-1]
}

func TestSpellingsOfMoves(t *testing.T) {
	for _, game := range []command{slide.seed(1), tiles.seed(1)} {
		for _, keys := range []string{"\x1b[A\x1bOD\x1b[B\x1bOCP", "KHjlp"} {
			assert.Equal(t, game.frames(t, "wasdp"), game.frames(t, keys), "%q", keys)
		}
	}
}

func TestEachStartIsANewGame(t *testing.T) {
	deals := map[string]bool{}
	for range 5 {
		deals[slide.last(t, "")] = true
	}
	assert.Greater(t, len(deals), 3)
}

func TestUndoAndRedo(t *testing.T) {
	for _, game := range []command{slide.seed(1), tiles.seed(1), tiles.seed(1).standard()} {
		for keys, same := range map[string]string{
			"wasuuu": "", "uuwas": "was", "wasuurrrr": "was", "wasuuas": "was", "wasuusr": "ws",
			"wax\nu": "w", "wasnu": "was", "wanwuurr": "wanw", "w?cagx": "wa",
			"nuar": "n", "wunur": "w", "wnwuunur": "wn", "wn[a]": "wna",
		} {
			assert.Equal(t, game.last(t, same), game.last(t, keys), "%q", keys)
		}
	}
	assert.Equal(t, tiles.seed(1).last(t, "wa"), tiles.seed(1).last(t, "wpua"))
	assert.Len(t, tiles.frames(t, "urc?wun"), 8, "every key draws")
	assert.Len(t, slide.seed(1).frames(t, "urc?wun"), 4, "only changes draw")
}

func TestGameOverScreen(t *testing.T) {
	game := tiles.seed(1).board(stuck)
	assert.Len(t, game.frames(t, "axxx"), 2, "one more key ends it")
	assert.Len(t, game.frames(t, "aauu"), 2, "a move too")
	assert.Equal(t, game.last(t, ""), game.last(t, "au"))
	assert.Len(t, tiles.board(game.last(t, "a")).frames(t, "xxx"), 1, "a pasted frame is over too")
	assert.Contains(t, slide.board("1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,_").last(t, ""), "游戏胜利")
}

func TestAutoplayFinishesAtTheEndOfInput(t *testing.T) {
	assert.Contains(t, slide.seed(3).last(t, "g"), "游戏胜利")
	game := slide.seed(3).standard()
	game.Auto = true
	assert.Contains(t, game.last(t, "\x03"), "13\t14\t15\t\t\n游戏胜利\n", "no key is read")
}

func TestLineEndDoesNotStopAutoplay(t *testing.T) {
	for _, game := range []command{slide.seed(1), tiles.seed(1).board(doomed)} {
		for _, keys := range []string{"g\n", "g\r\n\n"} {
			assert.Equal(t, game.frames(t, "g"), game.frames(t, keys), "%q", keys)
		}
		assert.Equal(t, game.last(t, ""), game.last(t, "g\nx"), "a key after it does")
	}
}

func TestFailedReadIsReported(t *testing.T) {
	boom := errors.New("boom")
	assert.ErrorIs(t, slide15.Play(player.Options{In: iotest.ErrReader(boom), Out: io.Discard}), boom)
}

// A smallDisk takes so many bytes, and no more.
type smallDisk struct{ room int }

var errFull = errors.New("the disk is full")

func (d *smallDisk) Write(text []byte) (int, error) {
	if len(text) > d.room {
		return d.room, errFull
	}
	d.room -= len(text)
	return len(text), nil
}

func TestCtrlCHidesNoFailedWrite(t *testing.T) {
	for room, want := range map[int]error{100: errFull, 10_000: console.Interrupt{Signal: syscall.SIGINT}} {
		game := slide.seed(1)
		game.In, game.Out = strings.NewReader("adadadad\x03ad"), &smallDisk{room}
		assert.ErrorIs(t, game.play(game.Options), want)
	}
}
