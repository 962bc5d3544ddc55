//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package save

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

var flock = unix.Flock // Tests replace it.

// isUnsupported reports whether locking or syncing failed only because the file system
// cannot do that. Network mounts and exFAT say so in all these ways.
func isUnsupported(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || // ENOSYS, ENOTSUP and EOPNOTSUPP
		errors.Is(err, unix.ENOLCK) || errors.Is(err, unix.ENOTTY) || errors.Is(err, unix.EINVAL)
}

// lock creates and locks the file at path, or returns errInUse. The system unlocks
// it when the process dies, so a lock file that a crash left behind does no harm, unless
// it is another user's. Where the file system has no locks, it goes on without one.
func lock(path string) (unlock func(), err error) {
	for {
		file, err := openAsAllowed(path, os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW) // NFS locks only what is open for writing.
		if err != nil {
			return nil, err
		}
		if err := flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil && !isUnsupported(err) {
			file.Close()
			if err == unix.EWOULDBLOCK || err == unix.EACCES { // SMB gives the second.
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
		// The last holder removed the file between our opening and our locking, so try again.
		file.Close()
	}
}

// isHeld reports whether an error may mean that a Windows program holds the file open, as one
// can on an SMB mount or under WSL. Only a rename's EACCES or EBUSY counts. From opening or
// creating a file, EACCES means a read-only file or folder, and waiting would not help.
func isHeld(err error) bool {
	var fromRename *os.LinkError
	return errors.As(err, &fromRename) && (fromRename.Err == unix.EACCES || fromRename.Err == unix.EBUSY)
}

// keepOwner gives a new file the old one's group and owner, so that a run as
// root does not take the save from its player. Errors are ignored: only root may
// change the owner, and others may only choose a group that they are in.
func keepOwner(file *os.File, old fs.FileInfo) {
	stat := old.Sys().(*syscall.Stat_t)
	file.Chown(-1, int(stat.Gid))
	file.Chown(int(stat.Uid), -1)
}
