package ptytest

import (
	"math"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// luminance is WCAG 2's, for xterm's colors from 16 up.
func luminance(color int) (sum float64) {
	levels := [6]float64{0, 95, 135, 175, 215, 255}
	for i, share := range []float64{0.2126, 0.7152, 0.0722} {
		level := 8 + 10*(float64(color)-232)
		if color < 232 {
			level = levels[(color-16)/[]int{36, 6, 1}[i]%6]
		}
		if level /= 255; level <= 0.04045 {
			sum += share * level / 12.92
		} else {
			sum += share * math.Pow((level+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func TestEveryTileIsReadable(t *testing.T) {
	label := regexp.MustCompile(`48;5;(\d+)m *\x1b\[1;38;5;(\d+)m(\d+)`)
	for _, c := range []struct {
		game, board string
		tiles       int
	}{
		{"2048", "2 4 8 16 32 64 128 256 512 1024 2048 4096 8192 16384 32768 0", 15},
		{"2048", "65536 131072 0 0 0 0 0 0 0 0 0 0 0 0 0 0", 2},
		{"slide", "1 2 3 4 5 6 11 7 9 0 10 8 13 14 15 12", 15},
	} {
		p := play(t, c.game, "--color", "--board", c.board)
		p.await("Esc quit")
		matches := label.FindAllStringSubmatch(string(p.output), -1)
		require.Len(t, matches, c.tiles)
		for _, match := range matches {
			paper, _ := strconv.Atoi(match[1])
			ink, _ := strconv.Atoi(match[2])
			require.GreaterOrEqual(t, min(ink, paper), 16, "themes change the first 16")
			ratio := (luminance(ink) + 0.05) / (luminance(paper) + 0.05)
			assert.GreaterOrEqual(t, max(ratio, 1/ratio), 4.5, "%s tile %s", c.game, match[3])
		}
	}
}
