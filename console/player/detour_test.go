package player

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console/player/internal/save"
)

// reopened starts a ladder on a save, and presses the keys.
func reopened(t *testing.T, lingers bool, saved save.Record, asked request, keys string) (*fake, error) {
	start, err := resume(saved, begun(t, lingers, asked.Setup), asked)
	if err != nil {
		return nil, err
	}
	s, f := seated(start.match, keys)
	s.opening, s.keyboard, f.saved = start, asked.keyboard, start.record()
	return f, s.play(false)
}

// finished was cheated to the top from the third rung.
var finished = save.Record{Game: "ladder", Setup: save.Setup{Seed: 7, Standard: true}, Best: 12, Keys: []byte("wwwp")}

var atKeyboard = request{Setup: save.Setup{Seed: 50}, keyboard: true}

func TestUndoGoesBackIntoAFinishedGame(t *testing.T) {
	for _, c := range []struct {
		lingers           bool
		keys, shown, kept string
	}{
		{true, "u", "rung 20", "wwwp"},
		{true, "uwuw", "rung 4", "wwwpuw"},
		{false, "u", "rung 3", "www"},
		{false, "wwuuuuw", "rung 3", "wwwuw"},
		{false, "uwur", "rung 4", "wwwwur"},
		{false, "uru", "rung 3", "www"},
	} {
		f, err := reopened(t, c.lingers, finished, atKeyboard, c.keys)
		require.NoError(t, err)
		assert.Contains(t, f.frames[0], "rung 0\n")
		assert.Contains(t, f.frames[0], "u goes back to the last game")
		assert.Contains(t, f.waiting, c.shown+"\n", c.keys)
		assert.Contains(t, f.waiting, "seed 7  standard", c.keys)
		assert.NotContains(t, f.waiting, "the last game was")
		assert.Equal(t, finished.Setup, f.saved.Setup)
		assert.Equal(t, c.kept, string(f.saved.Keys))
	}
}

func TestCrossingIsSavedWhateverTheRecordsLength(t *testing.T) {
	f, err := reopened(t, true, finished, atKeyboard, "wwuuu")
	require.NoError(t, err)
	assert.Equal(t, finished, f.saved)
}

func TestRedoReturnsToTheNewGame(t *testing.T) {
	f, err := reopened(t, false, finished, atKeyboard, "wwwww"+strings.Repeat("u", 20)+strings.Repeat("r", 20))
	require.NoError(t, err)
	assert.Contains(t, strings.Join(f.frames, ""), "r returns to the new one")
	assert.Contains(t, f.waiting, "rung 5\n")
	assert.NotContains(t, f.waiting, "goes back")
	assert.Equal(t, atKeyboard.Setup, f.saved.Setup)
}

func TestBestScoreCrossesToTheFinishedGame(t *testing.T) {
	f, err := reopened(t, false, finished, atKeyboard, "wwwwuuuuu")
	require.NoError(t, err)
	assert.Equal(t, finished.Setup, f.saved.Setup)
	assert.Equal(t, 16, f.saved.Best)
}

func TestNoWayBack(t *testing.T) {
	wonAtOnce := save.Record{Game: "ladder", Setup: save.Setup{Board: &[16]int{topRung}}}
	for _, c := range []struct {
		saved save.Record
		asked request
	}{{finished, request{}}, {wonAtOnce, atKeyboard}} {
		f, err := reopened(t, false, c.saved, c.asked, "u")
		require.NoError(t, err)
		assert.NotContains(t, f.frames[0], "goes back")
		assert.Contains(t, f.waiting, "Nothing to undo.")
	}
}

func TestChangeOfRulesIsShown(t *testing.T) {
	for _, c := range []struct {
		was, is bool
		want    string
	}{
		{true, false, "seed 0  classic (the last game was standard)"},
		{false, true, "seed 0  standard (the last game was classic)"},
		{true, true, "seed 0  standard"},
		{false, false, "seed 0"},
	} {
		saved := finished
		saved.Standard = c.was
		f, err := reopened(t, true, saved, request{Setup: save.Setup{Standard: c.is}}, "w")
		require.NoError(t, err)
		assert.Contains(t, f.waiting, c.want)
		assert.Equal(t, c.was != c.is, strings.Contains(f.waiting, "last game"))
	}
}

func TestSameCommandContinuesTheGameThatWasGoneBackTo(t *testing.T) {
	classic := finished
	classic.Standard = false
	for flag, asked := range map[string]request{
		"--seed 50":  {Setup: save.Setup{Seed: 50}, seedGiven: true, keyboard: true},
		"--standard": {Setup: save.Setup{Standard: true}, keyboard: true},
		"--board":    {Setup: save.Setup{Board: &[16]int{9}}, keyboard: true},
	} {
		for _, lingers := range []bool{false, true} {
			first, err := reopened(t, lingers, classic, asked, "uuw")
			require.NoError(t, err)
			second, err := reopened(t, lingers, first.saved, asked, "")
			require.NoError(t, err)
			assert.Equal(t, first.last(), second.last())
			assert.Contains(t, second.waiting, "without "+flag)

			piped := asked
			piped.keyboard = false
			_, err = reopened(t, lingers, first.saved, piped, "")
			assert.ErrorContains(t, err, flag+" contradicts", "pipes are strict")
		}
		ordinary := classic
		ordinary.Keys = []byte("wwu")
		_, err := reopened(t, true, ordinary, asked, "")
		assert.ErrorContains(t, err, flag+" contradicts", "and so is a keyboard, with any other game")
	}
}
