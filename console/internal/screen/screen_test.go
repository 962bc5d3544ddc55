package screen

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func update(s *Screen, frame string) string { return string(s.Update(frame, 80, 24)) }

func TestEveryFrameIsWrittenWholeAndOnlyTheFirstClears(t *testing.T) {
	const whole = "\x1b[Ha\x1b[K\r\n\x1b[K\r\nc\x1b[K\x1b[4H\x1b[J"
	s := &Screen{ANSI: true}
	assert.Equal(t, strings.Repeat("\n", 24)+"\x1b[H\x1b[J"+whole, update(s, "a\n\nc\n"))
	assert.Equal(t, whole, update(s, "a\n\nc\n"))
	assert.Equal(t, "\x1b[Ha\x1b[K\x1b[2H\x1b[J", update(s, "a\n"))
}

func TestLinesThatATallerWindowBringsBackAreScrolledAway(t *testing.T) {
	s := &Screen{ANSI: true}
	s.Update("a\nb\n", 80, 3)
	assert.Equal(t, "\x1b[2A\n\n\n\n\x1b[Ha\x1b[K\r\nb\x1b[K\x1b[3H\x1b[J", string(s.Update("a\nb\n", 80, 5)))

	// In a full window the cursor is on the frame's last row, not under it.
	for rows, up := range map[int]string{1: "", 2: "\x1b[1A"} {
		s = &Screen{ANSI: true}
		s.Update("a\nb\n", 80, rows)
		assert.True(t, strings.HasPrefix(string(s.Update("a\nb\n", 80, 3)), up+"\n\n\x1b[H"), rows)
	}
}

func TestWindowOfUnknownHeightIsScrolledFarEnough(t *testing.T) {
	s := &Screen{ANSI: true}
	assert.Equal(t, 200, strings.Count(string(s.Update("a\n", math.MaxInt, math.MaxInt)), "\n"))
}

func TestFrameIsClipped(t *testing.T) {
	s := &Screen{ANSI: true}
	update(s, "")
	// Nothing is erased, since that would take a full row's last character with it.
	assert.Equal(t, "\x1b[Habc\r\n\x1b[1mwid\x1b[m\x1b[2H", string(s.Update("abcd\n\x1b[1mwide\x1b[m\nf\n", 3, 2)))
}

func TestLeavingShowsTheCursorUnderTheFrame(t *testing.T) {
	s := &Screen{ANSI: true, HidesCursor: true}
	assert.Empty(t, s.Leave())
	assert.Contains(t, update(s, "a\nb\n"), hideCursor)
	assert.Equal(t, "\x1b[2H\r\n\x1b[K\x1b[?25h", string(s.Leave()))
	assert.Empty(t, s.Leave())
}

func TestDumbTerminalGetsEachNewFrame(t *testing.T) {
	var s Screen
	assert.Equal(t, "\r\na\r\n", update(&s, "a\n"))
	assert.Empty(t, update(&s, "a\n"))
	s.Reset()
	assert.Equal(t, "\r\na\r\n", update(&s, "a\n"))
}

func TestFits(t *testing.T) {
	const frame = "\x1b[1mwide\x1b[m\n2\n3\n"
	assert.True(t, Fits(frame, 4, 3))
	assert.False(t, Fits(frame, 3, 3))
	assert.False(t, Fits(frame, 4, 2))
}

func TestLayOut(t *testing.T) {
	l, whole := layOut("1\t\t15\t\n", 80)
	assert.Equal(t, line{"1               15", 18}, l)
	assert.True(t, whole)

	l, whole = layOut("游戏胜利", 5)
	assert.Equal(t, line{"游戏", 4}, l)
	assert.False(t, whole)
}
