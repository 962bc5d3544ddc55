//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package save

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestOwnerAndGroupSurviveARunAsRoot(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skip("only root can give a file away:", err)
	}
	f := open(t, path)
	f.Update(sample)
	require.NoError(t, f.Close())

	assertHoldsSample(t, path)
	var stat unix.Stat_t
	require.NoError(t, unix.Stat(path, &stat))
	assert.Equal(t, [2]uint32{1234, 5678}, [2]uint32{stat.Uid, stat.Gid})
}

func TestSaveGoesOnWithoutLocksButNotWithABrokenDisk(t *testing.T) {
	defer func() { flock = unix.Flock }()
	path := filepath.Join(t.TempDir(), "game")
	for _, lacking := range []error{unix.ENOLCK, unix.ENOTSUP, unix.ENOSYS} {
		flock = func(int, int) error { return lacking }
		f := open(t, path)
		f.Update(sample)
		require.NoError(t, f.Close())
		assertHoldsSample(t, path)
		assert.NoFileExists(t, f.sibling("lock"))
	}
	flock = func(int, int) error { return unix.EIO }
	_, _, err := Open(path)
	assert.ErrorIs(t, err, unix.EIO)
}

func TestLockThatIsHeldOnSMBMeansInUse(t *testing.T) {
	defer func() { flock = unix.Flock }()
	flock = func(int, int) error { return unix.EACCES }
	_, _, err := Open(filepath.Join(t.TempDir(), "game"))
	assert.ErrorIs(t, err, errInUse)
}

func TestRenameWaitsForAWindowsProgramOnSMB(t *testing.T) {
	for _, held := range []error{unix.EACCES, unix.EBUSY} {
		d, refusals := newDisk(filepath.Join(t.TempDir(), "game")), 3
		d.rename = func(from, to string) error {
			if refusals--; refusals >= 0 {
				return &os.LinkError{Op: "rename", Old: from, New: to, Err: held}
			}
			return os.Rename(from, to)
		}
		require.NoError(t, d.replace(sample, time.Now().Add(time.Hour)))
		assertHoldsSample(t, d.path)
		refusals = 1
		assert.ErrorIs(t, d.replace(other, time.Now()), held, "but not for ever")
	}
}

func TestReadOnlyFileOrFolderIsNotWaitedFor(t *testing.T) {
	for _, refusal := range []error{&os.PathError{Op: "open", Err: unix.EACCES}, &os.LinkError{Op: "rename", Err: unix.EROFS}} {
		tries := 0
		assert.Equal(t, refusal, patiently(time.Now().Add(patience), func() error { tries++; return refusal }))
		assert.Equal(t, 1, tries)
	}
}

func TestSaveAndLeftoverLockOpenWhereNothingIsWrittenInPlace(t *testing.T) {
	defer func() { openFile = os.OpenFile }()
	openFile = func(path string, flag int, mode os.FileMode) (*os.File, error) {
		if _, err := os.Stat(path); err == nil && flag&unix.O_ACCMODE != os.O_RDONLY {
			return nil, &os.PathError{Op: "open", Path: path, Err: unix.ENOTSUP}
		}
		return os.OpenFile(path, flag, mode)
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("game", []byte(otherText), 0o600))
	require.NoError(t, os.WriteFile(".game.tilegames-lock", nil, 0o600))
	f := open(t, "game")
	f.Update(sample)
	require.NoError(t, f.Close())
	assertHoldsSample(t, "game")
}

// A badSync is a file whose Sync fails.
type badSync struct {
	spy
	err error
}

func (b *badSync) Sync() error { return &os.PathError{Op: "sync", Err: b.err} }

func TestSaveGoesOnWithoutSyncButNotIfItFails(t *testing.T) {
	for _, lacking := range []error{unix.EINVAL, unix.ENOTTY, unix.ENOTSUP, unix.ENOSYS} {
		assert.NoError(t, writeAndClose(&badSync{err: lacking}, nil, true))
	}
	for _, failure := range []error{unix.EIO, unix.ENOSPC} {
		assert.ErrorIs(t, writeAndClose(&badSync{err: failure}, nil, true), failure)
	}
}
