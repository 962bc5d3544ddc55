package history

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The walk is long enough to go round every ring.
func TestHistoryMatchesTwoStacks(t *testing.T) {
	for _, undos := range []int{1, 5, 2*blockSize + 7} {
		random := rand.New(rand.NewPCG(1, 1))
		h := New(-1, int64(undos))
		past, future := []int{-1}, []int(nil)
		for i := range 40 * blockSize {
			switch n := random.IntN(10); {
			case n < 5:
				h.Push(i)
				past, future = append(past, i), nil
			case n < 8:
				require.Equal(t, len(past) > 1, h.Walk(-1))
				if len(past) > 1 {
					past, future = past[:len(past)-1], append(future, past[len(past)-1])
				}
			default:
				require.Equal(t, len(future) > 0, h.Walk(+1))
				if len(future) > 0 {
					past, future = append(past, future[len(future)-1]), future[:len(future)-1]
				}
			}
			past = past[max(len(past)-undos-1, 0):]
			require.Equal(t, past[len(past)-1], *h.At(h.Cursor))
		}
		assert.Len(t, h.blocks, undos/blockSize+1)
	}
}
