package player

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// The model is two stacks. The walk is long enough to cross several blocks.
func TestHistoryMatchesTwoStacks(t *testing.T) {
	type entry struct{ state, seed uint32 }
	random := rand.New(rand.NewPCG(1, 1))
	h := newHistory(uint32(0), deal{})
	past, future := []entry{{}}, []entry(nil)
	for i := range uint32(20 * blockSize) {
		switch n := random.IntN(10); {
		case n == 0:
			h.pushDeal(i, i)
			past, future = append(past, entry{i, i}), nil
		case n < 5:
			h.push(i)
			past, future = append(past, entry{i, past[len(past)-1].seed}), nil
		case n < 8:
			require.Equal(t, len(past) > 1, h.canUndo())
			if last := len(past) - 1; last > 0 {
				h.undo()
				past, future = past[:last], append(future, past[last])
			}
		default:
			require.Equal(t, len(future) > 0, h.canRedo())
			if last := len(future) - 1; last >= 0 {
				h.redo()
				past, future = append(past, future[last]), future[:last]
			}
		}
		require.Equal(t, past[len(past)-1], entry{h.state(), h.deal().seed})
	}
	require.Greater(t, len(h.blocks), 2)
}
