package ptytest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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

// startInBackground returns once the game has stopped, to wait for the terminal.
func (p *pty) startInBackground() (pid int) {
	p.send("$GAME slide --seed 1 & echo job $!.\n")
	job := regexp.MustCompile(`job (\d+)\.`)
	p.until("the job", func() bool { return job.Match(p.output) })
	fmt.Sscan(string(job.FindSubmatch(p.output)[1]), &pid)
	p.awaitState(pid, "T")
	return pid
}

func TestBackgroundJobDoesNotKeepTheLineEditorsModes(t *testing.T) {
	p := interactiveShell(t)
	editing := p.before
	editing.Lflag &^= unix.ECHO
	require.NoError(t, unix.IoctlSetTermios(int(p.slave.Fd()), unix.TCSETS, &editing))
	pid := p.startInBackground()
	require.NoError(t, unix.IoctlSetTermios(int(p.slave.Fd()), unix.TCSETS, &p.before))
	p.send("fg\n")
	p.await("step: 0")
	p.send("p")
	p.awaitState(pid, "Z")
	assert.Equal(t, p.before, p.termios())
}

func TestBackgroundJobCanBeKilled(t *testing.T) {
	p := interactiveShell(t)
	p.killJob(p.startInBackground())
	assert.NotContains(t, p.screen().String(), "step")
}

// startJob plays 2048 with a save, as the shell's foreground job.
func (p *pty) startJob(path string) (pid int) {
	pidFile := filepath.Join(p.t.TempDir(), "pid")
	p.send("sh -c 'echo $$ >" + pidFile + "; exec $GAME 2048 --seed 1 --save " + path + "'\n")
	p.await("Esc quit")
	text, err := os.ReadFile(pidFile)
	require.NoError(p.t, err)
	pid, err = strconv.Atoi(strings.TrimSpace(string(text)))
	require.NoError(p.t, err)
	return pid
}

// suspendJob presses Ctrl-Z, types commands that end in a semicolon, and waits for the job to be stopped after them.
func (p *pty) suspendJob(pid int, commands string) {
	p.send(ctrlZ)
	p.await("ready>")
	p.send(commands + "echo $((6*7))nd\n")
	p.await("42nd")
	p.awaitState(pid, "T")
}

// killJob does what "kill %1" does in bash, and returns once the job has ended and all its output is in.
func (p *pty) killJob(pid int) {
	require.NoError(p.t, syscall.Kill(pid, syscall.SIGTERM))
	syscall.Kill(pid, syscall.SIGCONT)
	p.awaitState(pid, "Z")
	for p.receive(0) {
	}
}

func TestKilledJobKeepsTheMovesThatWereNotSaved(t *testing.T) {
	for name, meanwhile := range map[string]string{"stopped": "", "after bg": "bg; ", "tostop": "stty tostop; "} {
		t.Run(name, func(t *testing.T) {
			p, path := interactiveShell(t), filepath.Join(t.TempDir(), "game")
			pid := p.startJob(path)
			require.NoError(t, os.WriteFile(path, []byte("another program's"), 0o600))
			p.send("wa")
			p.suspendJob(pid, meanwhile)
			shellsModes := p.termios()
			p.killJob(pid)
			copies, _ := filepath.Glob(p.temporary + "/*")
			require.Len(t, copies, 1)
			p.awaitSaved(copies[0], "moves wa\n")
			assert.Contains(t, string(p.output), copies[0])
			assert.Equal(t, 1, p.screen().clears, "the shell's screen is left alone")
			assert.Equal(t, shellsModes, p.termios())
			shellsModes.Lflag &^= unix.TOSTOP
			assert.Equal(t, p.before, shellsModes)
		})
	}
}

// saveWithAnEarlierCopy returns the path of a new save that has a rescued copy beside it.
func saveWithAnEarlierCopy(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "game")
	require.NoError(t, os.WriteFile(path+".rescued-1", []byte("games"), 0o600))
	return path
}

func TestKilledJobThatWroteNoCopyPrintsNothing(t *testing.T) {
	for name, meanwhile := range map[string]string{"stopped": "", "after bg": "bg; "} {
		t.Run(name, func(t *testing.T) {
			p, path := interactiveShell(t), saveWithAnEarlierCopy(t)
			pid := p.startJob(path)
			p.send("wa")
			p.suspendJob(pid, meanwhile)
			p.await("42nd\nready>")
			before := string(p.output)
			p.killJob(pid)
			assert.Empty(t, strings.TrimPrefix(string(p.output), before))
			p.awaitSaved(path, "moves wa\n")
		})
	}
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

func TestCtrlZWithNoShellGoesOn(t *testing.T) {
	p := play(t, "slide", "--seed", "1")
	p.send("\x1a")
	p.until("a redraw", func() bool { return p.screen().clears == 2 })
	p.send("p")
	assert.Zero(t, p.wait())
	p.assertGivenBack()
}
