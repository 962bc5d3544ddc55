//go:build !linux

package ptytest

import "testing"

func TestOnAPty(t *testing.T) {
	t.Skip("the tests on a pseudo-terminal run on Linux only")
}
