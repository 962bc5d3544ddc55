package player

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console"
)

func TestMissingFunctionsAreNamedBeforePlay(t *testing.T) {
	var out strings.Builder
	options := Options{In: strings.NewReader("w"), Out: &out}
	assert.EqualError(t, Game[int]{Name: "bare"}.Run(options),
		`game "bare" lacks required functions: Deal, Frame, Hint, Loop, NextSeed, Place, Status, Tiles`)
	g := ladderGame(true)
	g.Hint = nil
	assert.EqualError(t, g.Run(options), `game "ladder" lacks required functions: Hint`)
	assert.Empty(t, out.String())
}

func TestNameThatNoSaveCouldHoldIsRefused(t *testing.T) {
	for _, name := range []string{"", "two\nlines", "space ", "space\u00a0"} {
		g, path := ladderGame(true), filepath.Join(t.TempDir(), "game")
		g.Name = name
		assert.NoError(t, g.Run(Options{In: strings.NewReader(""), Out: io.Discard}))
		assert.ErrorContains(t, g.Run(Options{In: strings.NewReader(""), Out: io.Discard, Save: path}), "cannot be saved")
		assert.NoFileExists(t, path)
	}
}

func TestChangeOnAnotherKeyLeavesTheSaveGood(t *testing.T) {
	g, path := ladderGame(true), filepath.Join(t.TempDir(), "game")
	g.Loop = func(l *ladder, p *Player[ladder]) {
		for p.Show(); p.Getch() != console.Esc; p.Show() {
			l.rung++
		}
	}
	err := g.Run(Options{In: strings.NewReader("ww w"), Out: io.Discard, Save: path})
	assert.EqualError(t, err, `game "ladder" changed its state on the key ' ', and only arrows and p may, once each`)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Contains(t, string(text), "\nmoves ww\n")

	var out strings.Builder
	require.NoError(t, g.Run(Options{In: strings.NewReader(""), Out: &out, Save: path}))
	assert.Contains(t, out.String(), "rung 2\n")
}

// Replay could not tell which of two changes a saved move stands for.
func TestSecondChangeOnOneKeyIsRefused(t *testing.T) {
	g := ladderGame(true)
	g.Loop = func(l *ladder, p *Player[ladder]) {
		for p.Show(); p.Getch() != console.Esc; p.Show() {
			l.rung++
			p.Show()
			l.rung++
		}
	}
	assert.ErrorContains(t, g.Run(Options{In: strings.NewReader("w"), Out: io.Discard}), "once each")
}

func TestZeroOptionsMeanStandardInputAndOutput(t *testing.T) {
	in, out := Options{}.streams()
	assert.Same(t, os.Stdin, in)
	assert.Same(t, os.Stdout, out)
}
