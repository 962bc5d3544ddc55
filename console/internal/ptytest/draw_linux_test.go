package ptytest

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console"
)

// playToRest is play, but also waits for the first frame's last byte.
func playToRest(t testing.TB, line string) *pty {
	p := play(t, strings.Fields(line)...)
	p.until("the first frame's end", func() bool { return ourFrameIsIn(p.output) })
	return p
}

func (p *pty) framesWritten() int { return strings.Count(string(p.output), "\x1b[H") }

func TestNewFrameCtrlLAndResizeMendTheScreen(t *testing.T) {
	for _, game := range []string{"slide", "slide --color", "2048", "2048 --color"} {
		for _, key := range []string{"w", "\x0c"} {
			clean, spoiled := playToRest(t, game+" --seed 1"), playToRest(t, game+" --seed 1")
			clean.exchange(key, ourFrameIsIn)
			want := clean.screen().String()
			require.Contains(t, want, "Esc quit")
			spoiled.scribble()
			spoiled.send(key)
			spoiled.await(want)

			// The window's size is as it was, as after a drag there and back.
			spoiled.scribble()
			require.NoError(t, spoiled.cmd.Process.Signal(syscall.SIGWINCH))
			spoiled.await(want)
		}
	}
}

func TestKeyThatChangesNothingWritesNothing(t *testing.T) {
	// On both boards, s is blocked.
	for _, line := range []string{"slide --seed 1", "2048 --color --board 0,0,0,0,0,0,0,0,0,0,0,0,2,4,8,16"} {
		p := playToRest(t, line)
		p.exchange("u", ourFrameIsIn) // This says "Nothing to undo."
		p.output = nil
		for _, key := range "sxuss" {
			p.send(string(key))
			p.until("the key to be read", func() bool { return !readable(p.slave, 0) })
		}
		p.send("\x1b[27u")
		require.Zero(t, p.wait())
		assert.Equal(t, 1, p.framesWritten(), "only the last frame, which lists no keys")
	}
}

func TestKeysThatWaitGetOneFrame(t *testing.T) {
	p := newPty(t, 80, 24)
	c, err := console.Open(p.slave, p.slave)
	require.NoError(t, err)
	defer c.Close()
	// draw answers the first keys of those that it sends.
	draw := func(keys string, count int) {
		p.send(keys)
		for range count {
			key, err := c.Getch()
			require.NoError(t, err)
			require.NoError(t, c.Draw(fmt.Sprintf("key %c\n", key)))
		}
	}
	draw("abc", 3)
	p.await("key c")

	draw("de\x1b[15~", 2) // What still waits is no key, so Getch must draw before it blocks.
	got := make(chan console.Key)
	go func() {
		key, _ := c.Getch()
		got <- key
	}()
	p.await("key e")
	p.send("f")
	require.Equal(t, console.Key('f'), <-got)

	draw("ghi", 2)
	require.NoError(t, c.Close())
	p.await("key h")
	assert.Equal(t, 1+3, p.framesWritten(), "the clearing, and the frames for c, e and h")
}

func TestWindowIsMeasuredBeforeEachFrame(t *testing.T) {
	// This terminal does not control the process, so no signal tells of a resize.
	p := newPty(t, 80, 24)
	c, err := console.Open(p.slave, p.slave)
	require.NoError(t, err)
	defer c.Close()
	for _, rows := range []int{24, 12} {
		p.resize(80, rows)
		require.NoError(t, c.DrawFitted(func(w console.Window) string { return fmt.Sprintln("rows", w.Rows) }))
		p.await(fmt.Sprint("rows ", rows))
	}
}

func TestCtrlLBeforeTheFirstFrameClearsNothing(t *testing.T) {
	p := newPty(t, 80, 24)
	c, err := console.Open(p.slave, p.slave)
	require.NoError(t, err)
	p.send("\x0c")
	p.until("the key", func() bool { return readable(p.slave, 0) })
	_, err = c.GetchBefore(time.Now())
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
	require.NoError(t, c.Close())
	p.scribble() // This marks the end of the output.
	assert.Equal(t, 1, p.screen().clears)
}
