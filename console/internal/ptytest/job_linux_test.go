package ptytest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func interactiveShell(t *testing.T) *pty {
	p := newPty(t, 80, 24)
	cmd := exec.Command("sh", "-i")
	cmd.Env = []string{"PS1=ready>", "GAME=" + program}
	p.start(cmd)
	p.await("ready>")
	return p
}

// awaitState waits for a process to be stopped (T) or to have ended (Z).
func (p *pty) awaitState(pid int, state string) {
	p.t.Helper()
	p.until("state "+state, func() bool {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return strings.Contains(string(stat), ") "+state) || err != nil && state == "Z"
	})
}

// A job is a game that an interactive shell has started.
type job struct {
	*pty
	pid        int
	statusFile string
}

// typeJob types the game's command line, and then the end, which may be "&". An outer sh in the
// same job records the exit status. The interactive shell could still give the status of the stop.
func (p *pty) typeJob(args, end string) job {
	pidFile, statusFile := filepath.Join(p.t.TempDir(), "pid"), filepath.Join(p.t.TempDir(), "status")
	p.send(fmt.Sprintf(`sh -c 'sh -c "echo \$\$ >%s; exec $GAME %s"; echo $? >%s' %s`+"\n", pidFile, args, statusFile, end))
	return job{p, p.awaitNumber(pidFile), statusFile}
}

// awaitNumber waits for a file to hold a line, and returns the number in that.
func (p *pty) awaitNumber(path string) int {
	p.awaitSaved(path, "\n")
	text, err := os.ReadFile(path)
	require.NoError(p.t, err)
	number, err := strconv.Atoi(strings.TrimSpace(string(text)))
	require.NoError(p.t, err)
	return number
}

// startInBackground returns once the game has stopped, to wait for the terminal.
func (p *pty) startInBackground(args string) job {
	j := p.typeJob(args, "&")
	j.awaitState(j.pid, "T")
	return j
}

// startJob plays 2048 as the shell's foreground job, and returns once the moves w and a are saved.
func startJob(t *testing.T, path, redirection string) job {
	j := interactiveShell(t).typeJob("2048 --seed 1 --save "+path+redirection, "")
	j.awaitRawMode()
	j.send("wa")
	j.awaitSaved(path, "moves wa\n")
	return j
}

// suspend presses Ctrl-Z, types commands that end in a semicolon, and waits for the job to be stopped after them.
func (j job) suspend(commands string) {
	prompts := bytes.Count(j.output, []byte("ready>"))
	j.send(ctrlZ)
	j.until("a new prompt", func() bool { return bytes.Count(j.output, []byte("ready>")) > prompts })
	j.send(commands + "echo $((6*7))nd\n")
	j.await("42nd\nready>")
	j.awaitState(j.pid, "T")
}

// kill does what "kill %1" does in bash, but spares the outer sh. It returns the exit status, and what the game printed meanwhile.
func (j job) kill() (status int, printed string) {
	before := len(j.output)
	group, err := syscall.Getpgid(j.pid)
	require.NoError(j.t, err)
	require.NoError(j.t, syscall.Kill(j.pid, syscall.SIGTERM))
	require.NoError(j.t, syscall.Kill(-group, syscall.SIGCONT))
	status = j.awaitNumber(j.statusFile)
	for j.receive(0) {
	}
	return status, string(j.output[before:])
}

func TestBackgroundJobDoesNotKeepTheLineEditorsModes(t *testing.T) {
	p := interactiveShell(t)
	editing := p.before
	editing.Lflag &^= unix.ECHO
	require.NoError(t, unix.IoctlSetTermios(int(p.slave.Fd()), unix.TCSETS, &editing))
	j := p.startInBackground("slide --seed 1")
	require.NoError(t, unix.IoctlSetTermios(int(p.slave.Fd()), unix.TCSETS, &p.before))
	p.send("fg\n")
	p.await("step: 0")
	p.send("p")
	p.awaitState(j.pid, "Z")
	assert.Equal(t, p.before, p.termios())
}

func TestContinuedGameTakesTheTerminalAgain(t *testing.T) {
	p := play(t, "slide", "--seed", "1")
	p.await("Esc quit")
	raw := p.termios()
	require.NoError(t, p.cmd.Process.Signal(syscall.SIGSTOP))
	p.awaitState(p.cmd.Process.Pid, "T")
	p.scribble()
	require.NoError(t, unix.IoctlSetTermios(int(p.slave.Fd()), unix.TCSETS, &p.before))
	require.NoError(t, p.cmd.Process.Signal(syscall.SIGCONT))
	p.await("step: 0")
	assert.Equal(t, raw, p.termios())

	// This time it finds the terminal raw, which must not pass for its own modes.
	p.scribble()
	require.NoError(t, p.cmd.Process.Signal(syscall.SIGCONT))
	p.await("step: 0")
	p.send("p")
	p.wait()
	p.assertGivenBack()
}

func TestCtrlZ(t *testing.T) {
	p := interactiveShell(t)
	// The outer sh stands for "go run", a parent in the same job.
	p.send("sh -c '$GAME slide --seed 1; true'\n")
	p.await("step: 0")
	p.send("\x1a")
	p.await("ready>")
	assert.False(t, p.screen().cursorHidden)
	p.send("echo $((6*7))nd\n")
	p.await("42nd")
	p.send("fg\n")
	p.until("a redraw", func() bool { return p.screen().clears == 2 })
	assert.Contains(t, p.screen().scrollback, "42nd")
	p.send("w")
	p.await("step: 1")
	p.send("\x1b")
	p.await("ready>")
	p.send("exit\n")
	p.wait()
	p.assertGivenBack()
}

func TestJobThatGoesOnAfterItsNestedShellLeavesTheScreenAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	p := interactiveShell(t)
	// If the shell is slow to exit, the job stops again, and is then sent SIGHUP. Ignoring that makes both orders end alike.
	p.send(`trap "" HUP; PS1="${PS1}inner>" sh -i` + "\n")
	p.await("ready>inner>")
	j := p.typeJob("2048 --seed 1 --save "+path, "")
	j.awaitRawMode()
	j.send("wa")
	j.awaitSaved(path, "moves wa\n")
	j.suspend("")
	require.NoError(t, os.Remove(path))
	before := len(j.output)
	j.send("bg; exit; exit\n") // A shell with a stopped job only warns at the first exit.
	assert.Equal(t, 1, j.awaitNumber(j.statusFile))
	j.await("entering raw mode")
	assert.NotRegexp(t, "\x1b|score", string(j.output[before:]))
	assert.Equal(t, j.before, j.termios())
	assertHolds(t, path, "moves wa\n")
}

func TestSaveThatAStoppedJobHoldsSaysWhereToLook(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	j := startJob(t, path, "")
	j.suspend("$GAME 2048 --save " + path + "; ")
	assert.Contains(t, j.screen().String(), "look for it in another window, or type fg if Ctrl-Z stopped it")
	j.send("fg\n")
	j.awaitRawMode()
	j.send("s\x1b")
	assert.Zero(t, j.awaitNumber(j.statusFile))
	assertHolds(t, path, "moves was\n")
}

func TestCtrlZWithNoShellGoesOn(t *testing.T) {
	p := play(t, "slide", "--seed", "1")
	p.send("\x1a")
	p.until("a redraw", func() bool { return p.screen().clears == 2 })
	p.send("p")
	assert.Zero(t, p.wait())
	p.assertGivenBack()
}
