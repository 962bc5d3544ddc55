package save

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRunThatCannotReplaceTheFileIsKeptBesideIt(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("game.rescued-1", []byte("earlier"), 0o600))
	f := open(t, "game")
	require.NoError(t, os.WriteFile("game", []byte(otherText), 0o600))
	f.Update(sample)
	for range 2 {
		assert.ErrorIs(t, f.Close(), errChanged)
		assert.Equal(t, []Rescue{{Path: "game.rescued-2"}}, f.Rescues())
	}
	kept := map[string]string{}
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	for _, entry := range entries {
		data, _ := os.ReadFile(entry.Name())
		kept[entry.Name()] = string(data)
	}
	assert.Equal(t, map[string]string{"game": otherText, "game.rescued-1": "earlier", "game.rescued-2": sampleText}, kept)
}

func TestLastWriteIsNotLostToACopyThatComesAfterIt(t *testing.T) {
	// The first copy is the one that this run opened, so it holds no moves of its own.
	for copied, keptIn := range map[string]string{otherText: "game", "another run's moves": "game.rescued-1"} {
		t.Chdir(t.TempDir())
		require.NoError(t, os.WriteFile("game", []byte(otherText), 0o600))
		f := open(t, "game")
		f.Update(sample)
		require.NoError(t, f.Flush())
		require.NoError(t, os.WriteFile("game", []byte(copied), 0o600))
		assert.Equal(t, keptIn != "game", errors.Is(f.Close(), errChanged))
		assertHoldsSample(t, keptIn)
	}
}

func TestRunThatWroteNothingHasNothingToRescue(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	f := open(t, path)
	require.NoError(t, os.WriteFile(path, []byte(otherText), 0o600))
	assert.NoError(t, f.Close())
}

func TestRescueThatFailsIsNeitherNamedNorLeft(t *testing.T) {
	defer func() { openFile = os.OpenFile }()
	path := filepath.Join(t.TempDir(), "game")
	useTemporaryFolder(t)
	f := open(t, path)
	openFile = func(path string, flag int, mode fs.FileMode) (*os.File, error) { // Every write fails.
		file, err := os.OpenFile(path, flag, mode)
		file.Close()
		return file, err
	}
	f.Update(sample)
	assert.Error(t, f.Close())
	assert.Empty(t, f.Rescues())
	assert.NoFileExists(t, path+".rescued-1")
}

func TestFileThatBecomesAFolderAfterTheLastWriteIsAFailure(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	f := open(t, path)
	f.Update(sample)
	require.NoError(t, f.Flush())
	require.NoError(t, os.Remove(path))
	require.NoError(t, os.Mkdir(path, 0o755))
	assert.ErrorIs(t, f.Close(), errNotAFile)
	assertHoldsSample(t, path+".rescued-1")
	assert.Zero(t, modeOf(t, path+".rescued-1")&0o111, "a folder's mode is none for a file")
}

func onlyCopy(t *testing.T, f *File) Rescue {
	require.Len(t, f.Rescues(), 1)
	return f.Rescues()[0]
}

func modeOf(t *testing.T, path string) fs.FileMode {
	info, err := os.Stat(path)
	require.NoError(t, err)
	return info.Mode()
}

func TestCopyOfAReadOnlyFileCanBePlayedOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	f := open(t, path)
	require.NoError(t, os.WriteFile(path, []byte(otherText), 0o444))
	require.NoError(t, os.Chmod(path, 0o444)) // in spite of the umask
	f.Update(sample)
	require.ErrorIs(t, f.Close(), errChanged)
	assert.Equal(t, fs.FileMode(0o644), modeOf(t, path+".rescued-1")&0o644)
}

// useTemporaryFolder gives the test a system's temporary folder of its own, and all the time that it needs.
func useTemporaryFolder(t *testing.T) string {
	setTemporaryPatience(t, time.Hour)
	// On macOS this leads out of /var/folders, so that no test's copy goes to the real /var/tmp.
	folder, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for _, variable := range []string{"TMPDIR", "TMP", "SystemTemp"} { // for Unix, Windows, and its SYSTEM account
		t.Setenv(variable, folder)
	}
	return folder
}

func setTemporaryPatience(t *testing.T, patience time.Duration) {
	usual := temporaryPatience
	t.Cleanup(func() { temporaryPatience = usual })
	temporaryPatience = patience
}

func TestCopyGoesToTheTemporaryFolderIfTheSavesTakesNone(t *testing.T) {
	stick, temporary := t.TempDir(), useTemporaryFolder(t)
	f := open(t, filepath.Join(stick, "game"))
	defer func() { openFile = os.OpenFile }()
	openFile = func(path string, flag int, mode fs.FileMode) (*os.File, error) {
		if filepath.Dir(path) == stick {
			return nil, fs.ErrNotExist
		}
		return os.OpenFile(path, flag, mode)
	}
	f.Update(sample)
	require.Error(t, f.Close())

	entries, err := os.ReadDir(temporary)
	require.NoError(t, err)
	require.Len(t, entries, 1)
	copied := filepath.Join(temporary, entries[0].Name())
	assertHoldsSample(t, copied)
	assert.Equal(t, []Rescue{{copied, true}}, f.Rescues())
	if runtime.GOOS != "windows" {
		assert.Equal(t, fs.FileMode(0o600), modeOf(t, copied))
	}
	assert.Equal(t, []Rescue{{copied, true}}, FindRescues(filepath.Join(stick, "game")))
	assert.Empty(t, FindRescues(filepath.Join(stick, "other")))
}

func TestCopyIsFoundByAnyPathToTheSaveAfterItsFolderHasGone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges, and the working folder cannot be deleted")
	}
	useTemporaryFolder(t)
	stick, home := filepath.Join(t.TempDir(), "stick"), t.TempDir()
	saves := filepath.Join(stick, "saves")
	require.NoError(t, os.MkdirAll(saves, 0o700))
	require.NoError(t, os.Symlink(stick, filepath.Join(home, "link")))
	t.Chdir(filepath.Join(home, "link", "saves"))
	f := open(t, "game")
	require.NoError(t, os.RemoveAll(stick))
	f.Update(sample)
	require.Error(t, f.Close())
	assertHoldsSample(t, onlyCopy(t, f).Path)
	for _, path := range []string{"game", filepath.Join(saves, "game"), filepath.Join(home, "link", "saves", "game")} {
		assert.Equal(t, f.Rescues(), FindRescues(path), path)
	}
	assert.Empty(t, FindRescues("other"))
	assert.Empty(t, FindRescues(filepath.Join(stick, "game")))
}

func TestCopyGoesToVarTmpRatherThanAFolderThatARestartEmpties(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no /tmp")
	}
	defer func() { openFile = os.OpenFile }()
	const macOS = "/var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T"
	for _, c := range []struct {
		temporary string
		hasVarTmp bool
		want      string
	}{
		{"/tmp", true, "/var/tmp"},
		{"/tmp", false, "/tmp"},
		{macOS, true, "/var/tmp"},
		{macOS, false, macOS},
		{"/var/folders-of-mine", true, "/var/folders-of-mine"},
	} {
		useTemporaryFolder(t)
		root, path := t.TempDir(), filepath.Join(t.TempDir(), "game")
		require.NoError(t, os.MkdirAll(root+c.temporary, 0o700)) // The folders are stand-ins under root.
		if c.hasVarTmp {
			require.NoError(t, os.MkdirAll(root+"/var/tmp", 0o700))
		}
		t.Setenv("TMPDIR", c.temporary+"/")
		openFile = os.OpenFile
		f := open(t, path)
		openFile = func(path string, flag int, mode fs.FileMode) (*os.File, error) {
			return os.OpenFile(root+path, flag, mode)
		}
		f.Update(sample)
		require.Error(t, f.Close())
		copied := onlyCopy(t, f)
		assert.Equal(t, c.want, filepath.Dir(copied.Path))
		assert.True(t, copied.Temporary)
		assertHoldsSample(t, root+copied.Path)
	}
}

func TestEveryCopyIsFoundWithTheNewestLast(t *testing.T) {
	t.Chdir(t.TempDir())
	assert.Empty(t, FindRescues("game"))
	// The fourth and later ones are no copies of this save.
	for day, name := range []string{"game.rescued-1", "game.rescued-7", "game.rescued-3", "game.rescued-1.rescued-1", "game2.rescued-1", "7"} {
		require.NoError(t, os.WriteFile(name, []byte(sampleText), 0o600))
		require.NoError(t, os.Chtimes(name, time.Time{}, time.Date(2020, 1, 1+day, 0, 0, 0, 0, time.UTC)))
	}
	require.NoError(t, os.WriteFile("game.rescued-8", nil, 0o600))
	require.NoError(t, os.Mkdir("game.rescued-9", 0o700))
	assert.Equal(t, []Rescue{{Path: "game.rescued-1"}, {Path: "game.rescued-7"}, {Path: "game.rescued-3"}}, FindRescues("game"))

	defer func() { openFile = os.OpenFile }()
	openFile = func(path string, flag int, mode fs.FileMode) (*os.File, error) {
		if path == "game.rescued-3" {
			return nil, fs.ErrPermission
		}
		return os.OpenFile(path, flag, mode)
	}
	assert.Equal(t, []Rescue{{Path: "game.rescued-1"}, {Path: "game.rescued-7"}}, FindRescues("game"), "another user's copy is passed over")
}
