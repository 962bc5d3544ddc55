package player

// blockSize values share one allocation. A single growing slice would need
// more than twice the memory, while it is being copied.
const blockSize = 1024

// A ring keeps the latest values of a sequence, and grows as they come.
type ring[T any] struct {
	blocks []*[blockSize]T
	size   int64
}

func (r *ring[T]) at(index int64) *T {
	slot := int(index % r.size)
	if slot/blockSize == len(r.blocks) {
		r.blocks = append(r.blocks, new([blockSize]T))
	}
	return &r.blocks[slot/blockSize][slot%blockSize]
}

// history is the latest states, and a cursor. A state holds its generator,
// so undo cannot re-roll a tile.
type history[S any] struct {
	states                 ring[S]
	dealt                  ring[bool] // the state is the first of a deal
	oldest, cursor, newest int64
	pushes                 int64 // a running count, by which a detour notices a move

	deals      ring[deal]
	dealCursor int64
}

// A deal is one game within the history; n starts another.
type deal struct {
	seed uint32
	// aided bars it from the best score. No state holds this, or undo
	// would take it back.
	aided bool
}

// newHistory can undo so many steps, and forgets those before.
func newHistory[S any](state S, first deal, steps int64) history[S] {
	var h history[S]
	h.states.size, h.dealt.size, h.deals.size = steps+1, steps+1, steps+1
	*h.states.at(0), *h.dealt.at(0), *h.deals.at(0) = state, true, first
	return h
}

func (h *history[S]) state() S { return *h.states.at(h.cursor) }

func (h *history[S]) deal() *deal { return h.deals.at(h.dealCursor) }

// push adds the state after a move, and forgets what could be redone.
func (h *history[S]) push(state S) {
	h.cursor++
	h.pushes++
	*h.states.at(h.cursor), *h.dealt.at(h.cursor) = state, false
	h.oldest, h.newest = max(h.oldest, h.cursor+1-h.states.size), h.cursor
}

func (h *history[S]) pushDeal(state S, seed uint32) {
	h.push(state)
	h.dealCursor++
	*h.dealt.at(h.cursor), *h.deal() = true, deal{seed: seed}
}

func (h *history[S]) canUndo() bool { return h.cursor > h.oldest }

// undo counts as aid, unless it only takes back a deal.
func (h *history[S]) undo() {
	if *h.dealt.at(h.cursor) {
		h.dealCursor--
	} else {
		h.deal().aided = true
	}
	h.cursor--
}

func (h *history[S]) canRedo() bool { return h.cursor < h.newest }

func (h *history[S]) redo() {
	h.cursor++
	if *h.dealt.at(h.cursor) {
		h.dealCursor++
	}
}
