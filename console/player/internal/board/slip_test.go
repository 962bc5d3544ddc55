package board

// These tests type a board with one slip in it.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	meant2048  = [count]int{2, 0, 0, 4, 4, 8, 0, 0, 0, 0, 16, 32, 512, 128, 64, 32}
	early2048  = [count]int{2, 0, 0, 4, 0, 8, 0, 0, 0, 0, 4, 0, 0, 0, 2, 8}
	halfSolved = [count]int{1, 2, 3, 4, 5, 6, 0, 8, 9, 10, 7, 11, 13, 14, 15, 12}
)

// A slip is a text with a mistake, the start of its refusal, and the mend that the refusal asks for.
type slip struct {
	text, refusal string
	wrong, right  string
}

func assertNamedAndMended(t *testing.T, want [count]int, slips ...slip) {
	t.Helper()
	for _, s := range slips {
		_, err := Parse(s.text)
		assert.True(t, strings.HasPrefix(fmt.Sprint(err), s.refusal), "%q gave: %v", s.text, err)
		assert.Equal(t, strings.Count(s.refusal, "row "), strings.Count(fmt.Sprint(err), "row "), "no other row is named: %v", err)

		mended := strings.Replace(s.text, s.wrong, s.right, 1)
		got, err := Parse(mended)
		assert.NoError(t, err, "%q", mended)
		assert.Equal(t, want, got, "%q", mended)
	}
}

func TestSlipIsNamedAndMendingItIsEnough(t *testing.T) {
	// Try the rows on one line, and each on its own.
	for _, rowEnd := range []string{" / ", "\n"} {
		rows := func(all ...string) string { return strings.Join(all, rowEnd) }
		assertNamedAndMended(t, [count]int{5, 1, 7, 3, 9, 2, 11, 4, 13, 6, 15, 8, 0, 10, 14, 12},
			slip{rows("5 1 7 3", "9 2 11 4", "13 6 6 15 8", "0 10 14 12"), `row 3 ("13 6 6 15 8") has 5 numbers:`, "6 6", "6"},
		)
		assertNamedAndMended(t, halfSolved,
			slip{rows("1 2 3 4", "5 6 0", "8 9 10 7 11", "13 14 15 12"), `row 2 ("5 6 0") has 3 numbers and row 3 ("8 9 10 7 11") has 5 numbers:`, rows("0", "8 9"), rows("0 8", "9")},
		)
		assertNamedAndMended(t, [count]int{2, 0, 0, 4, 0, 8, 0, 0, 0, 0, 16, 0, 0, 0, 2, 32},
			slip{rows("2 0 0 4", "0 8 0", "0 0 16 0", "0 0 2 32"), `row 2 ("0 8 0") has 3 numbers:`, "8 0", "8 0 0"},
			slip{rows("2 0 0 4", "8", "0 0 16 0", "0 0 2 32"), `row 2 ("8") has 1 number:`, "8", "0 8 0 0"},
		)
	}
	assertNamedAndMended(t, [count]int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0},
		slip{"1 2 3 4 5 6 6 7 8 9 10 11 12 13 14 15 0", "it needs 16 numbers and has 17: 6 is given twice", "6 6", "6"},
	)
	assertNamedAndMended(t, [count]int{5, 1, 7, 3, 9, 2, 11, 4, 13, 6, 15, 8, 16, 10, 14, 12},
		slip{"5 1 7 3 9 2 11 4 13 6 15 8 16 10 14 12 1", "it needs 16 numbers and has 17: 1 is given twice", "12 1", "12"},
	)
}

func TestBlankBesideAWrittenEmptyCellIsAForgottenNumber(t *testing.T) {
	const shortRow = `row 3 ("0 16 32") has 3 numbers:`
	assertNamedAndMended(t, meant2048,
		slip{"2\t0\t0\t4\n4\t8\t0\t0\n0\t16\t32\n512\t128\t64\t32", shortRow, "0\t16", "0\t0\t16"},
		slip{"2    0    0    4\n4    8    0    0\n0    16   32\n512  128  64   32", shortRow, "0    16", "0    0    16"},
		slip{"2,0,0,4\n4,8,0,0\n0,16,32,\n512,128,64,32", shortRow, "16,32,", "0,16,32"},
		slip{"|||||\n|-|-|-|-|\n|2|0|0|4|\n|4|8|0|0|\n|0||16|32|\n|512|128|64|32|", shortRow, "0||16", "0|0|16"},
		slip{"[2][0][0][4]\n[4][8][0][0]\n[0][ ][16][32]\n[512][128][64][32]", shortRow, "[ ]", "[0]"},
		slip{"2,_,_,4\n4,8,_,_\n_,,16,32\n512,128,64,32", `row 3 ("_ 16 32") has 3 numbers:`, ",,", ",_,"},
		slip{"2,0,0,4,4,8,0,0,0,,16,32,512,128,64,32", "it needs 16 numbers and has 15:", ",,", ",0,"},
	)
	assertNamedAndMended(t, halfSolved,
		slip{" 1  2  3  4\n 5  6  0  8\n 9 10 11\n13 14 15 12", "it needs 16 numbers and has 15: tile 7 is missing", "10 11", "10  7 11"},
	)
}

func TestBlankBesideAnEmptyBoxIsAForgottenBox(t *testing.T) {
	assertNamedAndMended(t, [count]int{2, 0, 0, 4, 8, 0, 0, 0, 0, 0, 4, 0, 0, 0, 2, 8},
		slip{"[2][ ][ ][4]\n[8][ ][ ]\n[ ][ ][4][ ]\n[ ][ ][2][8]", `row 2 ("8 [] []") has 3 numbers:`, "[8]", "[8][ ]"},
		slip{"[2][ ][4]\n[8][ ][ ][ ]\n[ ][ ][4][ ]\n[ ][ ][2][8]", `row 1 ("2 [] 4") has 3 numbers:`, "[2]", "[2][ ]"},
		slip{"(2)()()(4)\n(8)()()()\n()()(4)()\n()(2)(8)", `row 4 ("[] 2 8") has 3 numbers:`, "()(2)", "()()(2)"},
		slip{"[2]\t[ ]\t[4]\n[8]\t[ ]\t[ ]\t[ ]\n[ ]\t[ ]\t[4]\t[ ]\n[ ]\t[ ]\t[2]\t[8]", `row 1 ("2 [] 4") has 3 numbers:`, "[2]", "[2]\t[ ]"},
		slip{"[2],[ ],[ ],[4]\n[8],[ ],[ ],[ ],[ ]\n[ ],[ ],[4],[ ]\n[ ],[ ],[2],[8]", `row 2 ("8 [] [] [] []") has 5 numbers:`, "[8],[ ]", "[8]"},
		slip{"[2]\t[ ]\t[ ]\t[4]\n[8]\t[ ]\t[ ]\t[ ]\t[ ]\n[ ]\t[ ]\t[4]\t[ ]\n[ ]\t[ ]\t[2]\t[8]", `row 2 ("8 [] [] [] []") has 5 numbers:`, "[8]\t[ ]", "[8]"},
	)
}

func TestEmptyBoxIsASlidesGap(t *testing.T) {
	assertNamedAndMended(t, [count]int{5, 1, 2, 3, 9, 6, 0, 4, 13, 10, 11, 8, 7, 14, 15, 12},
		slip{"[5][1][2][3]\n[9][6][ ][4]\n[13][10][11][8]\n[7][14][15]", "it needs 16 numbers and has 15: tile 12 is missing", "[15]", "[15][12]"},
	)
}

func TestMarkThatWasCountedIsNamed(t *testing.T) {
	const dashes = `it needs 16 numbers and has 19, counting each "-" as an empty cell: leave out any other number or mark`
	for text, want := range map[string]string{
		"5 1 7 3 - 9 2 11 4 - 13 6 15 8 - 0 10 14 12": dashes,
		"2 4 8 16 - 4 8 16 2 - 8 16 2 4 - 16 2 4 4":   dashes,
		"* 5 1 7 3 9 2 11 4 13 6 15 8 0 10 14 12":     `has 17, counting each "*" as an empty cell: 0 is given twice`,
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestWordThatIsNoTileMayBeALabelOrANote(t *testing.T) {
	for text, word := range map[string]string{
		"[1,6,2,4,5,0,3,8,10,13,7,11,9,14,15,12] - 18 steps": "steps",
		"A B C D\n2 0 0 4\n4 8 0 0\n0 0 16 32":               "A",
	} {
		_, err := Parse(text)
		assert.Regexp(t, `^"`+word+`" is not a tile: .*leave out labels and notes`, err)
	}
}

func TestNoRefusalSupposesABlankBesideAWrittenEmptyCell(t *testing.T) {
	assertNamedAndMended(t, halfSolved,
		slip{"1\t2\t3\t4\n5\t6\t6\t0\t8\n9\t10\t7\t11\n13\t14\t15\t12", `row 2 ("5 6 6 0 8") has 5 numbers:`, "6\t6", "6"},
	)
	assertNamedAndMended(t, meant2048,
		slip{"2\t0\t4\n4\t8\t0\t0\n0\t0\t16\t32\n512\t128\t64\t32", `row 1 ("2 0 4") has 3 numbers:`, "0", "0\t0"},
	)
}

func TestBoardWithAForgottenNumberIsNeverRead(t *testing.T) {
	random, tried := rand.New(rand.NewPCG(9, 9)), 0
	for range 30 {
		for _, f := range slices.Concat(tables, frames, withSpares[:7]) {
			cells, forgotten := withEmptyCell(random), random.IntN(count)
			if strings.TrimSpace(f.empty) == "" {
				f.empty = pick(random, "0", "0", ".", "_")
			}
			if got, err := Parse(f.print(cells)); err != nil || got != cells {
				continue // Such a layout says too little, even with no slip.
			}
			// No board has this number, so it marks the place of the one to forget.
			const placeholder = 77
			if cells[forgotten] = placeholder; !slices.Contains(cells[:], 0) {
				continue
			}
			text, field := f.print(cells), fmt.Sprintf(f.cell, strconv.Itoa(placeholder))
			texts := []string{strings.Replace(text, field, "", 1), strings.Replace(text, field+f.between, "", 1), strings.Replace(text, f.between+field, "", 1)}
			if !strings.Contains(f.cell, ".") { // The rest of a float would still be a cell.
				texts = append(texts, strings.Replace(text, strconv.Itoa(placeholder), "  ", 1))
			}
			for _, slipped := range texts {
				if slipped != text {
					_, err := Parse(slipped)
					require.Error(t, err, "%q", slipped)
					tried++
				}
			}
		}
	}
	assert.Greater(t, tried, 3000)
}

func TestNothingIsReadInPlaceOfABoardWithASlip(t *testing.T) {
	for why, text := range map[string]string{
		"a board in a comment": "2\t0\t\t\n\t4\t\t\n\t\t8\t\n\t\t\t2" + strings.Repeat("\n# 2 0 0 4", 4),
		"the labels as tiles":  "0,2,0,8,\n1,2,4,8,\n2,2,4,8,\n3,2,4,8,",
		"the header as a row":  "0,1,2,3\n2,0,4,8\n,,,\n2,2,4,8\n4,2,4,8",
		"a row as a rule":      "--- [ ] --- ---" + strings.Repeat("\n2 _ _ 4", 4),
	} {
		_, err := Parse(text)
		assert.Error(t, err, why)
	}
}

func TestSolvedTopRowIsNotTakenForLabels(t *testing.T) {
	assertNamedAndMended(t, halfSolved,
		slip{"1 2 3 4 / 5 6 0 8 / 9 10 7 11 / 9 10 7 11 / 13 14 15 12", "it has 5 rows, and needs four: write each row once", "9 10 7 11 / ", ""},
		slip{"1 2 3 4 / 5 6 0 8 / 9 10 / 7 11 / 13 14 15 12", "it has 16 numbers, but also blanks or uneven rows", "10 /", "10"},
		slip{"1 2 3 4\n5 6 0 8\n9 10 7 11", "it has 3 rows, and needs four: write each row once", "11", "11\n13 14 15 12"},
		// Here a spreadsheet's empty row makes the fifth.
		slip{"1,2,3,4\n5,6,0,8\n9,10,11,\n13,14,15,12\n,,,", "it needs 16 numbers and has 15: tile 7 is missing", "11,", "7,11"},
		slip{"1,2,3,4\n5,6,,8\n9,10,11,\n13,14,15,12\n,,,", "it needs 16 numbers and has 14:", "11,", "7,11"},
		slip{"1,2,3,4\n5,6,0,8\n9,10,6,11\n13,14,15,12\n,,,", "6 is given twice:", "6,11", "7,11"},
		slip{"1,2,3,4\n5,6,0,8\n9,10,77,77\n13,14,15,12\n,,,", "it is no board, whether its first row is tiles or labels", "77,77", "7,11"},
		// Here the first 1 2 3 4 is labels after all, and is counted as it was given.
		slip{"1 2 3 4\n1 2 3 4\n5 6 0\n9 10 7 11\n13 14 15 12", "it needs 16 numbers and has 19:", "6 0", "6 0 8"},
	)
}

func TestLetterIsNoNumberOutsideASlideInHex(t *testing.T) {
	assertNamedAndMended(t, [count]int{5, 1, 2, 4, 9, 6, 3, 7, 13, 10, 11, 8, 14, 15, 12, 0},
		slip{"5 1 2 4 / 9 6 3 7 / 13 10 11 8 / 14 15 12 B", `"B" is not a tile`, "B", "0"},
		slip{"5 1 2 4 / 9 6 3 7 / 13 10 b 8 / 14 15 12 0", `"b" is not a tile`, "b", "11"},
	)
	assertNamedAndMended(t, early2048,
		slip{"2 0 0 4 / 0 B 0 0 / 0 0 4 0 / 0 0 2 8", `"B" is not a tile`, "B", "8"},
		slip{"a b c d\n2 0 0 4\n0 B 0 0\n0 0 4 0\n0 0 2 8", `"B" is not a tile`, "B", "8"},
	)
}

func TestLettersThatAreLabelsAreNotCounted(t *testing.T) {
	assertNamedAndMended(t, meant2048,
		slip{"A 2 0 0 4\nB 4 8 0 0\nC 0 16 32\nD 512 128 64 32", `row 3 ("0 16 32") has 3 numbers:`, "C", "C 0"},
		slip{"A,B,C,D\n2,0,0,4\n4,8,0,0\n0,16,32,\n512,128,64,32", `row 3 ("0 16 32") has 3 numbers:`, "16,32,", "0,16,32"},
	)
	assertNamedAndMended(t, early2048,
		slip{"  1 2 3 4\nA 2 0 0 4\nB 0 8 0\nC 0 0 4 0\nD 0 0 2 8", `row 2 ("0 8 0") has 3 numbers:`, "8 0", "8 0 0"},
	)
	// The first column is tiles, though it looks like labels too.
	assertNamedAndMended(t, [count]int{1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15, 4, 8, 12, 0},
		slip{"A B C D\n1 5 9 13\n2 6 10 14\n3 7 15\n4 8 12 0", "it needs 16 numbers and has 15: tile 11 is missing", "7", "7 11"},
	)
}

func TestMistypedTileIsLeftForTheGameToName(t *testing.T) {
	for text, want := range map[string][count]int{
		"A B C D\n2 0 0 4\n4 8 0 0\n0 0 17 32\n512 128 64 32": {2, 0, 0, 4, 4, 8, 0, 0, 0, 0, 17, 32, 512, 128, 64, 32},
		"0,1,2,3\n2,,,4\n4,8,,\n,,17,32\n512,128,64,32":       {2, 0, 0, 4, 4, 8, 0, 0, 0, 0, 17, 32, 512, 128, 64, 32},
		"1,2,3,4\n2,,,4\n4,9,,\n,,16,32\n512,128,64,32":       {2, 0, 0, 4, 4, 9, 0, 0, 0, 0, 16, 32, 512, 128, 64, 32},
		"1 2 3 4\n5 6 0 8\n9 10 6 11\n13 14 15 12":            {1, 2, 3, 4, 5, 6, 0, 8, 9, 10, 6, 11, 13, 14, 15, 12},
	} {
		got, err := Parse(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestRefusalQuotesTheRowThatItCounted(t *testing.T) {
	assertNamedAndMended(t, [count]int{2, 512, 2, 4, 2, 2, 32, 0, 4, 0, 0, 4, 1024, 8, 4, 2},
		slip{"2048\n2 512 2 4\n2 2 32 0\n4 0 0 4", `row 1 ("2048") has 1 number:`, "4 0 0 4", "4 0 0 4\n1024 8 4 2"},
		slip{"2 512 2 4\n2 2 32 0\n4 0 0 4\n1,024 8 4 2", `row 4 ("1 024 8 4 2") has 5 numbers:`, ",", ""},
	)
}
