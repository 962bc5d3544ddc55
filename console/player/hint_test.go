package player

import (
	"errors"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console"
	"tilegames/console/player/internal/games"
)

// resting plays the keys, and then waits long enough for a hint.
func resting(t *testing.T, keys string) string { return played(t, keys+"~").waiting }

func TestSecondAskKeepsHintsOn(t *testing.T) {
	for keys, toGo := range map[string]string{
		"??": "20", "??~w~w": "18", "??wwu": "19", "??wur": "19", "??x": "20", "??c": "20", "??u": "20", "??r": "20",
		"??gx": "20", "??pu": "20", "n??wu": "20", "?????w": "19",
		"???": "", "??w?": "", "???w": "", "?w?w": "", "?gx?w": "", "w?u?w": "",
		"?c?w": "19", "?a?w": "19", "?x?w": "19", "?u?w": "19", // A key that leaves the board as it is leaves the hint.
		"??n": "", "n??u": "", "nu??r": "", "??nu": "", // Another game keeps its chance at the best score.
	} {
		shown := resting(t, keys)
		assert.Equal(t, toGo, regexp.MustCompile(`(?s)(?:.*\(w\), (\d+) moves to go\.\s+Hints stay on: press \? to stop\.)?.*`).ReplaceAllString(shown, "$1"), keys)
		assert.Equal(t, toGo != "", regexp.MustCompile("Hint").MatchString(shown), keys)
	}
	assert.NotContains(t, resting(t, "??nw"), "count")
	assert.Contains(t, resting(t, "??g"), "rung 6\n", "autoplay is drawn as ever")
	assert.NotContains(t, resting(t, "??g"), "Hint")
	assert.NotContains(t, resting(t, "??p"), "Hint")
}

func TestHintAndItsOfferOutlastABlockedMove(t *testing.T) {
	assert.Contains(t, played(t, "?a").waiting, "Hint: up (w), 20 moves to go.  ? again keeps hints on.")
}

func TestHintsDoNotFollowIntoAnotherGame(t *testing.T) {
	for keys, want := range map[string]string{"?[~": "7:w *7:w?", "??[~": "7:w *7:w?", "[??]~": "*7:w? 7:w"} {
		// The two games have the same board, so the hint would be right in both.
		game := "rules classic\nseed 7\n"
		body := "game ladder\nplaying 2\nnumber 1\n" + game + "moves w\nnumber 2\n" + game + "named\nmoves w\n"
		f, err := run{keys: keys}.on(t, true, &body)
		require.NoError(t, err)
		assert.Equal(t, want, f.saved())
		assert.NotContains(t, f.waiting, "Hint", keys)
	}
}

func TestWaitingKeysGetAFrameEachAndNoHint(t *testing.T) {
	u, f := seated(t, true, games.Setup{}, "??wwww~x~")
	var asked []int
	u.kind.Hint = func(l ladder) (console.Key, int) {
		asked = append(asked, l.rung)
		return console.Up, 0
	}
	require.NoError(t, u.play(false))
	assert.Equal(t, []int{0, 4}, asked)
	assert.Len(t, f.frames, 1+7+1, "the first, one for each key, and the last")
}

func TestPipeIsNotCoached(t *testing.T) {
	u, f := seated(t, false, games.Setup{}, "??~w~w~")
	u.onTerminal, u.kind.Hint = false, nil
	require.NoError(t, u.play(false))
	assert.Len(t, f.frames, 3)
}

func TestFailedDrawingEndsTheCoaching(t *testing.T) {
	u, f := seated(t, true, games.Setup{}, "ww")
	u.hintsOn, f.drawErr, f.frames = true, errors.New("no screen"), []string{""}
	assert.Equal(t, f.drawErr, u.play(false))
	assert.Equal(t, "w", f.keys)
}
