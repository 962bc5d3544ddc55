package save

// When the save cannot be written at exit, the run's games go to a new file, a rescued copy.
// This file writes those copies, and finds them again.

import (
	"encoding"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A refuge is a place for rescued copies.
type refuge struct {
	prefix string // a copy's path is this and a number
	access access
}

// refuges returns the places to try, in order: beside the save, and then the system's temporary folder.
func (d *disk) refuges() []refuge {
	beside := d.access()
	beside.mode |= 0o600 // The file that took the save's place may be read-only, and the copy is for playing on.
	// The temporary folder serves all saves, so the name there is made from this one's full path.
	fullPath, _ := filepath.Abs(d.path)
	name := fmt.Sprintf("tilegames-%08x", crc32.ChecksumIEEE([]byte(fullPath)))
	return []refuge{
		{d.path + ".rescued-", beside},
		{filepath.Join(os.TempDir(), name) + ".rescued-", access{mode: 0o600}},
	}
}

// rescue writes a rescued copy, and returns its path.
func (d *disk) rescue(body encoding.TextAppender) (path string, err error) {
	if d.text, err = wrap(d.text, body); err != nil {
		return "", err
	}
	for _, r := range d.refuges() {
		if path, err = r.add(d.text); err == nil {
			break
		}
	}
	return path, err
}

// add writes a copy under the first number that is free.
func (r refuge) add(data []byte) (path string, err error) {
	for number := 1; ; number++ {
		path = r.prefix + strconv.Itoa(number)
		if err := create(path, data, r.access); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}

// NewestRescue returns the path of the rescued copy that was written last, or "" if there is none.
// It goes by the files' times, since the number of a deleted copy is used again.
func (f *File) NewestRescue() (path string) {
	var newest time.Time
	for _, r := range f.refuges() {
		entries, _ := os.ReadDir(filepath.Dir(r.prefix)) // A folder that cannot be listed has none to show.
		for _, entry := range entries {
			number, hasPrefix := strings.CutPrefix(entry.Name(), filepath.Base(r.prefix))
			if _, err := strconv.Atoi(number); !hasPrefix || err != nil {
				continue
			}
			if info, err := entry.Info(); err == nil && isFile(info.Mode()) && !info.ModTime().Before(newest) {
				path, newest = r.prefix+number, info.ModTime()
			}
		}
	}
	return path
}
