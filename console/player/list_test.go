package player

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console"
	"tilegames/console/player/internal/games"
)

func TestRunsOnOneSave(t *testing.T) {
	won := run{seed: 7, standard: true, keys: "wwwp"}
	left := run{seed: 7, keys: "wwn"} // unfinished, but at a deal
	const heldU, heldR = "uuuuuuuuuuuu", "rrrrrrrrrrrr"
	for name, c := range map[string]struct {
		exitsAtTheWin bool
		runs          []run
		holds         string
		shows, lacks  string // patterns for the last screen
		refusal       string // of the last run
	}{
		"one game shows no list": {runs: []run{{seed: 7, keys: "wuu"}}, holds: "*7:(w)", shows: "Nothing to undo", lacks: `game \d|\[|\]`},
		"two games do":           {runs: []run{left}, holds: "7:ww *8:", shows: `(?s)game 2 of 2\n.*\[ previous game  \] next game`},
		"a held u stays in its game": {
			runs: []run{left, {keys: "www" + heldU}}, holds: "7:ww *8:(www)", shows: `Nothing to undo. \[ goes to the previous game`,
		},
		"and so does a held r": {
			runs: []run{left, {keys: "w[uu" + heldR}}, holds: "*7:ww 8:w", shows: `Nothing to redo. \] goes to the next game`,
		},
		"a move in an earlier game keeps the later": {runs: []run{left, {keys: "www[uw"}}, holds: "*7:ww? 8:www"},
		"and so does n":                    {runs: []run{left, {keys: "www[n"}}, holds: "7:ww *9: 8:www", shows: "game 2 of 3"},
		"n keeps undone moves":             {runs: []run{{seed: 7, keys: "wwwuunu"}}, holds: "*7:w(ww) 8:", shows: "r can redo 2"},
		"n, u and n deal once":             {runs: []run{{seed: 7, keys: "wnunun"}}, holds: "7:w *8:"},
		"u takes back an n on another day": {runs: []run{left, {seed: 7, keys: "u"}}, holds: "*7:ww 8:", lacks: "u goes back"},
		"as the screen says":               {runs: []run{left, {seed: 7}}, holds: "7:ww *8:", shows: "u goes back to the previous one"},
		"until the first move":             {runs: []run{left, {keys: "wu"}}, holds: "7:ww *8:(w)", lacks: "u goes back"},
		"[ stops at the first game":        {runs: []run{left, {keys: "[["}}, holds: "7:ww *8:", shows: "This is the first game"},
		"] stops at the last":              {runs: []run{left, {keys: "[]]"}}, holds: "7:ww *8:", shows: "This is the last game"},

		"a finished game stays": {
			runs: []run{won, {seed: 5}}, holds: "7:wwwp *5:", shows: `best 12  seed 5  classic \(the previous game was standard\)`,
		},
		"other rules are news until a move":    {runs: []run{won, {seed: 5, keys: "w"}}, holds: "7:wwwp *5:w", lacks: "classic"},
		"the same rules are none":              {runs: []run{won, {seed: 5, standard: true}}, holds: "7:wwwp *5:", shows: "seed 5  standard  game"},
		"u shows a game that is over":          {runs: []run{won, {seed: 5, keys: "u"}}, holds: "*7:wwwp 5:", shows: `(?s)rung 20\n.*\] next game`},
		"u shows a win that ended the program": {exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "u"}}, holds: "*7:wwwp 5:", shows: "At the top"},
		"a second u takes it back":             {exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "uu"}}, holds: "*7:www(p) 5:", shows: "rung 3\n"},
		"and r passes through it":              {exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "uurr"}}, holds: "7:wwwp *5:"},
		"[ shows such a win":                   {exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "["}}, holds: "7:wwwp *5:", shows: "At the top"},
		"a pipe's r wins again, and that ends it": {
			exitsAtTheWin: true, runs: []run{won, {seed: 5, keys: "uu"}, {pipe: true, keys: "ru"}}, holds: "*7:wwwp 5:",
		},

		"other rules start another game": {
			runs: []run{{seed: 7, keys: "w"}, {standard: true}}, holds: "7:w *99:", shows: `seed 99  standard \(the previous game was classic\)`,
		},
		"directly after the one that was left":    {runs: []run{left, {keys: "w[w"}, {seed: 5}}, holds: "7:www *5: 8:w"},
		"and games with no move go":               {runs: []run{won, {seed: 5, keys: "?nnu"}, {seed: 3}}, holds: "7:wwwp *3:"},
		"a finished game's seed is played afresh": {runs: []run{won, {seed: 5, keys: "w"}, {seed: 7}}, holds: "7:wwwp 5:w *7:"},
		"the same flags continue wherever they left off": {
			runs: []run{left, {seed: 5, keys: "w[w"}, {}, {seed: 5, keys: "w"}}, holds: "*7:wwww 5:w",
		},
		"even if they only continued a game at first": {runs: []run{left, {seed: 8, keys: "wn"}, {seed: 8, keys: "w"}}, holds: "7:ww 8:w *9:w"},

		"a look at a finished game leaves the place": {runs: []run{won, {seed: 5, keys: "w["}, {keys: "w"}}, holds: "7:wwwp *5:ww"},
		"and so does a key that does nothing there":  {runs: []run{left, {keys: "w[rac"}}, holds: "7:ww *8:w"},
		"u there moves it":                           {runs: []run{left, {keys: "w[u]"}}, holds: "*7:w(w) 8:w"},
		"and r":                                      {runs: []run{{seed: 7, keys: "wunw[r]"}}, holds: "*7:w 8:w"},
		"and a hint, even a second one":              {runs: []run{{seed: 7, keys: "w?nw[?]"}}, holds: "*7:w? 8:w"},

		"an unfinished game's seed reopens it":  {runs: []run{{seed: 7, keys: "w"}, {seed: 5, keys: "w"}, {seed: 7}}, holds: "*7:w 5:w"},
		"and then continues after n":            {runs: []run{{seed: 7, keys: "w"}, {seed: 5, keys: "w"}, {seed: 7, keys: "n"}, {seed: 7, keys: "w"}}, holds: "7:w *8:w 5:w"},
		"a later game is reopened too":          {runs: []run{left, {seed: 5, keys: "w[w"}, {keys: "w"}, {seed: 5}}, holds: "7:wwww *5:w"},
		"--standard reopens the last such game": {runs: []run{{seed: 7, standard: true, keys: "wnw"}, {seed: 5, keys: "w"}, {standard: true}}, holds: "7:w *8:w 5:w"},
		"but none before a finished one":        {runs: []run{{seed: 7, standard: true, keys: "wnp"}, {seed: 5, keys: "w"}, {standard: true}}, holds: "7:w 8:p 5:w *99:"},
		"no flags reopen the last game":         {runs: []run{left, {keys: "w[p"}, {}}, holds: "7:wwp *8:w"},
		"play with no flags ends a seed's link": {runs: []run{{seed: 7, keys: "wnw"}, {keys: "w"}, {seed: 7}}, holds: "*7:w 8:ww"},
		"even if the n is in that play":         {runs: []run{{seed: 7, keys: "w"}, {keys: "nw"}, {seed: 7}}, holds: "*7:w 8:w"},
		"but a script keeps the link":           {runs: []run{{seed: 7, keys: "wnw"}, {keys: "w", pipe: true}, {seed: 7, keys: "w", pipe: true}}, holds: "7:w *8:www"},

		"a pipe reopens no game":        {runs: []run{left, {keys: "w[p"}, {pipe: true}}, holds: "7:wwp *99: 8:w"},
		"a pipe cannot leave a game":    {runs: []run{won, {seed: 5, keys: "w"}, {seed: 7, pipe: true}}, refusal: "--seed 7 contradicts.*has seed 5"},
		"nor a deal":                    {runs: []run{left, {standard: true, pipe: true}}, refusal: "--standard contradicts"},
		"nor undo its command":          {runs: []run{won, {seed: 5, pipe: true, keys: "uw"}}, holds: "7:wwwp *5:w"},
		"nor redo another's":            {runs: []run{{seed: 7, keys: "w"}, {seed: 5, keys: "u"}, {pipe: true, keys: "r"}}, holds: "*7:w 5:"},
		"nor reuse it for n":            {runs: []run{{seed: 7, keys: "w"}, {seed: 8, keys: "u"}, {pipe: true, keys: "nu"}}, holds: "*7:w 8: 8:"},
		"but it undoes a deal's moves":  {runs: []run{left, {pipe: true, keys: "wuuu"}}, holds: "*7:w(w) 8:(w)"},
		"and its n passes over no game": {runs: []run{left, {pipe: true, keys: "wuun"}}, holds: "7:ww *8: 8:(w)"},
		"it has no [ or ]":              {runs: []run{left, {pipe: true, keys: "[wuu]"}}, holds: "*7:ww 8:(w)"},
	} {
		t.Run(name, func(t *testing.T) {
			var body string
			var f *fake
			var err error
			for _, r := range c.runs {
				require.NoError(t, err)
				f, err = r.on(t, !c.exitsAtTheWin, &body)
			}
			if c.refusal != "" {
				assert.Regexp(t, c.refusal, err)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, c.holds, parse(body).String())
			assert.Regexp(t, c.shows, f.waiting)
			if c.lacks != "" {
				assert.NotRegexp(t, c.lacks, f.waiting)
			}
		})
	}
}

func TestWinThatOurKeysShowCannotBeMovedOnFrom(t *testing.T) {
	var body string
	run{seed: 7, keys: "p"}.on(t, false, &body)
	u, f := seated(t, false, games.Setup{}, "[~~~w]w")
	require.NoError(t, u.useSave(f, contents(body)))
	u.kind.Loop = func(l *ladder, p *Player[ladder]) { // As the slide's does, it trusts the test before Getch.
		for p.Show(); l.rung != topRung && p.Getch() != console.Esc; p.Show() {
			l.rung++
		}
	}
	require.NoError(t, u.play(false))
	assert.Equal(t, "7:p *0:w", f.saved())
}

// What the screen says of a game's chance of the best score.
const (
	counts  = ""
	helped  = "(helped: not counted for best)"
	atStake = "A move here would stop this game counting for best."
	cheated = helped + "Undo the cheat before you move, and this game counts again."
)

func standing(frame string) (said string) {
	for _, phrase := range []string{helped, atStake, strings.TrimPrefix(cheated, helped)} {
		if strings.Contains(frame, phrase) {
			said += phrase
		}
	}
	return said
}

func TestWhenAGameStopsCounting(t *testing.T) {
	for keys, want := range map[string]struct {
		standing string
		best     int
	}{
		"ww?w":    {helped, 8},
		"wwupu":   {helped, 8},
		"wwpuuw":  {helped, 8},
		"wwuww":   {helped, 8},
		"wwuurww": {helped, 8},
		"wwu?rw":  {helped, 8},
		"wwu? rw": {helped, 8}, // A space starts another run.
		"ww?uu":   {helped, 8},
		"w?nu":    {helped, 4},
		"n?ur":    {helped, 0},

		"wwu":        {atStake, 8},
		"wwuaxc":     {atStake, 8}, // None of these keys moves.
		"wwpuu":      {atStake, 8},
		"wwpu":       {counts, 8},
		"wwpuw":      {counts, 12},
		"wwpu w":     {counts, 12},
		"wwpurupuw":  {counts, 12},
		"wwgxw":      {counts, 12},
		"wwunu":      {atStake, 8},
		"wwuuurrrw":  {counts, 12},
		"wwuu r rw":  {counts, 12},
		"wwunurw":    {counts, 12},
		"ww?nw":      {counts, 8},
		"n?u":        {counts, 0},
		"wwnuw":      {counts, 12},
		"wwnu?rwwww": {counts, 16},
	} {
		for _, pipe := range []bool{false, true} {
			var body string
			for _, keys := range strings.Split(keys, " ") {
				run{keys: keys, pipe: pipe}.on(t, true, &body)
			}
			reopened, err := run{}.on(t, true, &body)
			require.NoError(t, err, keys)
			assert.Equal(t, want.best, parse(body).best, keys)
			assert.Equal(t, want.standing, standing(reopened.waiting), keys)
		}
	}
}

func TestCheatIsHelpOnlyOnceItIsBuiltOn(t *testing.T) {
	for keys, want := range map[string]struct {
		standing string
		best     int
	}{
		"wp":     {cheated, 4},
		"wpur":   {cheated, 4},
		"wp uw":  {counts, 8}, // A space starts another run.
		"wpw":    {helped, 4},
		"wp wuu": {helped, 4},
		"wp?u":   {helped, 4},
	} {
		var body string
		var f *fake
		for _, keys := range strings.Split(keys, " ") {
			var u *ui[ladder]
			u, f = seated(t, true, games.Setup{}, keys)
			u.kind.Loop = func(l *ladder, p *Player[ladder]) { // Here p scores, and play goes on after it.
				for p.Show(); ; p.Show() {
					key := p.Getch()
					if key == console.Esc {
						return
					}
					l.score += map[console.Key]int{console.Up: 4, 'p': 100}[key]
				}
			}
			u.games, _ = games.New(u.kind.rules(), u.games.Command())
			require.NoError(t, u.useSave(f, contents(body)))
			require.NoError(t, u.play(false))
			body = f.written[len(f.written)-1]
		}
		assert.Equal(t, want.best, parse(body).best, keys)
		assert.Equal(t, want.standing, standing(f.waiting), keys)
	}
}

func TestAutoplaysFirstMoveIsHelp(t *testing.T) {
	f := played(t, "wwg~x")
	assert.Equal(t, "*7:wwwwwwww?", f.saved())
	assert.Equal(t, 8, parse(f.written[len(f.written)-1]).best)
}

func TestOnlyTheFirstHelpIsWritten(t *testing.T) {
	assert.Len(t, played(t, "???").written, 1)
	honest := strings.Repeat("w", topRung)
	assert.Equal(t, "*7:"+honest, played(t, honest+"?g").saved(), "there is no move to help with")
}

func TestNothingIsAtStakeWithoutABestScore(t *testing.T) {
	u, f := seated(t, true, games.Setup{Board: &[16]int{3}}, "wwu")
	require.NoError(t, u.play(false))
	assert.Contains(t, f.waiting, "best 0  (not counted for best)")
	assert.Empty(t, standing(f.waiting))

	u, f = seated(t, true, games.Setup{}, "wwuu?ru")
	u.file = noFile{}
	require.NoError(t, u.play(false))
	assert.NotContains(t, strings.Join(f.frames, ""), "best")
}

func TestSaveWithABlockedMoveIsRefused(t *testing.T) {
	body := "game ladder\nplaying 1\nnumber 1\nrules classic\nseed 7\nnamed\nmoves waw\n"
	_, err := run{}.on(t, true, &body)
	assert.ErrorContains(t, err, "cannot be played")
}

func TestStandardNeverOpensAClassicGame(t *testing.T) {
	var body string
	for _, r := range []run{{seed: 7, keys: "w"}, {seed: 5, standard: true, keys: "w[w"}} {
		_, err := r.on(t, true, &body)
		require.NoError(t, err)
	}
	_, err := run{standard: true, pipe: true, keys: "w"}.on(t, true, &body)
	assert.ErrorContains(t, err, "--standard contradicts")
	_, err = run{standard: true, keys: "ww"}.on(t, true, &body)
	require.NoError(t, err)
	assert.Equal(t, "7:ww *5:www", parse(body).String())
}
