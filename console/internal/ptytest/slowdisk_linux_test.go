package ptytest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

const (
	ctrlC, ctrlZ, escKey = "\x03", "\x1a", "\x1b[27u"

	stillWriting = "The save is still being written. Ctrl-C gives up"
	gaveUp       = "may lack your last moves"
)

// A hungGame has saved the move w, and cannot write the move a until mend is called.
type hungGame struct {
	*pty
	path string
	mend func()
}

// These shell scripts start the game.
const (
	directly    = `exec "$@"`
	intoAFile   = `exec "$@" >/dev/null`
	asShellsJob = `set -m; "$@"; exit` // Only there can Ctrl-Z really stop it.
)

// hang plays 2048, and then hangs its save.
func hang(t *testing.T, script string) hungGame {
	t.Parallel()
	p, path := newPty(t, 80, 24), filepath.Join(t.TempDir(), "game")
	p.start(exec.Command("sh", "-c", script, "sh", program, "2048", "--seed", "1", "--save", path))
	p.awaitRawMode()
	p.send("w")
	p.awaitSaved(path, "moves w\n")
	mend := p.lease(path)
	p.send("a")
	return hungGame{p, path, mend}
}

// lease makes whoever opens the file wait until mend is called, as on a network mount that has dropped.
func (p *pty) lease(path string) (mend func()) {
	held, err := os.Open(path)
	require.NoError(p.t, err)
	p.t.Cleanup(func() { held.Close() })
	setLease := func(kind int) error {
		_, err := unix.FcntlInt(held.Fd(), unix.F_SETLEASE, kind)
		return err
	}
	p.until("the file to be open only here", func() bool { err = setLease(unix.F_WRLCK); return err != unix.EAGAIN })
	if err != nil {
		p.t.Skip("this test needs file leases:", err)
	}
	return func() { require.NoError(p.t, setLease(unix.F_UNLCK)) }
}

func TestCtrlCGivesUpOnAHungDisk(t *testing.T) {
	for name, test := range map[string]struct{ key, script string }{
		"Esc": {escKey, directly}, "Ctrl-Z": {ctrlZ, asShellsJob}, "Ctrl-C": {ctrlC, directly}, "piped frames": {escKey, intoAFile},
	} {
		t.Run(name, func(t *testing.T) {
			g := hang(t, test.script)
			g.send(test.key)
			g.await(stillWriting)
			g.send("w" + ctrlZ + "\x1b" + ctrlC)
			assert.Equal(t, 1, g.wait())
			assert.Contains(t, string(g.output), gaveUp)
			g.assertGivenBack()
			g.awaitSaved(g.namedCopy(), "moves wa\n")
			assert.FileExists(t, lockOf(g.path), "removing it would need the disk")
			g.mend()
			g.awaitSaved(g.path, "moves w\n")
			printed(t, "2048", "--save", g.path)
		})
	}
}

func TestHungDiskIsShownDuringPlayUntilItIsBack(t *testing.T) {
	g := hang(t, directly)
	g.await("Not saved: the disk does not answer")
	g.mend()
	g.until("the warning to go", func() bool { return !strings.Contains(g.screen().String(), "Not saved") })
	g.awaitSaved(g.path, "moves wa\n")
}

func TestClosedWindowKeepsEveryMoveOnAHungDisk(t *testing.T) {
	g := hang(t, directly)
	g.send("s" + escKey)
	g.await(stillWriting)
	require.NoError(t, g.cmd.Process.Signal(syscall.SIGHUP))
	assert.Equal(t, 129, g.wait())
	g.assertGivenBack()
	g.awaitSaved(g.namedCopy(), "moves was\n")
}

func TestWhoeverWaitsForAHungDiskLosesNothing(t *testing.T) {
	for name, test := range map[string]struct {
		keys   string
		signal syscall.Signal
		status int
	}{
		"Esc":               {keys: escKey},
		"a hasty Ctrl-C":    {keys: escKey + ctrlC, status: diedOfInterrupt},
		"one after Ctrl-Z":  {keys: ctrlZ + ctrlC, status: diedOfInterrupt},
		"a closed window":   {keys: escKey, signal: syscall.SIGHUP, status: 129},
		"kill after Ctrl-Z": {keys: ctrlZ, signal: syscall.SIGTERM, status: 143},
	} {
		t.Run(name, func(t *testing.T) {
			g := hang(t, directly)
			g.send(test.keys)
			g.await(stillWriting)
			require.NoError(t, g.cmd.Process.Signal(test.signal)) // Signal 0 does nothing.
			g.scribble()
			g.resize(81, 24)
			g.await(stillWriting) // So it has gone on waiting.
			g.mend()
			assert.Equal(t, test.status, g.wait())
			g.awaitSaved(g.path, "moves wa\n")
			assert.NotContains(t, g.screen().String(), stillWriting)
			g.assertGivenBack()
		})
	}
}

func TestSlowWriteThatSucceedsMakesNoCopyEvenForAWhile(t *testing.T) {
	g := hang(t, directly)
	longAgo := time.Unix(1e9, 0)
	require.NoError(t, os.Chtimes(g.temporary, longAgo, longAgo)) // A file that comes and goes would change this.
	g.send(escKey)
	g.await(stillWriting)
	g.mend()
	assert.Zero(t, g.wait())
	g.awaitSaved(g.path, "moves wa\n")
	folder, err := os.Stat(g.temporary)
	require.NoError(t, err)
	assert.Equal(t, longAgo, folder.ModTime())
}

func TestWriteThatFailsAtCtrlZIsShownBeforeTheJobStops(t *testing.T) {
	for name, redirection := range map[string]string{"a terminal": "", "piped frames": ">/dev/null"} {
		t.Run(name, func(t *testing.T) {
			g := hang(t, `set -m; "$@" `+redirection+`; echo paused; read line; fg`)
			g.send(ctrlZ)
			g.await(stillWriting)
			dir := filepath.Dir(g.path)
			require.NoError(t, os.Rename(dir, dir+"-moved"))
			g.mend()
			g.await("paused")
			assert.Contains(t, g.screen().String(), "Not saved: the folder")

			require.NoError(t, os.Rename(dir+"-moved", dir))
			g.send("\n")
			g.awaitRawMode()
			g.send(escKey)
			assert.Zero(t, g.wait())
			g.awaitSaved(g.path, "moves wa\n")
		})
	}
}

func TestGameGoesOnAfterALongWaitAtCtrlZ(t *testing.T) {
	g := hang(t, `set -m; "$@"; echo paused; read line; fg`)
	g.send(ctrlZ + "s\x1b")
	g.await(stillWriting)
	g.mend()
	g.await("paused")
	assert.NotContains(t, string(g.output), stillWriting+".\n", "it is a status line, and not on stderr too")
	assert.NotContains(t, g.screen().String(), stillWriting)
	g.awaitSaved(g.path, "moves wa\n")
	g.send("\n")
	g.awaitRawMode()
	g.send("d" + escKey)
	assert.Zero(t, g.wait())
	g.awaitSaved(g.path, "moves wad\n") // The keys that were typed in the wait are dropped.
}

// A lease can be interrupted, so the tests above cannot show that a signal goes unheard while the
// main thread is stuck on a disk. This one shows that the main thread never gets that far.
func TestMainThreadWritesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	p := play(t, "2048", "--seed", "1", "--save", path)
	moves := ""
	for _, key := range "wasd" {
		moves += string(key)
		p.send(string(key))
		p.awaitSaved(path, "moves "+moves+"\n")
	}
	counts, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/io", p.cmd.Process.Pid))
	if err != nil {
		t.Skip("this test needs the kernel's count of each thread's writes:", err)
	}
	assert.Contains(t, string(counts), "syscw: 0\n")
}
