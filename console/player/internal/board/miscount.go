package board

// This file words the refusal of rows that are neither a list nor a table. It has no say in what is read.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// miscount says what is wrong with the rows. The doubt is what kept them from being read as a table, and may be nil.
func (b block) miscount(doubt error) error {
	all := words(b.rows...)
	missing, lacksOne := onlyMissingNumber(all)
	repeated, repeatsOne := onlyRepeatedNumber(all)
	wrongRows := b.wrongRows()
	switch n := len(all); {
	case lacksOne && missing != 0: // This comes before the doubt, since no change of layout would supply the tile.
		return fmt.Errorf("it needs 16 numbers and has 15: tile %d is missing", missing)
	case doubt != nil:
		return doubt
	case lacksOne:
		return errors.New("it needs 16 numbers and has 15: the gap is missing, so write 0 in its place")
	case len(wrongRows) == 1 || len(wrongRows) == 2: // If more are wrong, the slip is not in one place.
		return fmt.Errorf("%s: write four in each row, with 0 for the gap or an empty cell, and no score", strings.Join(wrongRows, " and "))
	case repeatsOne:
		return fmt.Errorf("it needs 16 numbers and has 17: %d is given twice", repeated)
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

// wrongRows describes each row that does not have four numbers. Unless there are
// four rows it returns none, since the lines may then not be the board's rows.
func (b block) wrongRows() (descriptions []string) {
	if len(b.rows) != side {
		return nil
	}
	for y, row := range b.rows {
		if n := len(words(row)); n == 1 {
			descriptions = append(descriptions, fmt.Sprintf("row %d has 1 number", y+1))
		} else if n != side {
			descriptions = append(descriptions, fmt.Sprintf("row %d has %d numbers", y+1, n))
		}
	}
	return descriptions
}

// onlyRepeatedNumber returns the number that the words have twice, if they are a slide's sixteen and that one again.
func onlyRepeatedNumber(all []string) (repeated int, ok bool) {
	given, _ := tilesOf(all)                                // After an error there are none.
	if len(given) != count+1 || slices.Max(given) > count { // Some people write the gap as 16.
		return 0, false
	}
	var repeats []int
	for i, tile := range given {
		if slices.Contains(given[:i], tile) {
			repeats = append(repeats, tile)
		}
	}
	if len(repeats) != 1 {
		return 0, false
	}
	return repeats[0], true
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
