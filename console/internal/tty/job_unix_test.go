//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package tty

import (
	"encoding/binary"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCIntInEitherByteOrder(t *testing.T) {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		var word [8]byte
		order.PutUint32(word[:], 4194303)
		assert.Equal(t, 4194303, cInt(int64(order.Uint64(word[:]))), order)
	}
}

// SIGCONT stands in for the stop signal, so the process is continued without having stopped.
func TestStopNoticesThatItIsContinued(t *testing.T) {
	if os.Getenv("OWN_GROUP") == "" { // stopWith signals the whole process group, so run again in a new one.
		self, err := os.Executable()
		require.NoError(t, err)
		cmd := exec.Command(self, "-test.run", "^"+t.Name()+"$")
		cmd.Env, cmd.SysProcAttr = []string{"OWN_GROUP=1"}, &syscall.SysProcAttr{Setpgid: true}
		out, err := cmd.CombinedOutput()
		assert.NoError(t, err, "%s", out)
		return
	}
	s := watchSignals(nil, nil)
	defer s.close()
	for range 100 { // On a busy machine, the signal may come too late for one try.
		if s.stopWith(syscall.SIGCONT) {
			return
		}
	}
	t.Error("SIGCONT was never seen")
}
