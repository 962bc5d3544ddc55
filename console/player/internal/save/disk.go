package save

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

var (
	errNotAFile = errors.New("it is not a regular file")
	errChanged  = errors.New("another program has changed the file, so it is left as it is")
)

// A disk reads and replaces the bytes of one file. A crash never leaves half a
// file. Contents that another program has put there are not overwritten, unless
// they arrive in the moment between our last check and our rename.
type disk struct {
	path string // with links followed
	// known has the hash of every version of the file that this run has read or
	// written. Any other version holds somebody else's moves.
	known map[[sha256.Size]byte]bool
	text  []byte // the last that was written, kept to reuse its memory

	// Tests replace these two.
	rename    func(from, to string) error
	patiently func(deadline time.Time, try func() error) error
}

func newDisk(path string) disk {
	return disk{path: path, known: map[[sha256.Size]byte]bool{}, rename: os.Rename, patiently: patiently}
}

// sibling returns the path of a hidden file beside the save.
func (d *disk) sibling(kind string) string {
	dir, base := filepath.Split(d.path)
	return dir + "." + base + ".tilegames-" + kind
}

// checkKind returns an error if the path is a folder, a device or a pipe. It may be absent.
func (d *disk) checkKind() error {
	if info, err := os.Stat(d.path); err == nil && !isFile(info.Mode()) {
		return errNotAFile
	}
	return nil
}

// isFile accepts irregular files too, because on Windows the files in a OneDrive folder are.
func isFile(mode fs.FileMode) bool { return (mode &^ fs.ModeIrregular).IsRegular() }

// read returns the file's contents, or nil if it is absent.
func (d *disk) read(deadline time.Time) (data []byte, err error) {
	var contents bytes.Buffer
	if info, err := os.Stat(d.path); err == nil {
		contents.Grow(int(min(info.Size(), MaxBytes)) + bytes.MinRead)
	}
	err = d.patiently(deadline, func() error {
		// A rename would replace even a read-only file, so open it for writing to find out.
		return d.copyTo(&contents, os.O_RDWR)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	d.known[sha256.Sum256(contents.Bytes())] = true
	return contents.Bytes(), err
}

var openFile = os.OpenFile // Tests replace it.

// openAsAllowed opens a file, but only for reading if the file system cannot write to
// it in place, as on a share that GNOME Files has mounted. We never do write in place.
func openAsAllowed(path string, flag int) (*os.File, error) {
	file, err := openFile(path, flag, 0o666)
	if errors.Is(err, errors.ErrUnsupported) {
		return openFile(path, flag&^os.O_RDWR, 0o666)
	}
	return file, err
}

// copyTo copies the file to w. Of one that is too large it copies only enough to show that.
func (d *disk) copyTo(w io.Writer, flag int) error {
	file, err := openAsAllowed(d.path, flag)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, io.LimitReader(file, MaxBytes+1))
	return err
}

// rehearse does the first half of replace and then undoes it. That shows a
// read-only folder or a full disk before play, and leaves the file untouched.
func (d *disk) rehearse(data []byte, deadline time.Time) error {
	defer os.Remove(d.sibling("tmp"))
	return d.writeTemporary(data, deadline)
}

// replace writes a new file and renames it over the old one, so that a crash
// or a full disk leaves one of the two whole.
func (d *disk) replace(body encoding.TextAppender, deadline time.Time) (err error) {
	if d.text, err = wrap(d.text, body); err != nil {
		return err
	}
	// Note the hash first: on NFS, a rename that reports a failure may still have taken effect.
	d.known[sha256.Sum256(d.text)] = true
	// After a rename that was cut off, the temporary file is the only whole save, so it must not be written over.
	if err := d.finishRename(deadline); err != nil {
		return err
	}
	err = d.writeTemporary(d.text, deadline)
	if err == nil {
		err = d.patiently(deadline, d.renameOverKnown)
	}
	if err != nil {
		if _, statErr := os.Stat(d.path); statErr == nil { // Otherwise it may be the only copy: see finishRename.
			os.Remove(d.sibling("tmp"))
		}
	}
	return err
}

// finishRename puts a whole temporary file in the place of a save that is absent. On an SMB
// share, a rename may delete the old file first, so a link that drops just then leaves them like that.
func (d *disk) finishRename(deadline time.Time) error {
	temporary := newDisk(d.sibling("tmp"))
	if _, err := os.Stat(d.path); !errors.Is(err, fs.ErrNotExist) || temporary.checkKind() != nil {
		return nil
	}
	data, err := temporary.read(deadline)
	if contents, _ := unwrap(data); contents == nil || err != nil {
		return err
	}
	return d.patiently(deadline, d.renameOverKnown)
}

// writeTemporary writes the file that is to be renamed.
func (d *disk) writeTemporary(data []byte, deadline time.Time) error {
	// The name is fixed, so that crashes leave no pile of these. The lock keeps a second
	// game from using it at the same time, except on a file system that has no locks.
	temporary := d.sibling("tmp")
	return d.patiently(deadline, func() error {
		os.Remove(temporary)
		return create(temporary, data, d.access(), true)
	})
}

// patiently tries again until the deadline while another program seems to hold the
// file open, as a virus scanner or an indexer on Windows holds one that has just been written.
func patiently(deadline time.Time, try func() error) error {
	const pause = 20 * time.Millisecond
	for {
		if err := try(); !isHeld(err) || time.Until(deadline) < pause {
			return err
		}
		time.Sleep(pause)
	}
}

// An access says who may use a new file.
type access struct {
	mode  fs.FileMode
	model fs.FileInfo // the file whose owner it gets, or nil
}

// access returns the save's own, or the usual one if there is no such file.
func (d *disk) access() access {
	if info, err := os.Stat(d.path); err == nil && isFile(info.Mode()) {
		return access{info.Mode().Perm(), info}
	}
	return access{mode: 0o666}
}

// create writes a file that does not exist yet. It leaves all of it or none.
func create(path string, data []byte, a access, synced bool) error {
	file, err := openFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, a.mode)
	if err != nil {
		return err
	}
	if a.model != nil {
		file.Chmod(a.mode) // This undoes the umask. The error is ignored: some file systems have no modes.
		keepOwner(file, a.model)
	}
	if err = writeAndClose(file, data, synced); err != nil {
		os.Remove(path)
	}
	return err
}

type syncedFile interface {
	io.WriteCloser
	Sync() error
}

// writeAndClose, if synced is set, returns only once the data is on the disk.
// Without that, a power cut could leave the new name on an empty file.
func writeAndClose(file syncedFile, data []byte, synced bool) error {
	_, err := file.Write(data)
	if synced {
		// If the file system cannot sync, a save that may not outlast a power cut is better than none.
		if syncErr := file.Sync(); !isUnsupported(syncErr) {
			err = cmp.Or(err, syncErr)
		}
	}
	return cmp.Or(err, file.Close())
}

// renameOverKnown puts the temporary file in the save's place, unless a sync
// tool or an editor has put other contents there. They do not heed our lock,
// so the check comes as late as it can.
func (d *disk) renameOverKnown() error {
	switch hash, err := d.hash(); {
	case errors.Is(err, fs.ErrNotExist):
		// There is nothing to lose.
	case err != nil:
		return err
	case !d.known[hash]:
		return errChanged
	}
	return d.rename(d.sibling("tmp"), d.path)
}

// lostLastWrite reports whether this run has written the file, and cannot find that text in it now.
func (d *disk) lostLastWrite() bool {
	if d.text == nil {
		return false
	}
	hash, err := d.hash()
	return err != nil || hash != sha256.Sum256(d.text)
}

// hash returns the hash of what the file holds now.
func (d *disk) hash() (sum [sha256.Size]byte, err error) {
	hash := sha256.New()
	if err = d.checkKind(); err == nil {
		err = d.copyTo(hash, os.O_RDONLY)
	}
	return [sha256.Size]byte(hash.Sum(nil)), err
}
