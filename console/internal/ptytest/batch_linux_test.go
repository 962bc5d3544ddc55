package ptytest

// While keys are waiting, frames are put off. These tests show that none is late or cut for that.

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

const (
	wonByWAW = "1,2,3,4,5,6,0,8,9,10,7,11,13,14,15,12"
	won      = "游戏胜利"
)

// pipe returns the ends of a pipe, which stay open until the test is over.
func pipe(t *testing.T) (from, to *os.File) {
	from, to, err := os.Pipe()
	require.NoError(t, err)
	t.Cleanup(func() {
		from.Close()
		to.Close()
	})
	return from, to
}

func TestNoFrameWaitsForAHungDisk(t *testing.T) {
	// In each case one more byte follows the last move, so that its frame is put off.
	for name, test := range map[string]struct {
		pipedKeys, pipedFrames bool
		lastKeys, frame        string
	}{
		"a bot's win":              {true, true, "w\n", won},
		"piped keys on a terminal": {true, false, "w\n", won},
		"a win at a keyboard":      {false, false, "w\n", won},
		"Ctrl-Z with piped frames": {false, true, "d" + ctrlZ, "step: 3"},
		"Ctrl-Z on a terminal":     {false, false, "d" + ctrlZ, "step: 3"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, path := newPty(t, 80, 24), filepath.Join(t.TempDir(), "game")
			keysIn, keys := pipe(t)
			frames, framesOut := pipe(t)
			script := `exec "$@"`
			if test.pipedKeys {
				script += " <&3"
			} else {
				keys = p.master
			}
			if test.pipedFrames {
				script += " >&4"
			}
			cmd := exec.Command("sh", "-c", script, "sh", program, "slide", "--board", wonByWAW, "--save", path)
			cmd.ExtraFiles = []*os.File{keysIn, framesOut}
			p.start(cmd)
			if !test.pipedKeys {
				p.awaitRawMode()
			}
			fmt.Fprint(keys, "wa")
			p.awaitSaved(path, "moves wa\n")
			p.lease(path)
			fmt.Fprint(keys, test.lastKeys)

			// The game says this after a second of waiting. The frame must have come before.
			p.await(stillWriting)
			if test.pipedFrames {
				assert.Contains(t, take(t, frames), test.frame)
			} else {
				before, _, _ := strings.Cut(string(p.output), stillWriting)
				assert.Contains(t, before[:strings.LastIndex(before, "\x1b[H")], test.frame, "the frames before the one with the message")
			}
		})
	}
}

// take returns what a pipe holds now.
func take(t *testing.T, from *os.File) string {
	size, err := unix.IoctlGetUint32(int(from.Fd()), unix.TIOCINQ)
	require.NoError(t, err)
	text := make([]byte, size)
	_, err = io.ReadFull(from, text)
	require.NoError(t, err)
	return string(text)
}

func TestKilledGameLeavesWholeFramesInAPipeThatNobodyReads(t *testing.T) {
	t.Parallel()
	// A file gives all its keys at once. Their frames are far more than a pipe holds.
	keys := filepath.Join(t.TempDir(), "keys")
	require.NoError(t, os.WriteFile(keys, []byte(strings.Repeat("ad", 15_000)), 0o600))
	frames, out := pipe(t)
	cmd := shell(`exec $GAME 2048 --seed 1 <` + keys + ` >&3`)
	cmd.ExtraFiles = []*os.File{out}
	p := newPty(t, 80, 24)
	p.start(cmd)
	p.until("a full pipe", func() bool { return !writable(out) })
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	assert.Equal(t, 143, p.wait())

	all := strings.Split(take(t, frames), "\f")[1:]
	require.NotEmpty(t, all)
	assert.Regexp(t, `^(( *\d+ ){4}\n){4}$`, all[len(all)-1])
}
