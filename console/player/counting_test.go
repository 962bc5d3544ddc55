package player

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console/player/internal/save"
)

// What the screen says of a game's chance of the best score.
const (
	counts  = ""
	helped  = "(helped: not counted for best)"
	atStake = "A move here would stop this game counting for best."
)

func standing(frame string) (said string) {
	for _, phrase := range []string{helped, atStake} {
		if strings.Contains(frame, phrase) {
			said += phrase
		}
	}
	return said
}

func TestWhenAGameStopsCounting(t *testing.T) {
	for keys, want := range map[string]struct {
		saved, standing string
		best            int
	}{
		"ww?w":  {"ww?w", helped, 8},
		"wwgxw": {"ww?w", helped, 8},
		"wwpu":  {"wwpu", helped, 8},
		"ww?nw": {"ww?nw", counts, 8},
		"w?nu":  {"w?nu", helped, 4},
		"n?u":   {"n?u", counts, 0},
		"n?ur":  {"n?", helped, 0},

		// Looking back is free. A space starts another run.
		"wwu":           {"wwu", atStake, 8},
		"wwuur":         {"wwu", atStake, 8},
		"wwuaxc":        {"wwu", atStake, 8}, // None of these keys moves.
		"wwuuurrrw":     {"www", counts, 12},
		"wwuu r rw":     {"www", counts, 12},
		"wnwuuurrrw":    {"wnww", counts, 8},
		"wwnuw":         {"wwnuw", counts, 12},
		"wwnwuu?rrww":   {"ww?nwww", counts, 12}, // The hint was for the first game.
		"wwnwuuu?rrrww": {"w?wnwww", counts, 12},

		"wwuww":     {"wwuww", helped, 8},
		"wwuurww":   {"wwuww", helped, 8},
		"wwuwu":     {"wwuwu", helped, 8},
		"wwunuww":   {"wwunuww", helped, 8},
		"wwunu":     {"wwunu", helped, 8},
		"wwu?":      {"w?wu", helped, 8},
		"wwu?rw":    {"w?ww", helped, 8},
		"wwu??rw":   {"w?ww", helped, 8},
		"wwu? rw":   {"w?ww", helped, 8},
		"wwu?ur rw": {"w?ww", helped, 8},
		"wwugxrw":   {"w?ww", helped, 8},
		"wwug~":     {"w?wuwwwwww", helped, 8},
		"ww?uu":     {"ww?uu", helped, 8},
		"wnunu?":    {"wnu?nu", helped, 4},
		"wn?u?":     {"w?n?u", helped, 4},
	} {
		var saved save.Record
		var f *fake
		for _, keys := range strings.Split(keys, " ") {
			f, _, _ = run{keys: keys}.on(t, true, &saved)
		}
		reopened, _, err := run{}.on(t, true, &saved)
		require.NoError(t, err, keys)
		assert.Equal(t, want.saved, f.savedKeys(), keys)
		assert.Equal(t, want.best, saved.Best, keys)
		assert.Equal(t, want.standing, standing(f.waiting), keys)
		assert.Equal(t, want.standing, standing(reopened.waiting), keys)
	}
}

// Earlier versions saved these keys, and piped keys still do. A hint after the u is not in them.
func TestRedoInASaveIsHelp(t *testing.T) {
	for _, keys := range []string{"wwurwww", "wwuur", "wwuru", "wwnwuur"} {
		saved := save.Record{Game: "ladder", Best: 8, Slots: []save.Slot{{Keys: []byte(keys)}}}
		f, _, err := run{keys: "rrww"}.on(t, true, &saved)
		require.NoError(t, err)
		assert.Equal(t, helped, standing(f.frames[0]), keys)
		assert.Equal(t, 8, saved.Best, keys)
	}
}

func TestPipedKeysAreSavedAsTheyCame(t *testing.T) {
	for keys, want := range map[string]string{"wwuurr": "wwuurr", "wnur": "wnur", "wnu?": "wnu?", "wwu?": "wwu", "wwugx": "wwu"} {
		var saved save.Record
		f, _, err := run{pipe: true, keys: keys}.on(t, true, &saved)
		require.NoError(t, err)
		assert.Equal(t, want, f.savedKeys())
	}

	u, f := seated(begun(t, true, save.Setup{}), "wwu?")
	u.keyboard = false
	require.NoError(t, u.play(false))
	assert.Equal(t, "w?wu", f.savedKeys(), "but a hint that a terminal shows counts")
}

func TestNothingIsAtStakeWithoutABestScore(t *testing.T) {
	u, f := seated(begun(t, true, save.Setup{Board: &[16]int{3}}), "wwu")
	require.NoError(t, u.play(false))
	assert.Contains(t, f.waiting, "best 0  (not counted for best)")
	assert.Empty(t, standing(f.waiting))

	u, f = seated(begun(t, true, save.Setup{}), "wwuu?ru")
	u.recorded = false
	require.NoError(t, u.play(false))
	assert.NotContains(t, strings.Join(f.frames, ""), "best")
}

func TestKeysThatTheWriterHoldsNeverChange(t *testing.T) {
	for name, change := range map[string]func(*match[ladder]){
		"r, then another key": func(m *match[ladder]) { m.redoUnrecorded(); m.newGame() },
		"a hint":              (*match[ladder]).backdateAid,
	} {
		m, err := replay(ladderGame(true), save.Slot{Keys: []byte("wwu")})
		require.NoError(t, err)
		held := m.keys
		change(m)
		assert.Equal(t, "wwu", string(held), name)
	}
}

// Past the limit some keys are missing, so the last u need not be the one that r takes back.
func TestRedoDoesNotBringKeysBackUnderTheLimit(t *testing.T) {
	u, _ := seated(begun(t, true, save.Setup{}), "wuwur?")
	u.keys = bytes.Repeat([]byte("n"), save.MaxKeys-1)
	require.NoError(t, u.play(false))
	assert.Equal(t, save.MaxKeys+1, len(u.keys))
}
