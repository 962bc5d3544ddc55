package board

// This file words the refusal of rows that are neither a list nor a table. It has no say in what is read.

import (
	"errors"
	"fmt"
	"slices"
)

// miscount says what is wrong with the rows. The doubt is what kept them from being read as a table, and may be nil.
func (b block) miscount(doubt error) error {
	all := words(b.rows...)
	missing, lacksOne := onlyMissingNumber(all)
	switch n := len(all); {
	case lacksOne && missing != 0: // This comes before the doubt, since no change of layout would supply the tile.
		return fmt.Errorf("it needs 16 numbers and has 15: tile %d is missing", missing)
	case doubt != nil:
		return doubt
	case lacksOne:
		return errors.New("it needs 16 numbers and has 15: the gap is missing, so write 0 in its place")
	case n == count:
		return errors.New("it has 16 numbers, but also blanks or uneven rows, so one could be a score or a title: write four rows of four, with 0 for the gap or an empty cell")
	case len(b.rows) > 2 && every(b.rows, func(row string) bool { return len(words(row)) == len(b.rows) }):
		return fmt.Errorf("it is a %dx%[1]d board, and only 4x4 is played", len(b.rows))
	case n > count:
		return fmt.Errorf("it needs 16 numbers and has %d: leave out any other number, and write 0 for the gap or an empty cell", n)
	default:
		return fmt.Errorf("it needs 16 numbers and has %d: write all 16, with 0 for the gap or an empty cell", n)
	}
}

// onlyMissingNumber returns the one of 0 to 15 that the words lack, if they are just the other fifteen.
func onlyMissingNumber(all []string) (missing int, ok bool) {
	given, _ := tilesOf(all) // After an error there are none.
	var absent []int
	for tile := range count {
		if !slices.Contains(given, tile) {
			absent = append(absent, tile)
		}
	}
	if len(given) != count-1 || len(absent) != 1 {
		return 0, false
	}
	return absent[0], true
}
