// Package history keeps the steps that undo and redo walk through.
package history

// blockSize steps share one allocation. A single growing slice would need
// more than twice the memory, while it is being copied.
const blockSize = 1024

// A History holds the latest steps in a ring, where a new step overwrites the
// oldest once it is full. Steps are numbered from 0, and Cursor is the current
// one. Callers may read the three numbers, but only the methods change them.
type History[T any] struct {
	Oldest, Cursor, Newest int64

	blocks []*[blockSize]T
	size   int64
}

// New returns a history with one step. It can go back by at most undos steps, and forgets older ones.
func New[T any](first T, undos int64) History[T] {
	h := History[T]{size: undos + 1}
	*h.At(0) = first
	return h
}

// At returns the step with a number, which must be from Oldest to Newest.
func (h *History[T]) At(number int64) *T {
	place := int(number % h.size)
	if place/blockSize == len(h.blocks) {
		h.blocks = append(h.blocks, new([blockSize]T))
	}
	return &h.blocks[place/blockSize][place%blockSize]
}

// Push adds a step after the cursor, and forgets what could be redone.
func (h *History[T]) Push(step T) {
	h.Cursor++
	*h.At(h.Cursor) = step
	h.Oldest, h.Newest = max(h.Oldest, h.Cursor+1-h.size), h.Cursor
}

// Walk moves the cursor back or forward, if there is a step there.
func (h *History[T]) Walk(by int64) bool {
	to := h.Cursor + by
	if to < h.Oldest || to > h.Newest {
		return false
	}
	h.Cursor = to
	return true
}
