package save

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func seeds(r Record) (all []uint32) {
	for _, slot := range r.Slots {
		all = append(all, slot.Seed)
	}
	return all
}

func TestLastTenGamesAreKept(t *testing.T) {
	var r Record
	for seed := range uint32(14) {
		r.Add(Setup{Seed: seed})
		r.Slots[r.Playing].Keys = []byte("w")
		if seed == 7 {
			r.Slots[r.Playing].Keys = []byte("?nu")
		}
	}
	assert.Equal(t, []uint32{3, 4, 5, 6, 8, 9, 10, 11, 12, 13}, seeds(r))
	assert.Equal(t, 9, r.Playing)
}

func TestSlotMadeNewestStaysInPlay(t *testing.T) {
	r := Record{Playing: 1}
	for seed := range uint32(4) {
		r.Slots = append(r.Slots, Slot{Setup: Setup{Seed: seed}})
	}
	r.MakeNewest()
	assert.Equal(t, []uint32{0, 2, 3, 1}, seeds(r))
	assert.Equal(t, 3, r.Playing)
}

// Three full slots take 33.28 million bytes with CRLF, and 32 MiB is 33.55 million.
func TestOldestGamesGoSoonerWhereTheFileWouldBeTooLarge(t *testing.T) {
	keys := bytes.Repeat([]byte("w"), MaxKeys)
	for name, c := range map[string]struct {
		lengths []int
		playing int
		want    []uint32
	}{
		"all fit":                 {[]int{200_000, MaxKeys, MaxKeys, MaxKeys}, 3, []uint32{0, 1, 2, 3}},
		"they fit only with LF":   {[]int{300_000, MaxKeys, MaxKeys, MaxKeys}, 3, []uint32{1, 2, 3}},
		"several go":              {[]int{1, 1, MaxKeys, 1, MaxKeys, MaxKeys, MaxKeys}, 4, []uint32{3, 4, 5, 6}},
		"but not the one in play": {[]int{1, MaxKeys, 1, MaxKeys, MaxKeys, MaxKeys}, 1, []uint32{1, 4, 5}},
	} {
		r := Record{Playing: c.playing}
		for seed, length := range c.lengths {
			r.Slots = append(r.Slots, Slot{Setup{Seed: uint32(seed)}, keys[:length]})
		}
		r.ShrinkToFit()
		assert.Equal(t, c.want, seeds(r), name)
		assert.EqualValues(t, c.playing, r.Slots[r.Playing].Seed, name)
	}
}

func TestSizeIsNeverUnderestimated(t *testing.T) {
	widest := Setup{Seed: math.MaxUint32, Standard: true, Board: (*[16]int)(slices.Repeat([]int{math.MaxInt32}, 16))}
	for _, length := range []int{0, 1, 64, 65, 100_000} {
		for _, count := range []int{1, MaxSlots} {
			slot := Slot{widest, bytes.Repeat([]byte("w"), length)}
			r := Record{Game: string(make([]byte, 9000)), Best: math.MaxInt, Slots: slices.Repeat([]Slot{slot}, count)}
			text := r.appendTo(nil)
			assert.GreaterOrEqual(t, r.sizeAtMost(), len(text)+bytes.Count(text, []byte("\n")))
		}
	}
}
