package save

// When the save cannot be written at exit, the run's games go to a new file, a rescued copy.
// This file writes those copies, and finds them again.

import (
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

// A Rescue is a rescued copy. The zero value stands for none.
type Rescue struct {
	Path      string
	Temporary bool // it is in the system's temporary folder
}

// A refuge is a place for rescued copies.
type refuge struct {
	prefix    string // a copy's path is this and a number
	temporary bool
}

// refuges are the two places for the copies of one save.
type refuges struct{ beside, temporary refuge }

// refugesOf is called at the start, since it needs the disk, and the working folder too.
func refugesOf(path string) refuges {
	// The temporary folder serves all saves, so the name there is made from this one's whole path.
	name := fmt.Sprintf("tilegames-%08x", crc32.ChecksumIEEE([]byte(realPath(path))))
	return refuges{
		beside:    refuge{prefix: path + ".rescued-"},
		temporary: refuge{prefix: filepath.Join(os.TempDir(), name) + ".rescued-", temporary: true},
	}
}

// private is the access to a copy in the temporary folder, which all users share.
var private = access{mode: 0o600}

// rescue writes a rescued copy beside the save, or else in the temporary folder.
func (f *File) rescue() Rescue {
	data, err := wrap(f.text, f.latest)
	if err != nil {
		return Rescue{}
	}
	likeTheSave := f.access()
	likeTheSave.mode |= 0o600 // The file that took the save's place may be read-only, and the copy is for playing on.
	if copied := f.refuges.beside.add(data, likeTheSave); copied.Path != "" {
		return copied
	}
	return f.refuges.temporary.add(data, private)
}

// add writes a copy under the first number that is free. If it cannot, it returns none.
func (r refuge) add(data []byte, a access) Rescue {
	for number := 1; ; number++ {
		path := r.prefix + strconv.Itoa(number)
		if err := create(path, data, a); err == nil {
			return Rescue{path, r.temporary}
		} else if !errors.Is(err, fs.ErrExist) {
			return Rescue{}
		}
	}
}

// FindRescue returns the newest rescued copy of a save, among those that this user can open.
// It goes by the files' times, since the number of a deleted copy is used again.
func FindRescue(name string) (found Rescue) {
	var newest time.Time
	places := refugesOf(followLinks(name))
	for _, r := range []refuge{places.beside, places.temporary} {
		folder, start := filepath.Split(r.prefix)
		entries, _ := os.ReadDir(folder + ".") // A folder that cannot be listed has none to show.
		for _, entry := range entries {
			number, hasPrefix := strings.CutPrefix(entry.Name(), start)
			if _, err := strconv.Atoi(number); !hasPrefix || err != nil {
				continue
			}
			info, err := entry.Info()
			if path := r.prefix + number; err == nil && isFile(info.Mode()) && !info.ModTime().Before(newest) && canOpen(path) {
				found, newest = Rescue{path, r.temporary}, info.ModTime()
			}
		}
	}
	return found
}

func canOpen(path string) bool {
	file, err := openFile(path, os.O_RDONLY, 0)
	if err == nil {
		file.Close()
	}
	return err == nil
}
