package view

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var full = Status{
	Warning:  "Not saved",
	Facts:    []string{"score 1", "best 2", "seed 3"},
	Messages: []string{"", "Hint: up", "A message of several words."},
	Keys:     []string{"u undo", "r redo", "c color", "Esc quit"},
}

func TestLinesAreWrappedBetweenPhrases(t *testing.T) {
	assert.Equal(t, "\nNot saved\nscore 1  best 2  seed 3\nHint: up  A message of several words.\nu undo  r redo  c color  Esc quit\n", full.Lines(80, 24))
	assert.Equal(t, "\nNot saved\nscore 1  best 2\nseed 3\nHint: up  A\nmessage of\nseveral words.\nu undo  r redo\nc color\nEsc quit\n", full.Lines(15, 24))
}

func TestMessageKeepsItsLine(t *testing.T) {
	assert.Equal(t, "\nseed 3\n\nEsc quit\n", Status{Facts: []string{"seed 3"}, Keys: []string{"Esc quit"}}.Lines(80, 24))
	assert.Equal(t, "\nseed 3\n", Status{Facts: []string{"seed 3"}}.Lines(80, 24))
}

func TestWhatIsNeededLeastGoesFirst(t *testing.T) {
	for rows, want := range []string{
		"",
		"Not saved\n",
		"Not saved\nHint: up  A\n",
		"Not saved\nscore 1  best 2\nHint: up  A\n",
		"Not saved\nscore 1  best 2\nHint: up  A\nEsc quit\n",
	} {
		assert.Equal(t, want, full.Lines(15, rows))
	}
	plain := Status{Facts: full.Facts, Keys: full.Keys}
	assert.Equal(t, "score 1  best 2\n", plain.Lines(15, 1))
	assert.Equal(t, "score 1  best 2\nseed 3\nEsc quit\n", plain.Lines(15, 3))
	for rows := -3; rows <= 10; rows++ {
		assert.Equal(t, max(rows, 0), strings.Count(full.Lines(15, rows), "\n"))
	}
}
