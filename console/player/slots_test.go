package player

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console/player/internal/save"
)

// A run is one start of the ladder on a save.
type run struct {
	seed           uint32 // 0 leaves the flag out, and deals seed 99
	standard, pipe bool
	keys           string
}

func (r run) on(t *testing.T, lingers bool, saved *save.Record) (*fake, *ui[ladder], error) {
	setup := save.Setup{Seed: r.seed, Standard: r.standard}
	if r.seed == 0 {
		setup.Seed = 99
	}
	u, f := seated(begun(t, lingers, setup), r.keys)
	u.keyboard, u.onTerminal = !r.pipe, !r.pipe
	if saved.Slots != nil {
		opened := *saved
		opened.Slots = slices.Clone(saved.Slots)
		if err := u.resume(opened, r.seed != 0); err != nil {
			return nil, nil, err
		}
	}
	f.saved = *saved
	require.NoError(t, u.play(false))
	*saved = f.saved
	return f, u, nil
}

// summary gives each slot's seed and keys, with a star on the one in play.
func summary(r save.Record) string {
	var slots []string
	for _, s := range r.Slots {
		slots = append(slots, fmt.Sprintf("%d:%s", s.Seed, s.Keys))
	}
	slots[r.Playing] = "*" + slots[r.Playing]
	return strings.Join(slots, " ")
}

func TestRunsOnOneSave(t *testing.T) {
	won := run{seed: 7, standard: true, keys: "wwwp"}
	left := run{seed: 7, keys: "wwn"} // unfinished, but at a deal
	for name, c := range map[string]struct {
		exitsAtTheWin bool
		runs          []run
		holds         string
		shows, lacks  string // patterns for the last screen
		refusal       string // of the last run
	}{
		"a finished game stays": {
			runs: []run{won, {seed: 5}}, holds: "7:wwwp *5:",
			shows: `(?s)rung 0\n.*best 12  seed 5  classic \(the previous game was standard\).*u goes back to the previous game`,
		},
		"the way back is named only at the start": {runs: []run{won, {seed: 5, keys: "w"}}, holds: "7:wwwp *5:w", lacks: "previous game"},
		"and after an n on another day":           {runs: []run{left, {}}, holds: "*7:wwn", shows: "u goes back to the previous game"},
		"but not twice at the n itself":           {runs: []run{left}, holds: "*7:wwn", shows: "u takes it back", lacks: "previous game"},
		"nor where there is none":                 {runs: []run{{seed: 7, keys: "nu"}, {}}, holds: "*7:nu", lacks: "previous game"},
		"a game between two names both ways": {
			runs: []run{left, {seed: 5, keys: "u"}, {}}, holds: "*7:wwn 5:", shows: `(?s)r leads to the next.*u goes back to the previous game`,
		},
		"the same rules are no news": {runs: []run{won, {seed: 5, standard: true}}, holds: "7:wwwp *5:", shows: "seed 5  standard\n"},
		"u crosses on another day": {
			runs: []run{won, {seed: 5}, {keys: "u"}}, holds: "*7:wwwp 5:",
			shows: `(?s)rung 20\n.*seed 7  standard\n.*r leads to the next`,
		},
		"the flags' game starts if the one gone back to is over": {
			runs: []run{won, {seed: 5, keys: "wuu"}, {seed: 6}}, holds: "7:wwwp 5:wu *6:", shows: "seed 6",
		},
		"holding u loses nothing": {
			runs:  []run{won, {seed: 5, keys: "wwwwuuuuuuuuuuuu"}, {seed: 5, keys: "rrrrrrrrrrrr"}},
			holds: "7:wwwp *5:wwww", shows: `(?s)rung 4\n.*best 16.*Nothing to redo`,
		},
		"a move in the earlier game keeps the later": {runs: []run{won, {seed: 5, keys: "wuuuwrr"}}, holds: "7:wwwpuw *5:w", shows: "rung 1\n"},
		"u passes over a win that would end the loop": {
			exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "u"}, {seed: 5}}, holds: "*7:wwwpu 5:", shows: "rung 3\n",
		},
		"and so does r": {exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "u"}, {seed: 5, keys: "r"}}, holds: "7:wwwp *5:", shows: "seed 5"},
		"the earlier game, won again, costs no later one": {
			exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "wuup"}, {}}, holds: "7:wwwpup 5:wu *99:", shows: "seed 99",
		},
		"a pipe's r wins again, and that ends it": {
			exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "u"}, {pipe: true, keys: "ru"}}, holds: "*7:wwwpur 5:",
		},

		"an untouched game gives way to other flags": {runs: []run{won, {seed: 5}, {seed: 6, standard: true}}, holds: "7:wwwp *6:", shows: "seed 6  standard\n"},
		"even to the earlier game's":                 {runs: []run{won, {seed: 5}, {standard: true}}, holds: "7:wwwp *99:", shows: "standard"},
		"n and ? are no moves":                       {runs: []run{won, {seed: 5, keys: "?n"}, {seed: 3}}, holds: "7:wwwp *3:"},
		"one game needs one slot":                    {runs: []run{{seed: 5}, {seed: 6, keys: "u"}}, holds: "*6:", shows: "Nothing to undo"},
		"other rules start another game": {
			runs: []run{left, {standard: true}}, holds: "7:wwn *99:", shows: `best 8  seed 99  standard \(the previous game was classic\)`,
		},
		"and u leads back":         {runs: []run{left, {standard: true, keys: "uu"}}, holds: "*7:wwnu 99:", shows: "rung 2\n"},
		"a deal's own flags go on": {runs: []run{left, {seed: 7}, {seed: 8}}, holds: "*7:wwn", shows: "seed 8"},

		"other flags start another game in the middle of one": {
			runs: []run{{seed: 7, keys: "w"}, {seed: 6}}, holds: "7:w *6:", shows: "u goes back to the previous game",
		},
		"also after n and u":          {runs: []run{{seed: 7, keys: "wnu"}, {seed: 6}}, holds: "7:wnu *6:"},
		"an earlier game's flags too": {runs: []run{won, {seed: 5, keys: "w"}, {seed: 7}}, holds: "7:wwwp 5:w *7:"},
		"the newest game's command leaves the player in an earlier one": {
			runs: []run{left, {seed: 5, keys: "wuuu"}, {seed: 5}}, holds: "*7:wwnu 5:wu",
			shows: "(?s)rung 2\n.*You went back to this game, so it continues. --seed 5 matches your newest game",
		},
		"a middle game's does not": {
			runs: []run{left, {seed: 5, keys: "w"}, {seed: 6, keys: "uuu"}, {seed: 5}}, holds: "5:wu 7:wwn *5:", lacks: "You went back",
		},
		"u leads back to the game that was left, not to the newest": {
			runs: []run{left, {seed: 5, keys: "wuu"}, {seed: 6, keys: "u"}}, holds: "5:wu *7:wwn 6:",
		},
		"the game just played comes before the new one": {
			runs: []run{left, {seed: 5, keys: "wuuuwn"}, {seed: 6, keys: "w"}}, holds: "5:wu 7:wwnuwn *6:w",
		},

		"a pipe is refused under way":       {runs: []run{won, {seed: 5, keys: "w"}, {seed: 6, pipe: true}}, refusal: "--seed 6 contradicts.*has seed 5"},
		"and at a deal":                     {runs: []run{left, {standard: true, pipe: true}}, refusal: "--standard contradicts"},
		"and with an earlier game's flags":  {runs: []run{won, {seed: 5, keys: "w"}, {seed: 7, pipe: true}}, refusal: "--seed 7 contradicts"},
		"and with the newest game's":        {runs: []run{left, {seed: 5, keys: "u"}, {seed: 5, pipe: true}}, refusal: "--seed 5 contradicts"},
		"a pipe does not cross":             {runs: []run{won, {seed: 5, pipe: true, keys: "uw"}}, holds: "7:wwwp *5:w"},
		"a pipe deals after either's end":   {runs: []run{won, {seed: 5, keys: "u"}, {seed: 6, pipe: true}}, holds: "7:wwwp *6:"},
		"a pipe's games are kept":           {runs: []run{left, {seed: 5, keys: "p"}, {seed: 6, pipe: true, keys: "w"}}, holds: "7:wwn 5:p *6:w"},
		"and what n left behind":            {runs: []run{left, {seed: 5, keys: "wnp"}, {seed: 6, pipe: true}}, holds: "7:wwn 5:wnp *6:"},
		"a pipe's move drops no older game": {runs: []run{left, {seed: 5, keys: "p"}, {seed: 6}, {pipe: true, keys: "w"}}, holds: "7:wwn 5:p *6:w"},
	} {
		t.Run(name, func(t *testing.T) {
			var saved save.Record
			var f *fake
			var err error
			for _, r := range c.runs {
				require.NoError(t, err)
				f, _, err = r.on(t, !c.exitsAtTheWin, &saved)
			}
			if c.refusal != "" {
				assert.Regexp(t, c.refusal, err)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, c.holds, summary(saved))
			assert.Regexp(t, c.shows, f.waiting)
			if c.lacks != "" {
				assert.NotRegexp(t, c.lacks, f.waiting)
			}
		})
	}
}

func TestOldestGameIsKeptIfItWasJustLeft(t *testing.T) {
	var runs []run
	for seed := range uint32(10) {
		runs = append(runs, run{seed: seed + 1, keys: "w"})
	}
	var saved save.Record
	for _, r := range append(runs, run{keys: strings.Repeat("uu", 9) + "w"}, run{seed: 11}) {
		_, _, err := r.on(t, true, &saved)
		require.NoError(t, err)
	}
	assert.Equal(t, "3:wu 4:wu 5:wu 6:wu 7:wu 8:wu 9:wu 10:wu 1:ww *11:", summary(saved))
}

func TestKeysThatCannotBePlayedAreRefusedWhenTheirGameIsOpened(t *testing.T) {
	good, bad := save.Slot{Keys: []byte("?")}, save.Slot{Keys: []byte("wr")}
	saved := save.Record{Game: "ladder", Slots: []save.Slot{bad, good, bad}}
	_, _, err := run{}.on(t, true, &saved)
	assert.ErrorContains(t, err, "its keys cannot be played")

	saved.Playing = 1
	for _, key := range []string{"u", "r"} {
		f, _, err := run{keys: key}.on(t, true, &saved)
		require.NoError(t, err)
		assert.Contains(t, f.waiting, "That game cannot be opened: it is damaged: its keys cannot be played.")
		assert.Zero(t, f.writes)
	}
}

func TestOpeningPlaysOnlyTheGameThatWasLeft(t *testing.T) {
	saved := save.Record{Game: "ladder", Playing: 4}
	for seed := range uint32(10) {
		saved.Slots = append(saved.Slots, save.Slot{Setup: save.Setup{Seed: seed}, Keys: []byte("w")})
	}
	u, _ := seated(begun(t, true, save.Setup{}), "")
	var dealt []uint32
	u.game.Deal = func(seed uint32, _ bool) ladder {
		dealt = append(dealt, seed)
		return ladder{seed: seed}
	}
	require.NoError(t, u.resume(saved, false))
	assert.Equal(t, []uint32{4}, dealt)
}

func TestGameThatGrowsPastTheSizeLimitPushesTheOldestOut(t *testing.T) {
	long := save.Slot{Keys: bytes.Repeat([]byte("w"), save.MaxKeys)}
	saved := save.Record{Game: "ladder", Playing: 3, Slots: []save.Slot{long, long, long, {Keys: bytes.Repeat([]byte("n"), 300_000)}}}
	_, _, err := run{keys: "w"}.on(t, true, &saved)
	require.NoError(t, err)
	assert.Len(t, saved.Slots, 3)
	assert.Len(t, saved.Slots[saved.Playing].Keys, 300_001)
}

func TestGoingBackOverANewDealSaysSo(t *testing.T) {
	for keys, earlier := range map[string]bool{
		"wnu": true, "wwnwuuu": true, "nnuur": true, "wnwnuuwuu": true,
		"wn": false, "wwu": false, "wnur": false, "wnuw": false, "wnun": false, "nnuurr": false,
	} {
		assert.Equal(t, earlier, strings.Contains(played(t, keys).waiting, "an earlier game: r leads to the next, which a move here would drop"), keys)
	}
	var saved save.Record
	run{seed: 7, keys: "wnu"}.on(t, true, &saved)
	f, _, err := run{}.on(t, true, &saved)
	require.NoError(t, err)
	assert.Contains(t, f.waiting, "an earlier game", "on another day too")
}
