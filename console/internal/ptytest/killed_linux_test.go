package ptytest

// These tests kill a job that has left the terminal to the shell.

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

const (
	terminated = 128 + int(syscall.SIGTERM)

	othersContents = "another program's"
)

// afterCtrlZ has what may be typed between Ctrl-Z and the kill.
var afterCtrlZ = map[string]string{"stopped": "", "after bg": "bg; ", "tostop": "stty tostop; "}

// saveWithAnEarlierCopy returns the path of a new save that has a rescued copy beside it.
func saveWithAnEarlierCopy(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "game")
	require.NoError(t, os.WriteFile(path+".rescued-1", []byte("games"), 0o600))
	return path
}

func lockOf(path string) string { return filepath.Join(filepath.Dir(path), ".game.tilegames-lock") }

func assertHolds(t *testing.T, path, text string) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Contains(t, string(data), text)
}

func TestBackgroundJobCanBeKilled(t *testing.T) {
	path, frames := saveWithAnEarlierCopy(t), filepath.Join(t.TempDir(), "frames")
	for _, redirection := range []string{"", " >" + frames} {
		j := interactiveShell(t).startInBackground("slide --save " + path + redirection)
		status, _ := j.kill()
		assert.Equal(t, terminated, status)
		assert.NotRegexp(t, "step|rescued", string(j.output))
		assert.NoFileExists(t, lockOf(path))
	}
	drawn, err := os.ReadFile(frames)
	require.NoError(t, err)
	assert.Empty(t, drawn)
}

func TestKilledJobThatCanSavePrintsNothing(t *testing.T) {
	for save, change := range map[string]func(path string) error{"left alone": func(string) error { return nil }, "deleted": os.Remove} {
		for name, meanwhile := range afterCtrlZ {
			t.Run(save+"/"+name, func(t *testing.T) {
				path := saveWithAnEarlierCopy(t)
				j := startJob(t, path, "")
				j.suspend(meanwhile)
				require.NoError(t, change(path))
				status, printed := j.kill()
				assert.Equal(t, terminated, status)
				assert.Empty(t, printed)
				assertHolds(t, path, "moves wa\n")
				assert.NoFileExists(t, lockOf(path))
			})
		}
	}
}

func TestKilledJobRescuesItsGamesFromAReplacedSave(t *testing.T) {
	for name, meanwhile := range afterCtrlZ {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "game")
			j := startJob(t, path, "")
			j.suspend(meanwhile)
			require.NoError(t, os.WriteFile(path, []byte(othersContents), 0o600))
			shellsModes := j.termios()
			status, printed := j.kill()
			assert.Equal(t, 1, status)
			assert.Contains(t, printed, "another program has changed the file")
			assert.NotContains(t, printed, "\x1b", "the shell's screen is left alone")
			require.Equal(t, path+".rescued-1", j.namedCopy())
			assertHolds(t, path+".rescued-1", "moves wa\n")
			assertHolds(t, path, othersContents)
			assert.Equal(t, shellsModes, j.termios())
			shellsModes.Lflag &^= unix.TOSTOP
			assert.Equal(t, j.before, shellsModes)
		})
	}
}

// startUnsavedJob is startJob with a third move, s, that cannot be written. It has then pressed Ctrl-Z.
func startUnsavedJob(t *testing.T, redirection, meanwhile string) (j job, path string) {
	path = filepath.Join(t.TempDir(), "game")
	j = startJob(t, path, redirection)
	require.NoError(t, os.WriteFile(path, []byte(othersContents), 0o600))
	j.send("s")
	j.suspend(meanwhile)
	return j, path
}

func TestKilledJobKeepsTheMovesThatWereNotSaved(t *testing.T) {
	for name, meanwhile := range afterCtrlZ {
		t.Run(name, func(t *testing.T) {
			j, path := startUnsavedJob(t, "", meanwhile)
			status, _ := j.kill()
			assert.Equal(t, 1, status)
			require.Equal(t, path+".rescued-1", j.namedCopy())
			assertHolds(t, path+".rescued-1", "moves was\n")
		})
	}
}

func TestKilledJobTriesAFailedWriteAgain(t *testing.T) {
	j, path := startUnsavedJob(t, "", "")
	require.NoError(t, os.Remove(path))
	status, printed := j.kill()
	assert.Equal(t, terminated, status)
	assert.Empty(t, printed)
	assertHolds(t, path, "moves was\n")
}

func TestKilledJobOnAHungDiskPrintsOnlyItsCopy(t *testing.T) {
	for name, redirection := range map[string]string{"a terminal": "", "piped frames": " >/dev/null"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j, path := startUnsavedJob(t, redirection, "stty tostop; ")
			j.lease(path)
			shellsModes := j.termios()
			status, printed := j.kill()
			assert.Equal(t, terminated, status)
			assert.Regexp(t, "^Games that could not be saved[^\x1b]*$", printed)
			assertHolds(t, j.namedCopy(), "moves was\n")
			assert.Equal(t, shellsModes, j.termios())
		})
	}
}

// When its shell has gone, the system sends a stopped job SIGHUP, and the terminal no longer says whose it is.
func TestJobThatOutlivesItsShellLeavesTheTerminalAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	j := startJob(t, path, "")
	j.suspend("stty tostop; ")
	require.NoError(t, os.Remove(path))
	modes, output := j.termios(), string(j.output)
	require.NoError(t, j.cmd.Process.Kill())
	j.awaitState(j.pid, "Z")
	j.wait()
	assert.Equal(t, output, string(j.output))
	assert.Equal(t, modes, j.termios())
	assertHolds(t, path, "moves wa\n")
}
