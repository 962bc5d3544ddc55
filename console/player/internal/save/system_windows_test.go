package save

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"
)

func TestOnlyAHeldFileIsWaitedFor(t *testing.T) {
	failures := []error{windows.ERROR_ACCESS_DENIED, &os.LinkError{Err: windows.ERROR_SHARING_VIOLATION}, windows.ERROR_DISK_FULL, nil}
	err := patiently(time.Now().Add(time.Hour), func() (err error) {
		err, failures = failures[0], failures[1:]
		return err
	})
	assert.Equal(t, windows.ERROR_DISK_FULL, err)
	assert.Equal(t, windows.ERROR_ACCESS_DENIED, patiently(time.Now(), func() error { return windows.ERROR_ACCESS_DENIED }), "but not for ever")
}

// scan holds a file for a moment, and shares it with readers only.
func scan(t *testing.T, path string) {
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ, windows.FILE_SHARE_READ, nil, windows.OPEN_EXISTING, 0, 0)
	require.NoError(t, err)
	time.AfterFunc(200*time.Millisecond, func() { windows.CloseHandle(handle) })
}

func TestScannerCostsNoMove(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	d, deadline := newDisk(path), time.Now().Add(time.Hour)
	scan(t, path)
	_, err := d.read(deadline)
	require.NoError(t, err)
	scan(t, path)
	require.NoError(t, d.replace(sample, deadline))
	assertHoldsSample(t, path)
}

func TestHeldTemporaryFileIsWaitedFor(t *testing.T) {
	d := newDisk(filepath.Join(t.TempDir(), "game"))
	require.NoError(t, os.WriteFile(d.sibling("tmp"), nil, 0o600))
	scan(t, d.sibling("tmp"))
	require.NoError(t, d.replace(sample, time.Now().Add(time.Hour)))
	assertHoldsSample(t, d.path)
}
