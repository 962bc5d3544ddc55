package games

// The rules for keys and flags are tested through the keys, in package player.

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console/player/internal/save"
)

// In this game the state is the moves so far, and the score their number. d is always blocked.
var spelling = &Rules[string]{
	Name: "spelling",
	Begin: func(s Setup) (string, error) {
		if s.Board != nil && s.Board[0] == 0 {
			return "", errors.New("no first tile")
		}
		return "", nil
	},
	Play: func(from string, moves []byte) (string, bool) {
		return from + string(moves), !strings.Contains(string(moves), "d")
	},
	NextSeed: func(state string) uint32 { return uint32(100 + len(state)) },
	Score:    func(state string) int { return len(state) },
	Finished: func(string) bool { return false },
}

// pressed returns a list after some piped keys.
func pressed(t *testing.T, keys string) *List[string] {
	l, err := New(spelling, Command{})
	require.NoError(t, err)
	press(l, keys)
	return l
}

func press(l *List[string], keys string) {
	for _, key := range []byte(keys) {
		switch key {
		case 'u':
			l.Undo()
		case 'r':
			l.Redo()
		case 'n':
			l.Deal()
		default:
			l.Move(key, l.current.State+string(key))
		}
	}
}

// summary gives each game's seed, state and undone moves. A star is on the game in play, and ? marks a helped one.
func summary(l *List[string]) string {
	var all []string
	for _, g := range l.all() {
		text := strings.TrimSuffix(fmt.Sprintf("%d:%s(%s)", g.Seed, g.State, g.moves[g.done():]), "()")
		if g == l.current {
			text = "*" + text
		}
		if g.Helped {
			text += "?"
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

func read(format int, body string) (*List[string], error) {
	return Read(spelling, save.Contents{Format: format, Body: []byte(body)})
}

func TestUndoFindsEveryStateBetweenTheCheckpoints(t *testing.T) {
	random, l := rand.New(rand.NewPCG(1, 1)), pressed(t, "")
	moves, done := "", 0
	for range 500 {
		key := "wasuur"[random.IntN(6):][:1]
		for range random.IntN(2 * checkpointGap) {
			switch press(l, key); key {
			case "u":
				done = max(done-1, 0)
			case "r":
				done = min(done+1, len(moves))
			default:
				moves, done = moves[:done]+key, done+1
			}
			require.Equal(t, moves[:done], l.current.State)
		}
		body, err := l.AppendText(nil)
		require.NoError(t, err)
		if random.IntN(5) == 0 {
			l, err = read(save.Format, string(body))
			require.NoError(t, err)
		}
	}
}

func TestDealEndsThoughEverySeedHasBeenPlayed(t *testing.T) {
	l := pressed(t, "nwu") // From here, every deal has seed 100.
	l.command.AtKeyboard = true
	l.Deal()
	assert.Equal(t, "0: 100:(w) *100:", summary(l))
}

func TestListThatIsTooLargeToSaveForgetsItsEnds(t *testing.T) {
	defer func(usual int) { maxSize = usual }(maxSize)
	maxSize = 3*30 + 40 // three games, and 40 moves
	w := func(count int) string { return strings.Repeat("w", count) }
	for keys, want := range map[string]struct {
		undos, games int
		forgot       bool
	}{
		w(100):                   {100, 1, false},
		w(100) + "uuuwww":        {100, 1, false},
		w(101):                   {101 - 16, 1, true},
		w(100) + "n":             {101 - 32, 2, true},
		w(40) + "nn":             {42, 3, false},
		w(40) + "nnuuw":          {41, 2, true},
		w(10) + "nnnnnnnn":       {3, 4, true},
		strings.Repeat("wnu", 9): {9, 4, true},
	} {
		l, undos := pressed(t, keys), 0
		for l.Undo() {
			undos++
		}
		_, games := l.Position()
		assert.Equal(t, [2]int{want.undos, want.games}, [2]int{undos, games}, keys)
		_, err := l.AppendText(nil)
		assert.Equal(t, want.forgot, err == save.ErrFull, keys)
	}

	l := pressed(t, "nnn")
	_, err := l.Resume(Command{Setup: Setup{Standard: true}, AtKeyboard: true})
	require.NoError(t, err)
	press(l, w(100))
	assert.False(t, l.forgotten, "the games that were dropped have made room")
}

const (
	head   = "game spelling\nbest 3\nplaying 1\n"
	first  = "number 1\nrules standard\nseed 4294967295\nboard 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 131072\nnamed\nhelped\nmoves was\nundone 2\n"
	second = "number 2\nrules classic\nseed 0\ndealt\n"
	sample = head + first + second
)

func TestBodyIsWrittenAsItWasRead(t *testing.T) {
	long := strings.Repeat("moves "+strings.Repeat("w", 64)+"\n", 2) + "moves p\n"
	l, err := read(4, sample+long)
	require.NoError(t, err)
	assert.Equal(t, "*4294967295:w(as)? 0:"+strings.Repeat("w", 128)+"p", summary(l))
	body, err := l.AppendText(nil)
	require.NoError(t, err)
	assert.Equal(t, sample+long, string(body))
}

func TestBodyThatMakesNoSenseIsRefused(t *testing.T) {
	const malformed, unplayable = "do not follow the format", "cannot be played"
	for _, c := range []struct{ old, new, want string }{
		{"spelling", "sp\x1b", `holds the game "sp\x1b", not "spelling"`},
		{"game spelling\n", "", malformed},
		{"best 3", "best -3", malformed},
		{"playing 1\n", "", malformed},
		{"playing 1", "playing 3", malformed},
		{"number 2", "number 1", malformed},
		{"standard", "usual", malformed},
		{"295", "296", malformed},
		{" 131072", "", malformed},
		{" 131072", " 1 2", malformed},
		{"named\n", "", malformed},
		{"dealt", "named", malformed},
		{"dealt", "dealt no", malformed},
		{"dealt", "lost", malformed},
		{"was", "wan", malformed},
		{first + second, "", malformed},
		{"was", "wad", unplayable},
		{"undone 2", "undone 4", unplayable},
		{"board 1", "board 0", "damaged: no first tile"},
	} {
		_, err := read(4, strings.Replace(sample, c.old, c.new, 1))
		assert.ErrorContains(t, err, c.want, c)
	}
}

// A write that an earlier key began may ask for the text at any time.
func TestLookingLeavesTheTextAsItWas(t *testing.T) {
	l, err := read(4, sample)
	require.NoError(t, err)
	require.True(t, l.Forward())
	body, err := l.AppendText(nil)
	require.NoError(t, err)
	assert.Equal(t, sample, string(body))
}

func format1(keys string) string { return "game spelling\nrules classic\nseed 7\nkeys " + keys + "\n" }

func TestOldKeysKeepTheirMeaning(t *testing.T) {
	for keys, want := range map[string]struct {
		games string
		best  int
	}{
		"wasuu":    {"*7:w(as)", 3},
		"wasuur":   {"*7:wa(s)?", 3},
		"wasuus":   {"*7:ws?", 3},
		"wpu":      {"*7:w(p)?", 1},
		"w?as":     {"*7:was?", 1},
		"wasuunu":  {"*7:w? 101:", 3},
		"wnur":     {"7:w *101:", 1},
		"wnauur":   {"7:w *101:(a)?", 1},
		"wnauu":    {"*7:w 101:(a)", 1},
		"nwasuuuu": {"*7: 100:(was)", 3},
		"nwauuuw":  {"*7:w", 2},
		"nwuunu":   {"*7: 100:", 1},
	} {
		l, err := read(1, format1(keys))
		require.NoError(t, err, keys)
		assert.Equal(t, want.games, summary(l), keys)
		assert.Equal(t, want.best, l.Best(), keys)
	}
}

const twoSlots = "game spelling\nbest 2\nplaying 1\nslot 1\nrules classic\nseed 7\nkeys wn\nslot 2\nrules classic\nseed 8\nkeys wasn\n"

func TestOldSlotsBecomeOneList(t *testing.T) {
	l, err := read(2, twoSlots)
	require.NoError(t, err)
	assert.Equal(t, "7:w *101: 8:was 103:", summary(l))
	assert.Equal(t, 2, l.Best())
	assert.EqualValues(t, 8, l.named.Seed)
}

func TestOldBodyThatMakesNoSenseIsRefused(t *testing.T) {
	for _, keys := range []string{"u", "wr", "wd", "nuur"} {
		_, err := read(1, format1(keys))
		assert.Equal(t, errUnplayable, err, keys)
	}
	for body, format := range map[string]int{
		twoSlots:                                 1,
		format1("w"):                             3,
		format1("w") + "rules classic\nseed 8\n": 1,
		strings.Replace(twoSlots, "slot 2", "slot 3", 1):       2,
		strings.Replace(twoSlots, "playing 1", "playing 3", 1): 2,
		strings.Replace(twoSlots, "wn", "wx", 1):               2,
	} {
		_, err := read(format, body)
		assert.Equal(t, save.ErrMalformed, err, body)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(4, sample)
	f.Add(2, twoSlots)
	f.Add(1, format1("wnauur?"))
	f.Fuzz(func(t *testing.T, format int, body string) {
		l, err := read(format, body)
		if err != nil {
			require.NotContains(t, err.Error(), "\x1b")
			return
		}
		written, err := l.AppendText(nil)
		require.NoError(t, err)
		again, err := read(save.Format, string(written))
		require.NoError(t, err)
		require.Equal(t, summary(l), summary(again))
	})
}
