package player

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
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
	auto           bool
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
		if err := u.resume(*saved, r.seed != 0); err != nil {
			return nil, nil, err
		}
	}
	f.saved = u.record()
	require.NoError(t, u.play(r.auto))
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
			shows: `(?s)rung 0\n.*best 12  seed 5  classic \(the last game was standard\).*u goes back to the last game`,
		},
		"the way back is named only at the start": {runs: []run{won, {seed: 5, keys: "w"}}, holds: "7:wwwp *5:w", lacks: "last game"},
		"the same rules are no news":              {runs: []run{won, {seed: 5, standard: true}}, holds: "7:wwwp *5:", shows: "seed 5  standard\n"},
		"u crosses on another day": {
			runs: []run{won, {seed: 5}, {keys: "u"}}, holds: "*7:wwwp 5:",
			shows: `(?s)rung 20\n.*seed 7  standard\n.*r leads to the next`,
		},
		"the game gone back to reopens, though it is over": {runs: []run{won, {seed: 5, keys: "u"}, {seed: 5}}, holds: "*7:wwwp 5:", shows: "rung 20\n"},
		"holding u loses nothing": {
			runs:  []run{won, {seed: 5, keys: "wwwwuuuuuuuuuuuu"}, {seed: 5, keys: "rrrrrrrrrrrr"}},
			holds: "7:wwwpuuuurrrr *5:wwwwuuuurrrr", shows: `(?s)rung 4\n.*best 16.*Nothing to redo`,
		},
		"a move in the earlier game keeps the later": {runs: []run{won, {seed: 5, keys: "wuuuwrr"}}, holds: "7:wwwpuw *5:wur", shows: "rung 1\n"},
		"u passes over a win that would end the loop": {
			exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "u"}, {seed: 5}}, holds: "*7:wwwpu 5:", shows: "rung 3\n",
		},
		"and so does r": {exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "u"}, {seed: 5, keys: "r"}}, holds: "7:wwwpur *5:", shows: "seed 5"},
		"the earlier game, won again, leads to the later": {
			exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "wuup"}, {}}, holds: "7:wwwpup *5:wu", shows: "seed 5",
		},
		"a pipe's r wins again, and that ends it": {
			exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "u"}, {pipe: true, keys: "ru"}}, holds: "*7:wwwpur 5:",
		},

		"an untouched game gives way to other flags": {runs: []run{won, {seed: 5}, {seed: 6, standard: true}}, holds: "7:wwwp *6:", shows: "seed 6  standard\n"},
		"even to the earlier game's":                 {runs: []run{won, {seed: 5}, {standard: true}}, holds: "7:wwwp *99:", shows: "standard"},
		"n and ? are no moves":                       {runs: []run{won, {seed: 5, keys: "?n"}, {seed: 3}}, holds: "7:wwwp *3:"},
		"one game needs one slot":                    {runs: []run{{seed: 5}, {seed: 6, keys: "u"}}, holds: "*6:", shows: "Nothing to undo"},
		"n, Esc and --standard": {
			runs: []run{left, {standard: true}}, holds: "7:wwn *99:", shows: `best 8  seed 99  standard \(the last game was classic\)`,
		},
		"and u leads back":            {runs: []run{left, {standard: true, keys: "uu"}}, holds: "*7:wwnu 99:", shows: "rung 2\n"},
		"a deal's own flags go on":    {runs: []run{left, {seed: 7}, {seed: 8}}, holds: "*7:wwn", shows: "seed 8"},
		"the earlier game's flags do": {runs: []run{won, {seed: 5, keys: "w"}, {seed: 7}}, holds: "7:wwwp *5:w", shows: "--seed 7 began an earlier one"},

		"a game under way refuses others":   {runs: []run{won, {seed: 5, keys: "w"}, {seed: 6}}, refusal: "--seed 6 contradicts.*press n and Esc"},
		"and a mixture of both games'":      {runs: []run{won, {seed: 5, keys: "w"}, {seed: 5, standard: true}}, refusal: "--standard contradicts"},
		"also after n and u":                {runs: []run{{seed: 7, keys: "wnu"}, {seed: 6}}, refusal: "--seed 6 contradicts"},
		"a pipe is refused at a deal":       {runs: []run{left, {standard: true, pipe: true}}, refusal: "--standard contradicts"},
		"and with the other game's flags":   {runs: []run{won, {seed: 5, keys: "w"}, {seed: 7, pipe: true}}, refusal: "--seed 7 contradicts"},
		"a pipe does not cross":             {runs: []run{won, {seed: 5, pipe: true, keys: "uw"}}, holds: "7:wwwp *5:w"},
		"a pipe deals after either's end":   {runs: []run{won, {seed: 5, keys: "u"}, {seed: 6, pipe: true}}, holds: "7:wwwp *6:"},
		"a pipe drops no unfinished game":   {runs: []run{left, {seed: 5, keys: "p"}, {seed: 6, pipe: true, keys: "w"}}, holds: "7:wwn *6:w"},
		"but the oldest, if it is finished": {runs: []run{won, {seed: 5, keys: "p"}, {seed: 6, pipe: true, keys: "w"}}, holds: "5:p *6:w"},

		"a finished third goes unannounced": {runs: []run{won, {seed: 5, keys: "wn"}, {seed: 3}}, holds: "7:wwwp 5:wn *3:", lacks: "drops"},
		"an unfinished one is warned of":    {runs: []run{left, {seed: 5, keys: "p"}, {seed: 6}, {}}, holds: "7:wwn 5:p *6:", shows: "first move drops"},
		"also if n left it behind":          {runs: []run{{seed: 7, keys: "wnp"}, {seed: 5, keys: "p"}, {seed: 6}}, holds: "7:wnp 5:p *6:", shows: "first move drops"},
		"or it was reopened in this run":    {runs: []run{won, {seed: 5, keys: "p"}, {seed: 6, keys: "uuuuwrrr"}}, holds: "7:wwwpuw 5:pur *6:", shows: "first move drops"},
		"autoplay waits for the reader":     {runs: []run{left, {seed: 5, keys: "p"}, {seed: 6, auto: true, keys: "~"}}, holds: "7:wwn 5:p *6:", shows: "first move drops"},
		"it can still be played":            {runs: []run{left, {seed: 5, keys: "p"}, {seed: 6, keys: "uuuuw"}}, holds: "*7:wwnuw 5:pu 6:", lacks: "drops"},
		"until that move":                   {runs: []run{left, {seed: 5, keys: "p"}, {seed: 6, keys: "w"}}, holds: "5:p *6:w", shows: "best 8", lacks: "drops"},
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

func TestDamageInEitherGameIsRefused(t *testing.T) {
	for i := range 4 {
		saved := save.Record{Game: "ladder", Playing: i / 2, Slots: []save.Slot{{Keys: []byte("w")}, {Keys: []byte("w")}}}
		saved.Slots[i%2].Keys = []byte("wr")
		_, _, err := run{}.on(t, true, &saved)
		assert.ErrorContains(t, err, "its keys cannot be played")
	}
}

// throughAFile returns what a file gives back.
func throughAFile(t *testing.T, path string, r save.Record) save.Record {
	file, _, err := save.Open(path)
	require.NoError(t, err)
	file.Update(r)
	require.NoError(t, file.Close())
	file, read, err := save.Open(path)
	require.NoError(t, err)
	require.NoError(t, file.Close())
	return *read
}

func TestManyRunsOnOneSave(t *testing.T) {
	random, path := rand.New(rand.NewPCG(15, 15)), filepath.Join(t.TempDir(), "game")
	for i := range 40 {
		lingers, pressed := i%2 == 0, map[rune]int{}
		var saved save.Record
		for range 40 {
			r := run{seed: uint32(random.IntN(4)), standard: random.IntN(4) == 0, pipe: random.IntN(5) == 0}
			for range random.IntN(12) {
				r.keys += string("wwwwwuuuuurrrnp?x"[random.IntN(17)])
			}
			before := saved
			f, u, err := r.on(t, lingers, &saved)
			if err != nil {
				require.ErrorContains(t, err, "contradicts")
				continue
			}
			story := fmt.Sprintf("%+v, then %+v", before, r)
			require.GreaterOrEqual(t, saved.Best, before.Best, story)

			for _, key := range r.keys {
				pressed[key]++
			}
			for _, key := range "wurnp?" {
				require.LessOrEqual(t, strings.Count(summary(saved), string(key)), pressed[key], "keys that nobody pressed: "+story)
			}
			// Only the cheat finishes so short a game, so one with moves and no p is unfinished.
			for _, old := range before.Slots {
				keys := string(old.Keys)
				kept := slices.ContainsFunc(saved.Slots, func(s save.Slot) bool {
					return s.Setup == old.Setup && strings.HasPrefix(string(s.Keys), keys)
				})
				if !kept && strings.Contains(keys, "w") && !strings.Contains(keys+r.keys, "p") && !strings.Contains(keys, "u") && len(before.Slots) < 3 {
					require.Contains(t, strings.Join(f.frames, ""), "first move drops", story)
				}
			}

			if again := saved; !u.status().Finished {
				_, reopened, err := run{pipe: r.pipe}.on(t, lingers, &again)
				require.NoError(t, err, story)
				require.Equal(t, *u.step(), *reopened.step(), story)
				require.Equal(t, summary(saved), summary(again), story)
			}
			if random.IntN(20) == 0 {
				saved = throughAFile(t, path, saved)
			}
		}
	}
}
