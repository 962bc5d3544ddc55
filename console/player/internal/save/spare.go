package save

// A disk that hangs gives no error, so Close never gets as far as its rescued copy. This file
// writes a spare one meanwhile, in the temporary folder, without touching the save's disk.

import (
	"os"
	"time"
)

// sparePatience is the longest that a run waits for its spare copy to be written or
// removed. It is short, because the temporary folder could hang too. Tests change it.
var sparePatience = 250 * time.Millisecond

// StartSpare is for when a Flush or Close, on another goroutine, is late. It starts writing the last
// Update to a spare copy, and returns at once. Call settle when that Flush or Close has returned,
// which removes the copy, or when the player has given up on it, which leaves it as a rescued copy.
func (f *File) StartSpare() (settle func(gaveUp bool)) {
	f.mu.Lock()
	body := f.latest
	f.mu.Unlock()
	if body == nil {
		return func(bool) {} // This run has changed nothing.
	}
	keep, settled := make(chan bool, 1), make(chan struct{})
	go func() {
		defer close(settled)
		data, err := wrap(nil, body) // The write that hangs is still using f.text.
		if err != nil {
			return
		}
		spare := f.refuges.temporary.add(data, private)
		f.setSpare(spare)
		if !<-keep && spare.Path != "" {
			f.setSpare(Rescue{})
			os.Remove(spare.Path)
		}
	}()
	return func(gaveUp bool) {
		keep <- gaveUp || f.closeLostTheGames()
		select {
		case <-settled:
		case <-time.After(sparePatience):
		}
	}
}

func (f *File) setSpare(spare Rescue) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.spare = spare
}

// closeLostTheGames reports whether Close could write neither the save nor a rescued copy.
func (f *File) closeLostTheGames() bool { return f.closeErr != nil && f.rescued.Path == "" }
