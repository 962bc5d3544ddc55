//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package tty

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCIntInEitherByteOrder(t *testing.T) {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		var word [8]byte
		order.PutUint32(word[:], 4194303)
		assert.Equal(t, 4194303, cInt(int64(order.Uint64(word[:]))), order)
	}
}
