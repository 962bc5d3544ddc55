package player

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console/player/internal/games"
)

func TestEverySpellingOfAMoveIsSavedAsOne(t *testing.T) {
	assert.Equal(t, "*7:www", played(t, "wkHx").saved())
}

func TestFailedDrawingEndsTheGame(t *testing.T) {
	for name, c := range map[string]struct {
		keys    string
		saveErr error
		auto    bool
	}{
		"after a move":               {keys: "www"},
		"after one of our keys":      {keys: "cww"},
		"of a failed save":           {keys: "www", saveErr: errors.New("disk full")},
		"of one during the autoplay": {keys: "~ww", saveErr: errors.New("disk full"), auto: true},
	} {
		s, f := seated(t, true, games.Setup{}, c.keys)
		f.drawErr, f.saveErr = errors.New("no screen"), c.saveErr
		assert.Equal(t, f.drawErr, s.play(c.auto), name)
		assert.True(t, strings.HasSuffix(f.keys, "ww"), "%s: no further key is read", name)
	}
}

func TestAutoplayPace(t *testing.T) {
	f := played(t, "g~x~")
	assert.Contains(t, f.waiting, "rung 6\n", "150 ms fit into a second six times")
	assert.Equal(t, 150*time.Millisecond, f.drawnAt[2])
}

func TestAutoplayIsPacedIfEitherEndIsATerminal(t *testing.T) {
	for ends, want := range map[[2]bool]time.Duration{{true, false}: 3 * time.Second, {false, true}: 3 * time.Second, {}: 0} {
		s, f := started(t, false, games.Command{AtKeyboard: ends[0]}, "g$")
		s.onTerminal = ends[1]
		require.NoError(t, s.play(false))
		assert.Equal(t, want, f.clock, "20 moves")
	}
}

func TestKeyThatStopsAutoplayDoesNothingElse(t *testing.T) {
	for _, key := range "wpungc?x\r" {
		f := played(t, "wg"+string(key)+"~")
		assert.Contains(t, f.waiting, "rung 1\n", "%q", key)
		assert.NotContains(t, f.waiting, "Autoplay", "%q", key)
	}
	s, f := seated(t, true, games.Setup{}, "g\x1bw")
	require.NoError(t, s.play(false))
	assert.Equal(t, "w", f.keys, "but Esc quits")
}

func TestFingersMayStillBeMovingAtGameOver(t *testing.T) {
	for keys, unread := range map[string]string{
		"pwasdhjklHP~wuz": "", // dropped, so that u is in time
		"p~~wuz":          "uz",
		"p~w~wuz":         "uz",
		"pxuz":            "uz",
		"ppuz":            "uz",
		"p\x1buz":         "uz",
		"p~~~upwuz":       "", // each game over has its two seconds
		"~~~pwuz":         "",
		"p~~rc?guz":       "",
	} {
		assert.Equal(t, unread, played(t, keys).keys, "%q", keys)
	}
	s, f := started(t, true, games.Command{}, "pwuz")
	require.NoError(t, s.play(false))
	assert.Equal(t, "uz", f.keys, "a pipe has no fingers")
}

func TestFinishedGameThatOurKeysLedToWaits(t *testing.T) {
	const waits = "Waiting for one of the keys below."
	for _, keys := range []string{"pn[", "pn[]p[", "pnp[]", "pur", "pnu"} {
		f := played(t, keys+"~~~wpx\r ?gc\x1bz")
		assert.Equal(t, "z", f.keys, "%q: only Esc ends it", keys)
		assert.Contains(t, f.waiting, waits, keys)
		assert.NotContains(t, f.last(), waits, keys)
		for _, frame := range f.frames {
			assert.True(t, !strings.Contains(frame, waits) || strings.Contains(frame, "Esc quit"), frame)
		}
	}
	for _, keys := range []string{"p", "p[", "pr", "purup", "n[p"} {
		f := played(t, keys+"xz")
		assert.Equal(t, "z", f.keys, "%q: a move finished it, so any key ends it", keys)
		assert.NotContains(t, f.waiting, waits, keys)
		assert.Contains(t, f.waiting, "other keys quit", keys)
	}
	u, f := started(t, true, games.Command{}, "purxz")
	require.NoError(t, u.play(false))
	assert.Equal(t, "z", f.keys, "and so does a piped key")
	assert.NotContains(t, f.waiting, waits)
}

func TestPlusAndMinusSetThePace(t *testing.T) {
	for keys, want := range map[string]string{
		"g--~~~":    "(?s)^rung 3\n.*speed 1 of 6",
		"g-----~~~": "(?s)^rung 3\n.*speed 1 of 6",
		"g-~~":      "(?s)^rung 5\n.*speed 2 of 6",
		"g+-~":      "(?s)^rung 6\n.*speed 3 of 6.*\\+ faster  - slower",
		"g=":        "speed 4 of 6",
		"g+xg":      "speed 4 of 6",
		"+++g":      "speed 3 of 6",
	} {
		assert.Regexp(t, want, played(t, keys).waiting, keys)
	}
	f := played(t, "g+++++~")
	assert.Contains(t, f.last(), "rung 20\n")
	assert.Zero(t, f.drawnAt[len(f.drawnAt)-2], "the fastest pace never waits")

	s, f := started(t, true, games.Command{}, "g+~")
	require.NoError(t, s.play(false))
	assert.Contains(t, f.waiting, "rung 0\n", "in a pipe they are keys like any other")
}
