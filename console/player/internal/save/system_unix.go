//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package save

import (
	"os"

	"golang.org/x/sys/unix"
)

// lock holds the file at path. The system lets go when the process dies,
// so a file that a crash left behind stands in nobody's way.
func lock(path string) (unlock func(), err error) {
	for {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o666)
		if err != nil {
			return nil, err
		}
		if err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
			file.Close()
			if err == unix.EWOULDBLOCK {
				return nil, errInUse
			}
			return nil, err
		}
		held, err := file.Stat()
		if err != nil {
			file.Close()
			return nil, err
		}
		if current, err := os.Stat(path); err == nil && os.SameFile(held, current) {
			return func() {
				os.Remove(path)
				file.Close()
			}, nil
		}
		// The last holder removed it between our opening and our locking.
		file.Close()
	}
}

// patiently has nothing to wait for here: an open file stands in nobody's way.
func patiently(try func() error) error { return try() }
