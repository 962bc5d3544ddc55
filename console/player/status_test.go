package player

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console"
	"tilegames/console/player/internal/games"
)

func TestStatusLines(t *testing.T) {
	for keys, want := range map[string]string{
		"":                            "Esc quit",
		"ww":                          "score 8  best 8  seed 7",
		"wwn":                         "score 0  best 8  seed 8",
		"wwnu":                        "score 8  best 8  seed 7",
		"wn":                          "New game: u goes back to the previous one.",
		"wwwuu":                       "r can redo 2 steps, until you move.",
		"u":                           "Nothing to undo.",
		"r":                           "Nothing to redo.\n",
		"w?":                          "Hint: up (w), 19 moves to go",
		strings.Repeat("w", 19) + "?": "Hint: up (w), 1 move to go",
		"g":                           "Autoplay",
		"p?g":                         "At the top.",
	} {
		assert.Contains(t, played(t, keys).waiting, want, keys)
	}
	assert.NotContains(t, played(t, "wwu").waiting, "can redo", "one undone move needs no reminder")
	assert.NotContains(t, played(t, "?w").waiting, "Hint", "a hint lasts for one move")
	assert.NotRegexp(t, "Hint|Autoplay", played(t, "p?g").waiting)
}

func TestHintNamesThePiece(t *testing.T) {
	u, f := seated(t, true, games.Setup{}, "w?")
	u.kind.Piece = func(l ladder, arrow console.Key) string { return fmt.Sprintf("%d%c", l.rung, arrow) }
	u.kind.Hint = func(ladder) (console.Key, int) { return console.Left, 0 }
	require.NoError(t, u.play(false))
	assert.Contains(t, f.waiting, "Hint: move 1K left (a).  ? again keeps hints on.")
}

func TestStatusNamesTheSetup(t *testing.T) {
	s, f := seated(t, true, games.Setup{Seed: 7, Standard: true, Board: &[16]int{3}}, "n")
	s.file = noFile{}
	require.NoError(t, s.play(false))
	assert.Contains(t, f.frames[0], "score 0  seed 7  standard  own board")
	assert.Contains(t, f.waiting, "seed 8  standard")
	assert.NotContains(t, f.waiting, "own board")
	assert.NotRegexp(t, "standard|own board", played(t, "").waiting)
}

func TestOwnBoardWithNoChanceShowsNoSeed(t *testing.T) {
	s, f := seated(t, true, games.Setup{Seed: 7, Board: &[16]int{3}}, "n")
	s.kind.SeedOnlyDeals = true
	require.NoError(t, s.play(false))
	assert.NotContains(t, f.frames[0], "seed")
	assert.Contains(t, f.waiting, "seed 8")
}

func TestEpilogueFollowsAnHonestFinish(t *testing.T) {
	for keys, want := range map[string]string{
		"ww": "From 18 of seed 7 to 20.", "wuww": "From 18 of seed 7 to 20.", "ng~~~~": "From 0 of seed 8 to 20.",
		"wp": "At the top.", "w": "",
	} {
		s, f := seated(t, false, games.Setup{Seed: 7, Board: &[16]int{18}}, keys)
		s.kind.Epilogue = func(first, last ladder) string {
			return fmt.Sprintf("From %d of seed %d to %d.", first.rung, first.seed, last.rung)
		}
		require.NoError(t, s.play(false))
		assert.Equal(t, want, regexp.MustCompile(`(From|At).*`).FindString(f.last()), keys)
	}
}

func TestNoOfferOutlivesTheGame(t *testing.T) {
	for keys, offer := range map[string]string{"p": "u undo  n new  Esc or other keys quit", "w": "Esc quit", "g": "Autoplay", "?": "Hint"} {
		f := played(t, keys)
		assert.Contains(t, f.waiting, offer)
		assert.NotRegexp(t, "undo|quit|Autoplay|Hint", f.last())
		assert.Contains(t, f.last(), "seed 7")
	}
	assert.Contains(t, played(t, "p").last(), "At the top.")

	s, f := seated(t, false, games.Setup{}, "p")
	require.NoError(t, s.play(false))
	assert.NotContains(t, strings.Join(f.frames[1:], ""), "undo", "a game that exits at its end offers nothing")
}

func TestFailedSaveIsShownUntilItIsMended(t *testing.T) {
	full := errors.New("disk full")
	for _, lastTry := range []error{full, nil} {
		s, f := seated(t, true, games.Setup{}, "w~")
		f.saveErr, f.writtenAt, f.closeErr = full, 300*time.Millisecond, lastTry
		require.NoError(t, s.play(false))
		assert.Contains(t, f.waiting, "Not saved: disk full", "without waiting for a key")
		assert.Equal(t, lastTry != nil, strings.Contains(f.last(), "Not saved"))
	}
}

func TestColorIsOnlyShownOnRequest(t *testing.T) {
	assert.NotContains(t, played(t, "w").waiting, "\x1b")
	assert.Contains(t, played(t, "cw").waiting, "<1>")
	assert.NotContains(t, played(t, "cwc").waiting, "\x1b")
}

// inWindow is a game with all the facts that there can be, and a long seed.
func inWindow(t *testing.T, w console.Window, keys string) string {
	s, f := seated(t, true, games.Setup{Seed: 4294967295, Standard: true}, keys)
	f.window = w
	require.NoError(t, s.play(false))
	return f.waiting
}

func TestStatusFitsTheWindowAndNeverChoosesTheView(t *testing.T) {
	color := regexp.MustCompile("\x1b.*?m")
	for window, boardRows := range map[[2]int]int{{80, 24}: 17, {46, 23}: 17, {80, 12}: 4, {40, 24}: 4, {37, 8}: 4, {26, 12}: 0, {26, 8}: 0} {
		for _, keys := range []string{"c", "cw?", "cwg", "cwp", "cwnw?"} {
			shown := inWindow(t, console.Window{Columns: window[0], Rows: window[1], Color: true}, keys)
			assert.Equal(t, boardRows, strings.Count(shown, "\x1b[m\n"), window)
			assert.LessOrEqual(t, strings.Count(shown, "\n"), window[1])
			for _, line := range strings.Split(color.ReplaceAllString(shown, ""), "\n") {
				assert.LessOrEqual(t, len(line), window[0], line)
			}
			assert.Contains(t, shown, "score", window)
			assert.Contains(t, shown, "Esc", window)
		}
	}
}

func TestColorThatCannotBeShownSaysWhy(t *testing.T) {
	for want, w := range map[string]console.Window{
		"Color needs 37 columns.": {Columns: 36, Rows: 24, Color: true},
		"takes no ANSI":           {Columns: 80, Rows: 24},
	} {
		assert.Contains(t, inWindow(t, w, "c"), want)
		assert.NotContains(t, inWindow(t, w, "c"), "\x1b")
		assert.NotContains(t, inWindow(t, w, "cc"), want)
	}
}

func TestFrameIsToldOfATerminal(t *testing.T) {
	for _, onTerminal := range []bool{false, true} {
		u, f := seated(t, true, games.Setup{}, "")
		u.onTerminal, u.kind.Frame = onTerminal, func(_ ladder, told bool) string { return fmt.Sprintln(told) }
		require.NoError(t, u.play(false))
		assert.Regexp(t, fmt.Sprint("^", onTerminal), f.last())
	}
}
