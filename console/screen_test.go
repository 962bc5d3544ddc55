package console

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func update(s *screen, frames ...string) string {
	s.frames = frames
	return string(s.appendUpdate(nil))
}

func TestOnlyChangedLinesAreWritten(t *testing.T) {
	s := &screen{ansi: true, columns: 80, rows: 24}
	assert.Equal(t, "\x1b[H\x1b[2J\x1b[1Ha\x1b[K\r\n10\x1b[K\r\nc\x1b[K\x1b[4H", update(s, "a\n10\nc\n"))
	assert.Empty(t, update(s, "a\n10\nc\n"))
	assert.Equal(t, "\x1b[2H9\x1b[K\x1b[4H", update(s, "a\n9\nc\n"))
	assert.Equal(t, "\x1b[2H\x1b[J", update(s, "a\n"))
}

func TestFirstFrameThatFitsIsShown(t *testing.T) {
	for _, c := range []struct {
		columns, rows int
		want          []line
	}{
		{4, 3, []line{{"\x1b[1mwide\x1b[m", 4}, {"2", 1}, {"3", 1}}},
		{3, 3, []line{{"abc", 3}, {"e", 1}}},
		{4, 2, []line{{"abcd", 4}, {"e", 1}}},
		{1, 1, []line{{"a", 1}}},
	} {
		s := &screen{ansi: true, columns: c.columns, rows: c.rows}
		update(s, "\x1b[1mwide\x1b[m\n2\n3\n", "abcd\ne\n")
		assert.Equal(t, c.want, s.shown, "%dx%d", c.columns, c.rows)
	}
}

func TestLayOut(t *testing.T) {
	l, whole := layOut("1\t\t15\t\n", 80)
	assert.Equal(t, line{"1               15", 18}, l)
	assert.True(t, whole)

	l, whole = layOut("游戏胜利", 5)
	assert.Equal(t, line{"游戏", 4}, l)
	assert.False(t, whole)
}
