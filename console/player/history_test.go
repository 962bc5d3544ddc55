package player

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console/player/internal/save"
)

// The model is two stacks. The walk is long enough to go round every ring.
func TestHistoryMatchesTwoStacks(t *testing.T) {
	type entry struct{ state, seed uint32 }
	for _, steps := range []int{1, 5, 2*blockSize + 7} {
		random := rand.New(rand.NewPCG(1, 1))
		h := newHistory(uint32(0), deal{}, int64(steps))
		past, future := []entry{{}}, []entry(nil)
		for i := range uint32(40 * blockSize) {
			switch n := random.IntN(10); {
			case n == 0:
				h.pushDeal(i, i)
				past, future = append(past, entry{i, i}), nil
			case n < 5:
				h.push(i)
				past, future = append(past, entry{i, past[len(past)-1].seed}), nil
			case n < 8 && len(past) > 1:
				h.undo()
				past, future = past[:len(past)-1], append(future, past[len(past)-1])
			case n >= 8 && len(future) > 0:
				h.redo()
				past, future = append(past, future[len(future)-1]), future[:len(future)-1]
			}
			past = past[max(len(past)-steps-1, 0):]
			require.Equal(t, past[len(past)-1], entry{h.state(), h.deal().seed})
			require.Equal(t, [2]bool{len(past) > 1, len(future) > 0}, [2]bool{h.canUndo(), h.canRedo()})
		}
		assert.Len(t, h.states.blocks, steps/blockSize+1)
		assert.Len(t, h.deals.blocks, steps/blockSize+1)
	}
}

func TestKeysAreKeptOnlyAsFarAsASaveNeedsThem(t *testing.T) {
	m, err := newMatch(ladderGame(true), save.Setup{}, false)
	require.NoError(t, err)
	m.deal()
	assert.Empty(t, m.keys)
	assert.EqualValues(t, 10_000_001, m.history.states.size, "the start, and a state for each key of a full save")

	m = begun(t, true, save.Setup{})
	m.keys = make([]byte, save.MaxKeys)
	m.deal()
	m.deal()
	assert.Equal(t, save.MaxKeys+1, len(m.keys))
}
