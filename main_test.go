package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// stuck is one move to the left from game over, whichever tile then comes.
const stuck = "0,8,16,32/16,32,64,128/8,16,32,64/16,32,64,128"

// invoke runs a command line, whose arguments are split at spaces.
func invoke(keys, line string, more ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = run(append(strings.Fields(line), more...), strings.NewReader(keys), &out, &errs)
	return out.String(), errs.String(), status
}

func frames(t *testing.T, keys, line string, more ...string) []string {
	t.Helper()
	stdout, stderr, status := invoke(keys, line, more...)
	require.Empty(t, stderr)
	require.Zero(t, status)
	return strings.Split(stdout, "\f")[1:]
}

func last(t *testing.T, keys, line string, more ...string) string {
	t.Helper()
	all := frames(t, keys, line, more...)
	return all[len(all)-1]
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestUsageErrors(t *testing.T) {
	zeros := strings.Repeat(",0", 15)
	for line, want := range map[string]string{
		"":                           "no game",
		"chess":                      `unknown game "chess"`,
		"slide 2048":                 `unexpected argument "2048"`,
		"slide --\x1bc":              `unknown flag "--\x1bc"`,
		"slide --seed":               "--seed needs a value",
		"slide --save --color":       "--save needs a value",
		"slide --save -h":            "--save needs a value",
		"slide --seed -1":            `bad --seed "-1"`,
		"slide --seed=4294967296":    `bad --seed "4294967296"`,
		"slide --color=no":           "--color takes no value",
		"2048 --solve":               "for 2048, --hint prints",
		"slide --solve --hint":       "does not go with --hint",
		"2048 --hint --save x":       "--hint does not go with",
		"slide --hint --auto":        "--hint does not go with",
		"slide --hint --color":       "--hint does not go with",
		"slide --solve --color":      "--solve does not go with",
		"slide --solve --save x":     "--solve does not go with",
		"slide --board -":            `type --board "$(cat FILE)"`,
		"2048 --hint --board -":      "standard input is empty",
		"slide --board --color":      "--board needs a value",
		"slide --save ---":           "--save needs a value",
		"slide --board 1 2 3":        "put the whole board in straight quotes, not curly ones\nFor example: --board \"5 1",
		"2048 --board 2 2048 0":      "put the whole board in straight quotes, not curly ones\nFor example: --board \"2 0",
		"slide --board “1 2 3”":      "straight quotes",
		"slide --board 1 x 3":        "put the whole board in straight quotes",
		"--board 1 slide extra":      `unexpected argument "extra"`,
		"--board 1 - 3 slide":        "put the whole board in straight quotes",
		"slide --hint --board 1,2,3": "has 3",
		"slide --board 16,16,3,4,5,6,7,8,9,10,11,12,13,14,15,1": "tile 16 is out of range",
		"slide --solve --auto":     "does not go with",
		"slide --board 1,2":        "needs 16 numbers and has 2",
		"slide --board 16" + zeros: "tile 16 is out of range",
		"slide --board 1" + zeros:  "the gap (0) is repeated, and tile 2 is missing",
		"slide --solve --board 1,1,3,4,5,6,7,8,9,10,11,12,13,14,15,0":    "tile 1 is repeated, and tile 2 is missing",
		"slide --board 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,6":            "tile 6 is repeated, and the gap (0) is missing",
		"slide --standard --board 1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0": "1 to 15 with the gap last",
		"2048 --board 0" + zeros:                                         "empty",
		"2048 --board 1" + zeros:                                         "tile 1 is not a power of two",
		"2048 --board 6" + zeros:                                         "tile 6 is not a power of two",
		"2048 --board 262144" + zeros:                                    "tile 262144 is not",
	} {
		stdout, stderr, status := invoke("", line)
		assert.Empty(t, stdout, line)
		assert.Contains(t, stderr, want, line)
		assert.Equal(t, 2, status, line)
	}
}

func TestUnsolvableBoardIsBlamedOnTheTypingFirst(t *testing.T) {
	_, stderr, _ := invoke("", "slide --standard --solve --board", "1 3 4 15 / 9 2 11 12 / 5 10 14 7 / 6 13 0 8")
	assert.Regexp(t, "(?s)check your typing.*no moves can solve.*real tiles.*gap first", stderr)
	assert.NotRegexp(t, ".{81}", stderr)
}

func TestMistypedTileUnderLabelsIsNamed(t *testing.T) {
	_, stderr, status := invoke("", "2048 --board", "0,1,2,3\n2,,,4\n4,8,,\n,,17,32\n512,128,64,32")
	assert.Contains(t, stderr, "tile 17 is not a power of two")
	assert.Equal(t, 2, status)
}

func TestHelpAndVersion(t *testing.T) {
	for _, line := range []string{"help", "-h", "--help", "slide -h", "2048 help", "--version"} {
		stdout, _, status := invoke("", line)
		assert.Regexp(t, `^(Usage: )?tilegames \S`, stdout)
		assert.Zero(t, status)
	}
	readme := read(t, "README.md")
	for _, flag := range regexp.MustCompile(`--\w+`).FindAllString(help, -1) {
		assert.Contains(t, readme, "`"+flag)
	}
}

func TestExitStatuses(t *testing.T) {
	assert.Len(t, frames(t, "w\x1b[27uwasd", "2048"), 2, "Esc quits")
	_, stderr, status := invoke("w\x03", "2048")
	assert.Empty(t, stderr)
	assert.Equal(t, 130, status)

	var errs strings.Builder
	assert.Equal(t, 1, run([]string{"slide"}, iotest.ErrReader(errors.New("boom")), io.Discard, &errs))
	assert.Contains(t, errs.String(), "boom")
}

func TestSolvePrintsAWin(t *testing.T) {
	moves, stderr, status := invoke("", "slide --seed 3 --solve")
	require.Zero(t, status)
	require.Regexp(t, "^[wasd]+\n$", moves)
	assert.Empty(t, stderr)
	assert.Contains(t, last(t, moves, "slide --seed 3"), "13\t15\t14\t\t\n游戏胜利\n")
}

func TestFlagsReachTheGame(t *testing.T) {
	assert.Contains(t, last(t, "", "slide --seed 3 --standard --auto"), "13\t14\t15\t\t\n游戏胜利\n")
	assert.Equal(t, "   0    8   16   32", last(t, "", "2048 --board="+stuck)[:19])

	path := filepath.Join(t.TempDir(), "game")
	assert.Equal(t, last(t, "wasd", "2048 --seed 1 --save", path), last(t, "", "2048 --save", path))
	_, stderr, status := invoke("", "slide --save", path)
	assert.Contains(t, stderr, `holds the game "2048"`)
	assert.Equal(t, 1, status)
}

func TestExampleBoardsAreGood(t *testing.T) {
	for game, board := range sampleBoards {
		assert.NotEmpty(t, last(t, "", game+" --standard --board", board))
	}
}

func TestBoardsAsPeopleHaveThem(t *testing.T) {
	want := last(t, "", "slide --board 5,1,2,3,9,6,7,4,13,10,11,8,0,14,15,12")
	for _, board := range []string{want, "5,1,2,3,9,6,7,4,13,10,11,8,16,14,15,12", "-------\n5|1|2|3\n9|6|7|4\n13|10|11|8\n|14|15|12"} {
		assert.Equal(t, want, last(t, "", "slide --board", board), board)
	}
	gapFirst := ",1,2,3,5,6,7,4,9,10,11,8,13,14,15,12"
	assert.Equal(t, last(t, "", "slide --board 0"+gapFirst), last(t, "", "slide --board 16"+gapFirst))
	full := "16" + strings.Repeat(",2", 15)
	assert.Equal(t, strings.Split(full, ","), strings.Fields(last(t, "", "--board "+full+" 2048")), "there, 16 is a tile")
}

func TestSavedSlideContinuesWhicheverWayItsGapIsWritten(t *testing.T) {
	const board = "slide --board 5,1,2,3,9,6,7,4,13,10,11,8,%d,14,15,12 --save"
	path := filepath.Join(t.TempDir(), "game")
	left := last(t, "s", fmt.Sprintf(board, 0), path)
	assert.Equal(t, left, last(t, "", fmt.Sprintf(board, 16), path))
	_, stderr, _ := invoke("", "slide --board 1,2,3,4,5,6,7,8,9,10,11,12,13,14,16,15 --save", path)
	assert.Contains(t, stderr, "began from another board")
}

func TestHint(t *testing.T) {
	for line, want := range map[string]string{
		"slide --board 1,2,3,4,5,6,7,8,9,0,10,12,13,14,11,15": "awa\n",
		"slide --board 1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0": "\n",
		"2048 --board 2,4,8,16" + strings.Repeat(",0", 12):    "s\n",
	} {
		stdout, stderr, status := invoke("", line+" --hint")
		assert.Equal(t, want, stdout)
		assert.Empty(t, stderr, "it is no terminal")
		assert.Zero(t, status)
	}
	stdout, stderr, status := invoke("", "2048 --hint --board 2,4,2,4,4,2,4,2,2,4,2,4,4,2,4,2")
	assert.Empty(t, stdout)
	assert.Contains(t, stderr, "no move is left")
	assert.Equal(t, 1, status)
}

func TestBoardFromStandardInput(t *testing.T) {
	const board = "1 2 3 4 5 6 0 8 9 10 7 11 13 14 15 12\n"
	for _, c := range []struct{ line, input, want string }{
		{"slide --solve --board -", board, "waw\n"},
		{"slide --hint --board=-", board + strings.Repeat(" ", 64<<10-len(board)), "waw\n"},
		{"2048 --hint --board -", last(t, "", "2048 --board 2,4,8,16"+strings.Repeat(",0", 12)), "s\n"},
	} {
		stdout, stderr, status := invoke(c.input, c.line)
		assert.Equal(t, c.want, stdout)
		assert.Empty(t, stderr)
		assert.Zero(t, status)
	}
}

func TestStandardInputIsReadNoFurtherThanAskedFor(t *testing.T) {
	trap := iotest.ErrReader(errors.New("read too far"))
	for _, c := range []struct {
		line   string
		stdin  io.Reader
		stderr string
		status int
	}{
		{"slide --solve --board -", io.MultiReader(strings.NewReader(strings.Repeat(" ", 64<<10+1)), trap), "more than 64 KiB", 2},
		{"slide --solve --board -", trap, "reading the board: read too far", 1},
		{"2048 --hint", trap, `^This answers a random deal\. The seed is \d+\. .*--board -\.\n$`, 0},
	} {
		var stderr strings.Builder
		assert.Equal(t, c.status, run(strings.Fields(c.line), c.stdin, io.Discard, &stderr))
		assert.Regexp(t, c.stderr, stderr.String())
	}
}

func TestAnswerForARandomDealNamesItsSeed(t *testing.T) {
	moves, stderr, _ := invoke("", "slide --hint")
	assert.Contains(t, last(t, moves, "slide --seed", regexp.MustCompile(`\d+`).FindString(stderr)), "游戏胜利")
}
