package save

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func open(t *testing.T, path string) *File {
	f, _, err := Open(path)
	require.NoError(t, err)
	return f
}

func assertHoldsSample(t *testing.T, path string) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, sampleText, string(data))
}

func TestLastUpdateWinsAndNothingElseIsLeft(t *testing.T) {
	dir := t.TempDir()
	f := open(t, filepath.Join(dir, "game"))
	for n := range len(sample) + 1 {
		f.Update(sample[:n])
	}
	require.NoError(t, f.Close())
	assertHoldsSample(t, filepath.Join(dir, "game"))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestSecondGameIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	first := open(t, path)
	_, _, err := Open(path)
	assert.ErrorIs(t, err, errInUse)
	require.NoError(t, first.Close())
	assert.NoError(t, open(t, path).Close())
}

func TestLinkAndModeSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges, and there are no modes")
	}
	dir := t.TempDir()
	path, link := filepath.Join(dir, "game"), filepath.Join(dir, "link")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Symlink("game", link))
	f := open(t, link)
	_, _, err := Open(path)
	assert.ErrorIs(t, err, errInUse)
	f.Update(sample)
	require.NoError(t, f.Close())

	assertHoldsSample(t, path)
	assert.Equal(t, os.FileMode(0o600), modeOf(t, path))
}

func TestFileTooLargeToOpenIsNotWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	f := open(t, path)
	f.Update(sample)
	require.NoError(t, f.Flush())
	f.Update(body(make([]byte, MaxBytes)))
	assert.ErrorIs(t, f.Close(), ErrFull)
	assert.NoFileExists(t, path+".rescued-1")
	assertHoldsSample(t, path)
}

func TestOpenRefusals(t *testing.T) {
	dir := t.TempDir()
	huge := filepath.Join(dir, "huge")
	require.NoError(t, os.WriteFile(huge, nil, 0o600))
	require.NoError(t, os.Truncate(huge, MaxBytes+1))
	for path, want := range map[string]string{
		dir:                                  "not a regular file",
		huge:                                 "the limit is 32 MiB",
		filepath.Join(dir, "no\x1b", "game"): "cannot be written",
	} {
		_, _, err := Open(path)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "\x1b")
	}
}

// failing makes the next renames fail, so many times.
func failing(f *File, times int) {
	f.rename = func(from, to string) error {
		if times == 0 {
			return os.Rename(from, to)
		}
		times--
		return fs.ErrPermission
	}
}

func TestFailedWriteLeavesNoTemporaryFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	require.NoError(t, os.WriteFile(path, []byte(otherText), 0o600))
	f := open(t, path)
	failing(f, 2)
	f.Update(sample)
	require.Error(t, f.Flush())
	f.Unlock()
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, entries, 1, "only the save")
}

func TestRenameThatIsCutOffAfterDeletingTheFileIsFinishedAtTheNextStart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	require.NoError(t, os.WriteFile(path, []byte(otherText), 0o600))
	f := open(t, path)
	f.rename = func(_, to string) error { return errors.Join(os.Remove(to), errors.New("the link is down")) }
	f.Update(sample)
	require.Error(t, f.Flush())
	f.Unlock()
	require.NoFileExists(t, path)

	_, err := f.load()
	assert.ErrorContains(t, err, "cannot be put in its place", "and not while the link is down")

	next, contents, err := Open(path)
	require.NoError(t, err)
	defer next.Close()
	assert.Equal(t, &Contents{Format, []byte(sample)}, contents)
	assertHoldsSample(t, path)
}

func TestWriteAfterARenameThatWasCutOffKeepsTheOnlyWholeSave(t *testing.T) {
	defer func() { openFile = os.OpenFile }()
	for _, renamesWork := range []bool{true, false} {
		path := filepath.Join(t.TempDir(), "game")
		require.NoError(t, os.WriteFile(path, []byte(otherText), 0o600))
		f := open(t, path)
		f.rename = func(_, to string) error { return errors.Join(os.Remove(to), errors.New("the link is down")) }
		f.Update(sample)
		f.writer.Wait()
		require.NoFileExists(t, path)

		if renamesWork {
			f.rename = os.Rename
		}
		openFile = func(path string, flag int, mode fs.FileMode) (*os.File, error) {
			if flag&os.O_CREATE != 0 {
				return nil, errors.New("the link is down again")
			}
			return os.OpenFile(path, flag, mode)
		}
		f.Update(other)
		require.Error(t, f.Flush())
		f.Unlock()

		openFile = os.OpenFile
		open(t, path).Unlock()
		assertHoldsSample(t, path)
	}
}

func TestTemporaryFileIsTakenOnlyIfItIsWholeAndThereIsNoSave(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile(".game.tilegames-tmp", []byte(sampleText[:len(sampleText)-3]), 0o600))
	open(t, "game").Unlock()
	assert.NoFileExists(t, "game")

	require.NoError(t, os.WriteFile(".game.tilegames-tmp", []byte(otherText), 0o600))
	require.NoError(t, os.WriteFile("game", []byte(sampleText), 0o600))
	open(t, "game").Unlock()
	assertHoldsSample(t, "game")
}

func TestTemporaryFileThatCannotBeReadIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile(".game.tilegames-tmp", []byte(sampleText), 0o600))
	defer func() { openFile = os.OpenFile }()
	openFile = func(path string, flag int, mode fs.FileMode) (*os.File, error) {
		if path == ".game.tilegames-tmp" {
			return nil, errors.New("the link is down")
		}
		return os.OpenFile(path, flag, mode)
	}
	_, _, err := Open("game")
	assert.EqualError(t, err, `save "game": it is missing, and ".game.tilegames-tmp" cannot be put in its place: the link is down`)
	assertHoldsSample(t, ".game.tilegames-tmp")
}

func TestFileThatIsDeletedAfterTheLastWriteComesBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	f := open(t, path)
	f.Update(sample)
	require.NoError(t, f.Flush())
	require.NoError(t, os.Remove(path))
	require.NoError(t, f.Close())
	assertHoldsSample(t, path)
}

func TestRenameThatFailsButTakesEffectIsNoOtherProgram(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	f := open(t, path)
	f.rename = func(from, to string) error {
		f.rename = os.Rename
		return errors.Join(os.Rename(from, to), fs.ErrNotExist)
	}
	f.Update(other)
	require.NoError(t, f.Flush())
	f.Update(sample)
	require.NoError(t, f.Close())
	assertHoldsSample(t, path)
}

func TestFailedWriteGetsASecondTry(t *testing.T) {
	for _, finish := range []func(*File) error{(*File).Flush, (*File).Close} {
		path := filepath.Join(t.TempDir(), "game")
		f := open(t, path)
		failing(f, 1)
		f.Update(sample)
		assert.NoError(t, finish(f))
		assertHoldsSample(t, path)
		assert.NoError(t, f.Close())
	}
}

func TestSecondCloseLeavesTheNextGameAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	require.NoError(t, os.WriteFile(path, []byte(sampleText), 0o600))
	first := open(t, path)
	failing(first, 2)
	first.Update(other)
	assert.ErrorIs(t, first.Close(), fs.ErrPermission)

	second := open(t, path)
	defer second.Close()
	assert.ErrorIs(t, first.Close(), fs.ErrPermission)
	assertHoldsSample(t, path)
	_, _, err := Open(path)
	assert.ErrorIs(t, err, errInUse)
}

func TestWhatACrashLeftBehindIsNoObstacle(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "game"), []byte(otherText), 0o600))
	for _, name := range []string{".game.tilegames-tmp", ".game.tilegames-lock"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("half a save"), 0o600))
	}
	f := open(t, filepath.Join(dir, "game"))
	f.Update(sample)
	require.NoError(t, f.Close())
	assertHoldsSample(t, filepath.Join(dir, "game"))
}

// A spy notes what it is asked to do, and fails at one thing.
type spy struct{ asked, failsAt string }

func (d *spy) do(what string) error {
	if d.asked += what + " "; what == d.failsAt {
		return errors.New(what)
	}
	return nil
}

func (d *spy) Write(data []byte) (int, error) { return len(data), d.do("write") }
func (d *spy) Sync() error                    { return d.do("sync") }
func (d *spy) Close() error                   { return d.do("close") }

func TestFileIsSyncedAndClosedWhateverFails(t *testing.T) {
	for _, failsAt := range []string{"write", "sync", "close"} {
		d := &spy{failsAt: failsAt}
		assert.EqualError(t, writeAndClose(d, nil, true), failsAt)
		assert.Equal(t, "write sync close ", d.asked)
	}
}

func TestUnsyncedFileIsStillClosed(t *testing.T) {
	d := &spy{failsAt: "close"}
	assert.EqualError(t, writeAndClose(d, nil, false), "close")
	assert.Equal(t, "write close ", d.asked)
}

func TestFileInACloudFolderIsAFile(t *testing.T) {
	assert.True(t, isFile(fs.ModeIrregular|0o666))
	for _, mode := range []fs.FileMode{fs.ModeDir | fs.ModeIrregular, fs.ModeNamedPipe, fs.ModeDevice | fs.ModeCharDevice} {
		assert.False(t, isFile(mode), mode)
	}
}

func TestNothingIsLeftOpen(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it looks into /proc")
	}
	dir := t.TempDir()
	for range 2 { // The second time, there is a file to read.
		f := open(t, filepath.Join(dir, "game"))
		f.Update(sample)
		require.NoError(t, f.Close())
	}
	links, _ := filepath.Glob("/proc/self/fd/*")
	require.NotEmpty(t, links)
	for _, link := range links {
		target, _ := os.Readlink(link)
		assert.NotContains(t, target, dir)
	}
}

func TestMissingFolderIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	_, _, err := Open("~/x")
	assert.EqualError(t, err, `save "~/x": it cannot be written: the folder "~" does not exist`)
}

func TestLockThatCannotBeOpenedIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir(".game.tilegames-lock", 0o700))
	_, _, err := Open("game")
	assert.ErrorContains(t, err, `its lock ".game.tilegames-lock" cannot be opened`)
}

func TestOnlyWhatThisRunReadOrWroteIsReplaced(t *testing.T) {
	first := sealed("tilegames save 1\n")
	for text, replaced := range map[string]bool{
		first: true, otherText: true, "deleted": true,
		sealed("tilegames save 2\n"): false, strings.ReplaceAll(otherText, "20", "21"): false, "": false,
	} {
		path := filepath.Join(t.TempDir(), "game")
		require.NoError(t, os.WriteFile(path, []byte(first), 0o600))
		f := open(t, path)
		f.Update(other)
		require.NoError(t, f.Flush())
		require.NoError(t, os.Remove(path))
		if text != "deleted" {
			require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		}

		f.Update(sample)
		if err := f.Close(); replaced {
			assert.NoError(t, err)
			assertHoldsSample(t, path)
		} else {
			assert.ErrorIs(t, err, errChanged)
			data, _ := os.ReadFile(path)
			assert.Equal(t, text, string(data))
		}
	}
}

func TestWhatAppearsInAnAbsentFilesPlaceIsKept(t *testing.T) {
	for want, appear := range map[error]func(string) error{
		errChanged:  func(path string) error { return os.WriteFile(path, []byte(otherText), 0o600) },
		errNotAFile: func(path string) error { return os.Mkdir(path, 0o700) },
	} {
		path := filepath.Join(t.TempDir(), "game")
		f := open(t, path)
		require.NoError(t, appear(path))
		f.Update(sample)
		assert.ErrorIs(t, f.Flush(), want)

		require.NoError(t, os.Remove(path))
		assert.NoError(t, f.Close(), "once it is moved away, the game is saved")
		assertHoldsSample(t, path)
	}
}

func TestReadAndRehearsalShareTwoSeconds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	require.NoError(t, os.WriteFile(path, []byte(sampleText), 0o600))
	clock, deadlines := time.Unix(0, 0), []int64{}
	f := &File{disk: newDisk(path), now: func() time.Time { return clock }}
	f.patiently = func(deadline time.Time, try func() error) error {
		clock, deadlines = clock.Add(time.Second), append(deadlines, deadline.Unix())
		return try()
	}
	_, err := f.load()
	require.NoError(t, err)
	assert.Equal(t, []int64{2, 2}, deadlines)
}

func TestHeldFileDelaysCloseByTwoSecondsInAll(t *testing.T) {
	f := open(t, filepath.Join(t.TempDir(), "game"))
	// The clock moves only while the file is waited for, and not before Close has read it.
	began, closing := time.Unix(0, 0), make(chan struct{})
	clock, tries := began, 0
	f.now = func() time.Time { return began }
	f.patiently = func(deadline time.Time, _ func() error) error {
		<-closing
		clock, tries = deadline, tries+1
		return fs.ErrPermission
	}
	f.Update(other)
	f.Update(sample)
	f.now = func() time.Time {
		defer close(closing)
		return clock
	}
	assert.ErrorIs(t, f.Close(), fs.ErrPermission)
	assert.Equal(t, 2*time.Second, clock.Sub(began))
	assert.Greater(t, tries, 1)
}
