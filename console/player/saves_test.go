package player_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console/player"
)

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

func TestNewDealFollowsFromTheGenerator(t *testing.T) {
	// A slide deal draws 16 numbers and a 2048 deal 6; the seed is one step on.
	for draws, game := range map[int]command{16: slide, 6: tiles} {
		state := uint32(1)
		for range draws + 1 {
			state = state*214013 + 2531011
		}
		shown, path := game.seed(state), saveHolding(t, "")
		dealt := game.seed(1).save(path).last(t, "nwasd")
		assert.Equal(t, shown.last(t, "wasd"), dealt)
		assert.Equal(t, dealt, shown.save(path).last(t, ""), "that seed contradicts nothing")
	}
}

func TestAutoplayIsSavedAsMoves(t *testing.T) {
	path := saveHolding(t, "")
	played := tiles.seed(1).board(doomed).save(path).frames(t, "g")
	assert.Greater(t, len(played), 2)
	assert.Regexp(t, "moves [wasd]+\n", read(t, path))
}

func TestSavedGameComesBackExactly(t *testing.T) {
	runs := []string{"wasdw", "uu", "rasd", "nwa", "uuu", "?rsd", "uuuuuuuuuu"}
	for _, bare := range []command{slide, tiles} {
		for _, flagged := range []command{bare.seed(9), bare.seed(9).standard()} {
			path, soFar := filepath.Join(t.TempDir(), "game"), ""
			for i, keys := range runs {
				// Repeating the flags makes no difference.
				got := [...]command{flagged, bare}[i%2].save(path).frames(t, keys)
				assert.Equal(t, flagged.last(t, soFar), got[0])
				soFar += keys
				assert.Equal(t, flagged.last(t, soFar), got[len(got)-1])
			}
		}
	}
}

// These files pin formats 1 to 4, and the order of the random draws. Never change them.
func TestSampleSavesOpen(t *testing.T) {
	for _, c := range []struct {
		game       command
		path, want string
	}{
		{slide, "slide15/testdata/classic.save", "step: 11 5 8 4 3 12 6 2 14 7 9 15 11 1 10 13"},
		{slide, "slide15/testdata/standard.save", "step: 5 1 3 4 12 7 15 6 2 10 13 8 5 14 9 11"},
		{slide, "slide15/testdata/two-games.save", "step: 3 3 8 4 12 5 6 2 14 7 9 15 11 1 10 13"},
		{slide, "slide15/testdata/list.save", "step: 1 3 5 8 4 12 6 2 14 7 9 15 11 1 10 13"},
		{tiles, "g2048/testdata/list.save", "4 2 0 0 0 0 0 0 2 0 0 0 0 0 0 0"},
		{tiles, "g2048/testdata/three-slots.save", "2 8 2 0 4 0 0 0 0 0 0 0 4 0 0 0"},
		{tiles, "g2048/testdata/ten-games.save", "0 0 2 0 0 0 0 0 0 0 0 0 0 4 2 0"},
		{tiles, "g2048/testdata/classic.save", "2 2 0 0 16 4 8 0 2 2 16 8 8 128 2 2"},
		{tiles, "g2048/testdata/standard.save", "0 0 64 4 0 2 32 2 4 4 8 4 8 4 32 2"},
	} {
		sample := read(t, "../../"+c.path)
		path := saveHolding(t, sample)
		assert.Equal(t, strings.Fields(c.want), strings.Fields(c.game.save(path).last(t, "")), c.path)
		assert.Equal(t, sample, read(t, path))
	}
}

func TestFormat4IsWrittenAsItIsPinned(t *testing.T) {
	for golden, game := range map[string]command{"../../slide15/testdata/list.save": slide, "../../g2048/testdata/list.save": tiles} {
		path := saveHolding(t, read(t, golden))
		game.save(path).frames(t, "ur")
		assert.Equal(t, read(t, golden), read(t, path))
	}
}

// What each file holds was worked out from its keys.
func TestOldSavesKeepEveryGame(t *testing.T) {
	for _, c := range []struct {
		game       command
		path, want string
	}{
		{slide, "slide15/testdata/classic.save", "playing 1 | named helped moves wasdwasdwasd undone 1"},
		{slide, "slide15/testdata/two-games.save", "playing 1 | helped moves wasp undone 1 | named moves wa undone 2"},
		{tiles, "g2048/testdata/three-slots.save", "best 848 playing 3 | board moves wasd | dealt | moves wasdwa | named"},
		{tiles, "g2048/testdata/ten-games.save", "best 24 playing 8 | moves wasd | helped moves was | board moves as | dealt | helped moves p | " +
			"moves wasdwasdwa | moves w undone 1 | moves s | dealt | moves d undone 1 | moves a undone 1 | named moves w undone 1"},
	} {
		path := saveHolding(t, read(t, "../../"+c.path))
		c.game.save(path).frames(t, "ur")
		text := regexp.MustCompile(`(?m)^(tilegames|game|rules|seed|end) .*|( \d+){16}`).ReplaceAllString(read(t, path), "")
		text = regexp.MustCompile(`number \d+`).ReplaceAllString(text, "|")
		assert.Equal(t, c.want, strings.Join(strings.Fields(text), " "), c.path)
	}
}

func TestFinishedSaveDealsAgain(t *testing.T) {
	for key, games := range map[string][2]command{"p": {slide, slide}, "a": {tiles.board(stuck), tiles}} {
		path, next := saveHolding(t, ""), games[1].seed(5)
		games[0].save(path).frames(t, key)
		assert.Equal(t, next.last(t, ""), next.save(path).last(t, "u"))
	}
}

func TestBestIsTheHighestScoreBeforeAnyHelp(t *testing.T) {
	// In the original, with seed 1, these keys merge two 2s and no more.
	const scores4 = "wa"
	for _, c := range []struct {
		runs   []string
		board  string
		counts bool
	}{
		{[]string{scores4}, "", true},
		{[]string{"unu" + scores4}, "", true},
		{[]string{scores4 + "n?"}, "", true},
		{[]string{scores4, "up"}, "", true},
		{[]string{scores4 + "ur"}, "", true},
		{[]string{"wur", "a"}, "", true},
		{[]string{"wunur", "a"}, "", true},
		{[]string{"wu?ra"}, "", false},
		{[]string{scores4 + "uasdwasd"}, "", true},
		{[]string{scores4 + "?sdwasd"}, "", true},
		{[]string{scores4 + "?sdwasd", "wasd"}, "", true},
		{[]string{"wu" + scores4}, "", false},
		{[]string{"pu" + scores4}, "", true},
		{[]string{"p", "u" + scores4}, "", true},
		{[]string{"p" + scores4}, "", false},
		{[]string{scores4 + "psdwasd"}, "", true},
		{[]string{"?", scores4}, "", false},
		{[]string{"gx" + scores4}, "", true},
		{[]string{"a"}, "2,2" + strings.Repeat(",0", 14), false},
	} {
		path := saveHolding(t, "")
		for _, keys := range c.runs {
			tiles.seed(1).board(c.board).save(path).frames(t, keys)
		}
		if c.counts {
			assert.Contains(t, read(t, path), "\nbest 4\n", c.runs)
		} else {
			assert.NotContains(t, read(t, path), "best", c.runs)
		}
	}
}

// A file of format 1 may lack the best score of a game that was helped afterwards.
func TestBestScoreThatWasLeftOutComesBack(t *testing.T) {
	path := saveHolding(t, "tilegames save 1\ngame 2048\nrules classic\nseed 1\nkeys wa?\nend 6a0b6519\n")
	tiles.save(path).frames(t, "n")
	assert.Contains(t, read(t, path), "\nbest 4\n")
}

func TestBestScoreOutlivesTheGame(t *testing.T) {
	// Playing to the game-over screen takes as many keys as it has frames, less one.
	keys := strings.Repeat("wasd", 500)
	keys = keys[:len(tiles.seed(1).frames(t, keys))-1]
	best := func(path string) string { return regexp.MustCompile(`best \d+`).FindString(read(t, path)) }

	finished, undone := saveHolding(t, ""), saveHolding(t, "")
	tiles.seed(1).save(finished).frames(t, keys)
	want := best(finished)
	require.NotEmpty(t, want)
	tiles.save(finished).frames(t, "w")
	assert.Equal(t, want, best(finished), "in the next game")
	tiles.save(finished).frames(t, "a")
	assert.Equal(t, want, best(finished), "and in its next run")
	tiles.seed(1).save(undone).frames(t, keys+"u")
	assert.Equal(t, want, best(undone), "after an undo from game over")
}

func TestUnwritableSaveFailsBeforePlay(t *testing.T) {
	for _, text := range []string{"", read(t, "../../g2048/testdata/classic.save")} {
		path := saveHolding(t, text)
		require.NoError(t, os.MkdirAll(filepath.Join(filepath.Dir(path), ".game.save.tilegames-tmp", "in the way"), 0o700))
		out, err := tiles.save(path).run("w")
		assert.Empty(t, out)
		assert.ErrorContains(t, err, "cannot be written")
	}
}

func TestNothingIsWrittenWhenNothingChanged(t *testing.T) {
	text := strings.ReplaceAll(read(t, "../../g2048/testdata/ten-games.save"), "\n", "\r\n")
	path, longAgo := saveHolding(t, text), time.Unix(1e9, 0)
	require.NoError(t, os.Chtimes(path, longAgo, longAgo))
	tiles.save(path).frames(t, "xcc")

	assert.Equal(t, text, read(t, path))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, longAgo.Unix(), info.ModTime().Unix())
	assert.NoFileExists(t, filepath.Join(filepath.Dir(path), ".game.save.tilegames-tmp"))
}

func TestBadSavesAreRefusedAndLeftAlone(t *testing.T) {
	good, ownBoard := read(t, "../../g2048/testdata/classic.save"), saveHolding(t, "")
	tiles.board(doomed).save(ownBoard).frames(t, "")
	for _, c := range []struct {
		game       command
		text, want string
	}{
		{tiles, good[:len(good)/2], "cut short"},
		{tiles, strings.Replace(good, "wasd", "wasa", 1), "damaged"},
		{slide, "tilegames save 1\ngame slide\nrules classic\nseed 1\nkeys uw\nend 1bbf02e1\n", "cannot be played"},
		{tiles, strings.Replace(good, "save 1", "save 5", 1), "later version"},
		{tiles, read(t, "run.go"), "not a tilegames save"},
		{slide, good, `holds the game "2048"`},
		{tiles.seed(2), good, "--seed 2 contradicts"},
		{tiles.standard(), good, "--standard contradicts"},
		{tiles.board(stuck), good, "--board contradicts the game in progress, which was dealt from seed "},
		{tiles.board(stuck), read(t, ownBoard), "which began from another board"},
	} {
		path := saveHolding(t, c.text)
		out, err := c.game.save(path).run("w")
		assert.Empty(t, out)
		assert.ErrorContains(t, err, c.want)
		assert.NotErrorIs(t, err, player.ErrBoard, "the command line is not to blame")
		assert.Equal(t, c.text, read(t, path))
		assert.NoFileExists(t, filepath.Join(filepath.Dir(path), ".game.save.tilegames-lock"))
	}
}
