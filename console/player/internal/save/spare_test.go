package save

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// hungFile returns a save whose write of the sample hangs. Calling finish ends
// the hang with an error for every rename, or with none, and closes the save.
func hungFile(t *testing.T) (f *File, finish func(error) error) {
	usual := sparePatience
	t.Cleanup(func() { sparePatience, openFile = usual, os.OpenFile })
	sparePatience = time.Hour
	f = open(t, filepath.Join(t.TempDir(), "game"))
	hanging, mended := make(chan struct{}, 2), make(chan struct{})
	var renameErr error
	f.rename = func(from, to string) error {
		hanging <- struct{}{}
		if <-mended; renameErr != nil {
			return renameErr
		}
		return os.Rename(from, to)
	}
	f.Update(sample)
	<-hanging
	return f, func(err error) error {
		renameErr = err
		close(mended)
		return f.Close()
	}
}

func awaitSpare(t *testing.T, f *File) Rescue {
	require.Eventually(t, func() bool { return f.Rescue().Path != "" }, 2*time.Minute, time.Millisecond)
	return f.Rescue()
}

func TestWriteThatHangsIsAFailureUntilItEnds(t *testing.T) {
	f, finish := hungFile(t)
	setBegan := func(ago time.Duration) {
		f.mu.Lock()
		defer f.mu.Unlock()
		require.NotZero(t, f.began)
		f.began = time.Now().Add(-ago)
	}
	for ago, want := range map[time.Duration]error{-time.Hour: nil, 3 * time.Second: errHung} {
		setBegan(ago)
		writing, err := f.Status()
		assert.True(t, writing)
		assert.Equal(t, want, err)
	}
	setBegan(time.Hour)
	require.NoError(t, finish(nil))
	_, err := f.Status()
	assert.NoError(t, err)
}

func TestSpareIsKeptByWhoeverGivesUp(t *testing.T) {
	useTemporaryFolder(t)
	f, finish := hungFile(t)
	defer finish(nil)
	f.StartSpare()(true)
	assertHoldsSample(t, f.Rescue().Path)
	assert.True(t, f.Rescue().Temporary)
	assert.Equal(t, f.Rescue(), FindRescue(f.name))
}

func TestSpareIsRemovedOnceTheGamesAreElsewhere(t *testing.T) {
	for _, renameErr := range []error{nil, fs.ErrInvalid} {
		useTemporaryFolder(t)
		f, finish := hungFile(t)
		settle := f.StartSpare()
		spare := awaitSpare(t, f)
		assert.ErrorIs(t, finish(renameErr), renameErr)
		settle(false)
		assert.NoFileExists(t, spare.Path)
		if renameErr == nil {
			assert.Zero(t, f.Rescue())
		} else {
			assert.Equal(t, Rescue{Path: f.path + ".rescued-1"}, f.Rescue())
		}
	}
}

func TestSpareIsKeptIfNothingElseCanBeWritten(t *testing.T) {
	useTemporaryFolder(t)
	f, finish := hungFile(t)
	settle := f.StartSpare()
	spare := awaitSpare(t, f)
	openFile = func(string, int, fs.FileMode) (*os.File, error) { return nil, fs.ErrInvalid }
	require.Error(t, finish(fs.ErrInvalid))
	settle(false)
	assert.Equal(t, spare, f.Rescue())
	assertHoldsSample(t, spare.Path)
}

func TestTemporaryFolderThatHangsIsNotWaitedFor(t *testing.T) {
	f, finish := hungFile(t)
	sparePatience = 0
	hanging := make(chan struct{})
	openFile = func(string, int, fs.FileMode) (*os.File, error) {
		close(hanging)
		select {}
	}
	f.StartSpare()(true)
	assert.Zero(t, f.Rescue())
	<-hanging
	openFile = os.OpenFile
	assert.NoError(t, finish(nil))
}

func TestRunThatChangedNothingHasNoSpare(t *testing.T) {
	useTemporaryFolder(t)
	f := open(t, filepath.Join(t.TempDir(), "game"))
	defer f.Close()
	f.StartSpare()(true)
	assert.Zero(t, FindRescue(f.name))
}
