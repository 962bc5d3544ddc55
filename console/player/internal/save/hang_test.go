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
	useTemporaryFolder(t)
	t.Cleanup(func() { openFile = os.OpenFile })
	f = open(t, filepath.Join(t.TempDir(), "game"))
	hanging, mended := make(chan struct{}, 3), make(chan struct{})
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

func TestGivingUpWritesOneCopyThatStays(t *testing.T) {
	f, finish := hungFile(t)
	f.GiveUp()
	f.GiveUp()
	require.NoError(t, finish(nil))
	copied := onlyCopy(t, f)
	assertHoldsSample(t, copied.Path)
	assert.True(t, copied.Temporary)
	assert.Equal(t, []Rescue{copied}, FindRescues(f.name))
}

func TestGivingUpOnAWriteThatFailedWritesACopy(t *testing.T) {
	useTemporaryFolder(t)
	f := open(t, filepath.Join(t.TempDir(), "game"))
	defer f.Unlock()
	failing(f, 1)
	f.Update(sample)
	f.writer.Wait()
	f.GiveUp()
	assertHoldsSample(t, onlyCopy(t, f).Path)
}

func TestGivingUpWritesNoCopyOnceTheGamesAreKept(t *testing.T) {
	for renameErr, copies := range map[error]int{nil: 0, fs.ErrInvalid: 1} {
		f, finish := hungFile(t)
		assert.ErrorIs(t, finish(renameErr), renameErr)
		f.GiveUp()
		assert.Len(t, FindRescues(f.name), copies, "only the one that Close wrote")
	}
}

func TestRunThatChangedNothingHasNothingToGiveUp(t *testing.T) {
	useTemporaryFolder(t)
	f := open(t, filepath.Join(t.TempDir(), "game"))
	defer f.Close()
	f.GiveUp()
	assert.Empty(t, FindRescues(f.name))
}

func TestTemporaryFoldersThatHangAreEachTriedAndNotWaitedFor(t *testing.T) {
	assert.Less(t, temporaryPatience, 2*time.Second, "the console gives a forced exit no longer")
	f, finish := hungFile(t)
	setTemporaryPatience(t, 0)
	f.refuges = append(f.refuges[:1], "first-", "second-")
	tried := make(chan string, 2)
	openFile = func(path string, _ int, _ fs.FileMode) (*os.File, error) {
		tried <- path
		select {}
	}
	f.GiveUp()
	assert.Empty(t, f.Rescues())
	assert.ElementsMatch(t, []string{"first-1", "second-1"}, []string{<-tried, <-tried})
	openFile = os.OpenFile
	assert.NoError(t, finish(nil))
}
