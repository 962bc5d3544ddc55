//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package save

import (
	"os"
	"path/filepath"
	"testing"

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
