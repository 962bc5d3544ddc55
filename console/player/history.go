package player

// blockSize states share one allocation. A single growing slice would need
// more than twice the memory, while it is being copied.
const blockSize = 1024

// history is every state so far, and a cursor. A state holds its generator,
// so undo cannot re-roll a tile.
type history[S any] struct {
	blocks         []*[blockSize]S
	cursor, length int
	deals          []deal
	dealCursor     int
}

// A deal is one game within the history; n starts another.
type deal struct {
	first int // the index of its first state
	seed  uint32
	// aided bars it from the best score. No state holds this, or undo
	// would take it back.
	aided bool
}

func newHistory[S any](state S, first deal) history[S] {
	return history[S]{blocks: []*[blockSize]S{{state}}, length: 1, deals: []deal{first}}
}

func (h *history[S]) state() S { return h.blocks[h.cursor/blockSize][h.cursor%blockSize] }

func (h *history[S]) deal() *deal { return &h.deals[h.dealCursor] }

// push adds the state after a move, and forgets what could be redone.
func (h *history[S]) push(state S) {
	h.cursor++
	if h.cursor/blockSize == len(h.blocks) {
		h.blocks = append(h.blocks, new([blockSize]S))
	}
	h.blocks[h.cursor/blockSize][h.cursor%blockSize] = state
	h.length, h.deals = h.cursor+1, h.deals[:h.dealCursor+1]
}

func (h *history[S]) pushDeal(state S, seed uint32) {
	h.push(state)
	h.deals = append(h.deals, deal{first: h.cursor, seed: seed})
	h.dealCursor++
}

func (h *history[S]) canUndo() bool { return h.cursor > 0 }

// undo counts as aid, unless it only takes back a deal.
func (h *history[S]) undo() {
	if h.cursor == h.deal().first {
		h.dealCursor--
	} else {
		h.deal().aided = true
	}
	h.cursor--
}

func (h *history[S]) canRedo() bool { return h.cursor+1 < h.length }

func (h *history[S]) redo() {
	h.cursor++
	if next := h.dealCursor + 1; next < len(h.deals) && h.deals[next].first == h.cursor {
		h.dealCursor = next
	}
}
