package screen

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func update(s *Screen, frame string) string { return string(s.Update(View{frame, 80, 24})) }

func TestEveryNewFrameIsWrittenWholeAndOnlyTheFirstClears(t *testing.T) {
	const whole = "\x1b[Ha\x1b[K\r\n\x1b[K\r\nc\x1b[K\x1b[4H\x1b[J"
	s := &Screen{ANSI: true}
	assert.Equal(t, strings.Repeat("\n", 24)+"\x1b[H\x1b[J"+whole, update(s, "a\n\nc\n"))
	assert.Equal(t, "\x1b[Ha\x1b[K\x1b[2H\x1b[J", update(s, "a\n"))
}

func TestFrameIsWrittenAgainOnlyIfTheScreenMayDiffer(t *testing.T) {
	s := &Screen{ANSI: true}
	for _, view := range []View{{"a\n", 80, 24}, {"a\n", 79, 24}, {"a\n", 79, 23}, {"a\n\n", 79, 23}} {
		for _, spoil := range []func(){func() {}, s.Spoil, s.Reset} {
			spoil()
			assert.Contains(t, string(s.Update(view)), "\x1b[Ha")
			assert.Empty(t, s.Update(view))
		}
	}
}

func TestLinesThatATallerWindowBringsBackAreScrolledAway(t *testing.T) {
	s := &Screen{ANSI: true}
	s.Update(View{"a\nb\n", 80, 3})
	assert.Equal(t, "\x1b[2A\n\n\n\n\x1b[Ha\x1b[K\r\nb\x1b[K\x1b[3H\x1b[J", string(s.Update(View{"a\nb\n", 80, 5})))

	// In a full window the cursor is on the frame's last row, not under it.
	for rows, up := range map[int]string{1: "", 2: "\x1b[1A"} {
		s = &Screen{ANSI: true}
		s.Update(View{"a\nb\n", 80, rows})
		assert.True(t, strings.HasPrefix(string(s.Update(View{"a\nb\n", 80, 3})), up+"\n\n\x1b[H"), rows)
	}
}

func TestWindowOfUnknownHeightIsScrolledFarEnough(t *testing.T) {
	s := &Screen{ANSI: true}
	assert.Equal(t, 200, strings.Count(string(s.Update(View{"a\n", math.MaxInt, math.MaxInt})), "\n"))
}

func TestFrameIsClipped(t *testing.T) {
	s := &Screen{ANSI: true}
	update(s, "")
	// Nothing is erased, since that would take a full row's last character with it.
	assert.Equal(t, "\x1b[Hab>\r\n\x1b[1mwi\x1b[m>\x1b[2H", string(s.Update(View{"abcd\n\x1b[1mwide\x1b[m\nf\n", 3, 2})))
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

func TestLayOut(t *testing.T) {
	assert.Equal(t, line{"1               15", 18}, layOut("1\t\t15\t\n", 80))
	assert.Equal(t, line{"游戏", 4}, layOut("游戏\n", 5))
}

func TestOnlyALineThatIsCutIsMarked(t *testing.T) {
	for _, c := range []struct {
		text    string
		columns int
		want    string
	}{
		{"9\t15\t\n", 10, "9       15"},
		{"9\t15\t\n", 9, "9       >"},
		{"9\t15\t\n", 8, "9      >"},
		{"9\t15\t\n", 5, "9   >"},
		{"9\t15\t\n", 1, ">"},
		{"   2 1024 \n", 9, "   2 1024"},
		{"   2 1024 \n", 8, "   2 10>"},
		{"游戏胜a", 7, "游戏胜a"},
		{"游戏胜a", 6, "游戏 >"},
		{"游戏胜a", 5, "游戏>"},
	} {
		assert.Equal(t, line{c.want, c.columns}, layOut(c.text, c.columns), "%q", c.text)
	}
}
