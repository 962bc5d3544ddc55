package save

import (
	"os"
	"path/filepath"
)

// maxLinks is the longest chain of symbolic links. More than this is a loop, which opening the file will report.
const maxLinks = 40

// followLinks finds the file that a symbolic link names, even if it is yet to
// be made. Then the link survives a rename, and both names share one lock.
func followLinks(path string) string {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = dir + target
		}
		path = target
	}
	return path
}

// realPath returns a whole path with no links in it. That stays the same when
// the file or its folders have gone, as after a memory stick is pulled out.
func realPath(name string) string {
	path, err := filepath.Abs(name)
	if err != nil { // The working folder has gone, and only the shell remembers it.
		path = filepath.Join(os.Getenv("PWD"), name)
	}
	var missing string // the end of the path, which does not exist
	for range maxLinks {
		if existing, err := filepath.EvalSymlinks(path); err == nil {
			return filepath.Join(existing, missing)
		}
		path = filepath.Clean(followLinks(path))
		path, missing = filepath.Dir(path), filepath.Join(filepath.Base(path), missing)
	}
	return filepath.Join(path, missing)
}
