package view

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var color = regexp.MustCompile("\x1b\\[[0-9;]*m")

var sample = [16]Tile{1: {"2", 16, 255}, 14: {"[131072]", 220, 17}}

func TestLargeBoardIsARectangleOfLabelsInOrder(t *testing.T) {
	painted := Board("head", sample, 46, 23)
	lines := strings.Split(color.ReplaceAllString(painted, ""), "\n")
	assert.Len(t, lines, 1+17+1)
	for _, line := range lines[1:18] {
		assert.Len(t, line, 46)
	}
	assert.Equal(t, "head", lines[0])
	assert.Equal(t, 17, strings.Index(lines[3], "2"), "the middle of the second tile")
	assert.Equal(t, 25, strings.Index(lines[15], "[131072]"))
	assert.Regexp(t, "48;5;17m *\x1b\\[1;38;5;220m\\[131072", painted)
	assert.Equal(t, 17, strings.Count(painted, "\x1b[m\n"), "no color leaks past a line")
}

func TestCompactBoardIsForWindowsThatAreTooSmall(t *testing.T) {
	want := "" +
		"     .        2        .        .    \n" +
		"     .        .        .        .    \n" +
		"     .        .        .        .    \n" +
		"     .        .    [131072]     .    \n"
	for _, window := range [][2]int{{45, 23}, {46, 22}, {80, 12}, {40, 24}} {
		assert.Equal(t, want, color.ReplaceAllString(Board("", sample, window[0], window[1]), ""))
	}
	assert.Equal(t, LeastColumns, strings.Index(want, "\n"))
}

func TestEmptyCellsDotIsReadable(t *testing.T) {
	// By WCAG 2, #d0d0d0 on #4e4e4e has a contrast of 5.4.
	assert.Regexp(t, "48;5;239m *\x1b\\[1;38;5;252m\\.", Board("", sample, 80, 24))
}
