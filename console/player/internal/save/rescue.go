package save

// When a run ends and its last write has failed or still hangs, its games go to a new file, a rescued
// copy. This file writes those copies, and finds them again. None is written earlier, just in
// case: it would have to be removed again, and a slow disk would leave false ones behind.

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// temporaryPatience is how long a run waits for the temporary folders in all, since they could hang too. Tests change it.
var temporaryPatience = 1800 * time.Millisecond

// A Rescue is a rescued copy.
type Rescue struct {
	Path      string
	Temporary bool // it is in one of the system's temporary folders
}

// refugesOf returns the places for a save's copies, best first: beside it, and then in the temporary folders.
// Each is a copy's path without its number. It is called at the start, since it needs the disk and the working folder.
func refugesOf(path string) []string {
	// A temporary folder serves all saves, so the name there is made from this one's whole path.
	name := fmt.Sprintf("tilegames-%08x.rescued-", crc32.ChecksumIEEE([]byte(realPath(path))))
	refuges, temporary := []string{path + ".rescued-"}, filepath.Clean(os.TempDir())
	// People restart when a disk hangs. That empties /tmp, and macOS's folder under /var/folders, but not /var/tmp.
	if temporary == "/tmp" || strings.HasPrefix(temporary, "/var/folders/") {
		refuges = append(refuges, filepath.Join("/var/tmp", name))
	}
	return append(refuges, filepath.Join(temporary, name))
}

// rescue writes a rescued copy beside the save, or else in a temporary folder.
func (f *File) rescue() {
	likeTheSave := f.access()
	likeTheSave.mode |= 0o600 // The file that took the save's place may be read-only, and the copy is for playing on.
	if data, err := wrap(f.text, f.latest); err == nil && !f.addCopy(f.refuges[0], data, likeTheSave) {
		f.GiveUp()
	}
}

// GiveUp is for a run that ends without its last write. Unless that has succeeded meanwhile, it writes a rescued
// copy in a temporary folder, without touching the save's disk. Any goroutine may call it, and only the first call acts.
func (f *File) GiveUp() { f.gaveUp.Do(f.rescueElsewhere) }

func (f *File) rescueElsewhere() {
	f.mu.Lock()
	body, isKept := f.latest, !f.writing && f.err == nil || f.rescues != nil
	f.mu.Unlock()
	if isKept {
		return
	}
	data, err := wrap(nil, body) // A write that hangs is still using f.text.
	if err != nil {
		return
	}
	temporary := f.refuges[1:]
	for _, refuge := range temporary {
		added := make(chan bool, 1)
		go func() { added <- f.addCopy(refuge, data, access{mode: 0o600}) }() // All users share the folder.
		select {
		case ok := <-added:
			if ok {
				return
			}
		case <-time.After(temporaryPatience / time.Duration(len(temporary))):
		}
	}
}

// addCopy writes a copy under the first number that is free, and reports whether it could.
func (f *File) addCopy(refuge string, data []byte, a access) bool {
	for number := 1; ; number++ {
		copied := Rescue{Path: refuge + strconv.Itoa(number), Temporary: refuge != f.refuges[0]}
		// A temporary copy is not synced, as a slow disk would use up temporaryPatience on that.
		if err := create(copied.Path, data, a, !copied.Temporary); err == nil {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.rescues = append(f.rescues, copied)
			return true
		} else if !errors.Is(err, fs.ErrExist) {
			return false
		}
	}
}

// Rescues returns the copies that this run has written. Any goroutine may call it.
func (f *File) Rescues() []Rescue {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.rescues
}

// FindRescues returns a save's rescued copies, less those that are empty or that this user cannot open.
// The newest is last. That goes by the files' times, since the number of a deleted copy is used again.
func FindRescues(name string) (found []Rescue) {
	written := map[Rescue]time.Time{}
	for i, refuge := range refugesOf(followLinks(name)) {
		folder, start := filepath.Split(refuge)
		entries, _ := os.ReadDir(folder + ".") // A folder that cannot be listed has none to show.
		for _, entry := range entries {
			number, hasPrefix := strings.CutPrefix(entry.Name(), start)
			if _, err := strconv.Atoi(number); !hasPrefix || err != nil {
				continue
			}
			copied := Rescue{Path: refuge + number, Temporary: i > 0}
			if info, err := entry.Info(); err == nil && isFile(info.Mode()) && info.Size() > 0 && canOpen(copied.Path) {
				found, written[copied] = append(found, copied), info.ModTime()
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Rescue) int { return written[a].Compare(written[b]) })
	return found
}

func canOpen(path string) bool {
	file, err := openFile(path, os.O_RDONLY, 0)
	if err == nil {
		file.Close()
	}
	return err == nil
}
