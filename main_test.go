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

func saveHolding(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "game.save")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// A transcript is a seed and keys on one line, then what the original printed.
func TestTranscriptsOfTheOriginals(t *testing.T) {
	spellings := []*strings.Replacer{
		strings.NewReplacer(),
		strings.NewReplacer("w", "\x1b[A", "s", "\x1b[B", "d", "\x1bOC", "a", "\x1bOD"),
		strings.NewReplacer("w", "K", "s", "j", "d", "l", "a", "H", "p", "P"),
	}
	for game, dir := range map[string]string{"slide": "slide15", "2048": "g2048"} {
		paths, err := filepath.Glob(dir + "/testdata/*.transcript")
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			head, want, _ := strings.Cut(read(t, path), "\n")
			seed, keys, _ := strings.Cut(head, " ")
			for _, spelling := range spellings {
				got := frames(t, spelling.Replace(keys), game+" --seed "+seed)
				require.Equal(t, want, "\f"+strings.Join(got, "\f"), path)
			}
		}
	}
}

func TestUsageErrors(t *testing.T) {
	zeros := strings.Repeat(",0", 15)
	for line, want := range map[string]string{
		"":                         "no game",
		"chess":                    `unknown game "chess"`,
		"slide 2048":               `unexpected argument "2048"`,
		"slide --\x1bc":            `unknown flag "--\x1bc"`,
		"slide --seed":             "--seed needs a value",
		"slide --save --color":     "--save needs a value",
		"slide --seed -1":          `bad --seed "-1"`,
		"slide --seed=4294967296":  `bad --seed "4294967296"`,
		"slide --color=no":         "--color takes no value",
		"2048 --solve":             "slide only",
		"slide --solve --auto":     "does not go with",
		"slide --board 1,2":        "needs 16 numbers and has 2",
		"slide --board 16" + zeros: "tile 16 is out of range",
		"slide --board 1" + zeros:  "gap (0) is repeated",
		"slide --solve --board 1,1,3,4,5,6,7,8,9,10,11,12,13,14,15,0":    "tile 1 is repeated",
		"slide --standard --board 1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0": "cannot be solved",
		"2048 --board 0" + zeros:      "empty",
		"2048 --board 1" + zeros:      "tile 1 is not a power of two",
		"2048 --board 6" + zeros:      "tile 6 is not a power of two",
		"2048 --board 262144" + zeros: "tile 262144 is not",
	} {
		stdout, stderr, status := invoke("", line)
		assert.Empty(t, stdout, line)
		assert.Contains(t, stderr, want, line)
		assert.Equal(t, 2, status, line)
	}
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

func TestEachStartIsANewGame(t *testing.T) {
	deals := map[string]bool{}
	for range 5 {
		deals[last(t, "", "slide")] = true
	}
	assert.Greater(t, len(deals), 3)
}

func TestUndoAndRedo(t *testing.T) {
	for _, game := range []string{"slide --seed 1", "2048 --seed 1", "2048 --seed 1 --standard"} {
		for keys, same := range map[string]string{
			"wasuuu": "", "uuwas": "was", "wasuurrrr": "was", "wasuuas": "was", "wasuusr": "ws",
			"wax\nu": "w", "wasnu": "was", "wanwuurr": "wanw", "w?cagx": "wa",
		} {
			assert.Equal(t, last(t, same, game), last(t, keys, game), "%s: %q", game, keys)
		}
	}
	assert.Equal(t, last(t, "wa", "2048 --seed 1"), last(t, "wpua", "2048 --seed 1"))
	assert.Len(t, frames(t, "urc?wun", "2048"), 8, "every key draws")
	assert.Len(t, frames(t, "urc?wun", "slide --seed 1"), 4, "only changes draw")
}

func TestGameOverScreen(t *testing.T) {
	game := "2048 --seed 1 --board " + stuck
	assert.Len(t, frames(t, "axxx", game), 2, "one more key ends it")
	assert.Equal(t, last(t, "", game), last(t, "au", game))
	assert.Len(t, frames(t, "xxx", "2048 --board", last(t, "a", game)), 1, "a pasted frame is over too")
	assert.Contains(t, last(t, "", "slide --board 1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,_"), "游戏胜利")
}

func TestNewDealFollowsFromTheGenerator(t *testing.T) {
	// A slide deal draws 16 numbers and a 2048 deal 6; the seed is one step on.
	for game, draws := range map[string]int{"slide": 16, "2048": 6} {
		state := uint32(1)
		for range draws + 1 {
			state = state*214013 + 2531011
		}
		shown, path := fmt.Sprint(game, " --seed ", state), saveHolding(t, "")
		dealt := last(t, "nwasd", game+" --seed 1 --save", path)
		assert.Equal(t, last(t, "wasd", shown), dealt)
		assert.Equal(t, dealt, last(t, "", shown+" --save", path), "that seed contradicts nothing")
	}
}

func TestSolveAndAutoplay(t *testing.T) {
	moves, _, status := invoke("", "slide --seed 3 --solve")
	require.Zero(t, status)
	require.Regexp(t, "^[wasd]+\n$", moves)
	assert.Contains(t, last(t, moves, "slide --seed 3"), "13\t15\t14\t\t\n游戏胜利\n")
	assert.Contains(t, last(t, "\x03", "slide --seed 3 --standard --auto"), "13\t14\t15\t\t\n游戏胜利\n", "no key is read")

	path := saveHolding(t, "")
	played := frames(t, "g", "2048 --seed 1 --board 0,8,16,32/16,32,64,128/8,16,32,64/1024,32,64,128 --save", path)
	assert.Greater(t, len(played), 2)
	assert.Regexp(t, "keys [wasd]+\n", read(t, path), "its moves are saved like any others")
}

func TestSavedGameComesBackExactly(t *testing.T) {
	sittings := []string{"wasdw", "uu", "rasd", "nwa", "uuu", "?rsd", "uuuuuuuuuu"}
	for _, game := range []string{"slide", "2048"} {
		for _, flags := range []string{" --seed 9", " --seed 9 --standard"} {
			path, soFar := filepath.Join(t.TempDir(), "game"), ""
			for i, keys := range sittings {
				line := game
				if i%2 == 0 { // Repeating the flags makes no difference.
					line += flags
				}
				got := frames(t, keys, line+" --save", path)
				assert.Equal(t, last(t, soFar, game+flags), got[0])
				soFar += keys
				assert.Equal(t, last(t, soFar, game+flags), got[len(got)-1])
			}
		}
	}
}

// These files pin format 1 and the order of the random draws. Never change them.
func TestSampleSavesOpen(t *testing.T) {
	for _, c := range []struct{ game, path, want string }{
		{"slide", "slide15/testdata/classic.save", "step: 11 5 8 4 3 12 6 2 14 7 9 15 11 1 10 13"},
		{"slide", "slide15/testdata/standard.save", "step: 5 1 3 4 12 7 15 6 2 10 13 8 5 14 9 11"},
		{"2048", "g2048/testdata/classic.save", "2 2 0 0 16 4 8 0 2 2 16 8 8 128 2 2"},
		{"2048", "g2048/testdata/standard.save", "0 0 64 4 0 2 32 2 4 4 8 4 8 4 32 2"},
	} {
		path := saveHolding(t, read(t, c.path))
		assert.Equal(t, strings.Fields(c.want), strings.Fields(last(t, "", c.game+" --save", path)), c.path)
		assert.Equal(t, read(t, c.path), read(t, path))
	}
}

func TestFinishedSaveDealsAgain(t *testing.T) {
	for game, c := range map[string][2]string{"slide": {"p", ""}, "2048": {"a", " --board " + stuck}} {
		path := saveHolding(t, "")
		frames(t, c[0], game+c[1]+" --save", path)
		assert.Equal(t, last(t, "", game+" --seed 5"), last(t, "u", game+" --seed 5 --save", path))
	}
}

func TestBestScoreCountsUnaidedGames(t *testing.T) {
	// In the original, with seed 1, these keys merge two 2s and no more.
	const scores4 = "wa"
	for _, c := range []struct {
		sittings []string
		flags    string
		counts   bool
	}{
		{[]string{scores4}, "", true},
		{[]string{"unu" + scores4}, "", true},
		{[]string{scores4 + "n?"}, "", true},
		{[]string{scores4, "up"}, "", true},
		{[]string{scores4 + "ur"}, "", false},
		{[]string{"pu" + scores4}, "", false},
		{[]string{scores4 + "p"}, "", false},
		{[]string{"?", scores4}, "", false},
		{[]string{"gx" + scores4}, "", false},
		{[]string{"a"}, " --board 2,2" + strings.Repeat(",0", 14), false},
	} {
		path := saveHolding(t, "")
		for _, keys := range c.sittings {
			frames(t, keys, "2048 --seed 1"+c.flags+" --save", path)
		}
		if c.counts {
			assert.Contains(t, read(t, path), "\nbest 4\n", c.sittings)
		} else {
			assert.NotContains(t, read(t, path), "best", c.sittings)
		}
	}
}

func TestBestScoreOutlivesTheGame(t *testing.T) {
	// Playing to the game-over screen takes as many keys as it has frames, less one.
	keys := strings.Repeat("wasd", 500)
	keys = keys[:len(frames(t, keys, "2048 --seed 1"))-1]
	best := func(path string) string { return regexp.MustCompile(`best \d+`).FindString(read(t, path)) }

	finished, undone := saveHolding(t, ""), saveHolding(t, "")
	frames(t, keys, "2048 --seed 1 --save", finished)
	want := best(finished)
	require.NotEmpty(t, want)
	frames(t, "w", "2048 --save", finished)
	assert.Equal(t, want, best(finished), "in the next game")
	frames(t, keys+"u", "2048 --seed 1 --save", undone)
	assert.Equal(t, want, best(undone), "after an undo from game over")
}

func TestBadSavesAreRefusedAndLeftAlone(t *testing.T) {
	good := read(t, "g2048/testdata/classic.save")
	for _, c := range []struct{ line, text, want string }{
		{"2048", good[:len(good)/2], "cut short"},
		{"2048", strings.Replace(good, "wasd", "wasa", 1), "damaged"},
		{"slide", "tilegames save 1\ngame slide\nrules classic\nseed 1\nkeys uw\nend 1bbf02e1\n", "cannot be played"},
		{"2048", strings.Replace(good, "save 1", "save 2", 1), "later version"},
		{"2048", read(t, "main.go"), "not a tilegames save"},
		{"slide", good, `holds the game "2048"`},
		{"2048 --seed 2", good, "--seed 2 contradicts"},
		{"2048 --standard", good, "--standard contradicts"},
		{"2048 --board " + stuck, good, "--board contradicts"},
	} {
		path := saveHolding(t, c.text)
		stdout, stderr, status := invoke("w", c.line+" --save", path)
		assert.Empty(t, stdout)
		assert.Contains(t, stderr, c.want)
		assert.Equal(t, 1, status, c.want)
		assert.Equal(t, c.text, read(t, path))
	}
}
