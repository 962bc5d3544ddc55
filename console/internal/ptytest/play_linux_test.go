package ptytest

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFrameStandsAtTheTopLeft(t *testing.T) {
	p := play(t, "2048", "--seed", "1")
	p.send("\x1b[A\x1bOD")
	p.await("score 4  seed 1")
	// The original's third frame.
	p.await("   4    2    0    0\n   0    0    0    0\n   2    0    0    0\n   0    0    0    0\n\nscore")
	assert.Equal(t, "   4    2    0    0", p.screen().lines()[0])
	assert.NotRegexp(t, `\x1b\[[0-9;]*m`, string(p.output), "no color by default")
	p.send("p")
	p.await("You made 2048")
}

func TestLongGameLeavesNoTraces(t *testing.T) {
	p := play(t, "slide", "--seed", "1")
	first := p.screen().String()
	first = strings.Replace(first, "seed 1\n", "seed 1\nr can redo 400 steps, until you move.", 1)
	p.send(strings.Repeat("wasd", 100) + "c?c" + strings.Repeat("u", 400) + "x?")
	p.await("Hint")
	p.send("ru")
	p.await(first)
	assert.Len(t, p.screen().scrollback, 1, "the line that the cursor began on")
	assert.Equal(t, 1, p.screen().clears)
}

func TestSmallTerminalRecovers(t *testing.T) {
	for size, top := range map[[2]int]string{{1, 1}: ">", {10, 3}: "   4    2>", {36, 24}: "   4    2    0    0"} {
		p := newPty(t, size[0], size[1])
		p.start(exec.Command(program, "2048", "--color", "--seed", "1"))
		p.until("a frame", func() bool { return len(p.output) > 0 })
		p.send("wa")
		p.await(top)
		assert.Len(t, p.screen().scrollback, 1)
		assert.NotContains(t, string(p.output), "48;5", "color does not fit %v", size)
		p.resize(80, 24)
		p.await("[2]")
		p.await("Esc quit")
	}
}

func TestTerminalOfUnknownSize(t *testing.T) {
	for _, size := range [][2]int{{0, 0}, {80, 0}, {0, 24}} {
		p := newPty(t, size[0], size[1])
		p.start(exec.Command(program, "slide"))
		p.await("Esc quit")
	}
}

func TestDumbTerminalGetsNoSequences(t *testing.T) {
	p := newPty(t, 80, 24)
	p.start(shell(`TERM=dumb exec $GAME slide --color`))
	p.await("seed")
	p.send("p")
	assert.Zero(t, p.wait())
	assert.Contains(t, p.screen().String(), "游戏胜利")
	assert.NotContains(t, string(p.output), "\x1b")
}

func TestLineEndIsNoKeyOnADumbTerminal(t *testing.T) {
	t.Parallel()
	p := newPty(t, 80, 24)
	p.start(shell(`TERM=dumb exec $GAME 2048 --board 0,8,16,32/16,32,64,128/8,16,32,64/16,32,64,128`))
	p.await("seed")
	p.send("a\r\nu\n?\n")
	p.await("Hint")
	p.send("n\ng\n")
	p.until("autoplay's moves", func() bool { return strings.Count(string(p.output), "Autoplay") > 2 })
	p.send("\x1b\nw\n")
	assert.Zero(t, p.wait())
}

func TestUnfinishedSequenceIsDropped(t *testing.T) {
	t.Parallel()
	p := play(t, "slide", "--seed", "1")
	p.send("\x1b]")
	p.until("p to count", func() bool {
		for p.receive(250 * time.Millisecond) {
		}
		if strings.Contains(p.screen().String(), "You win") {
			return true
		}
		p.send("p")
		return false
	})
	assert.Zero(t, p.wait())
}

func TestHintAndAutoplay(t *testing.T) {
	t.Parallel()
	p := play(t, "slide", "--board", "1 2 3 4 5 6 7 8 9 0 10 12 13 14 11 15")
	p.send("?")
	p.await("Hint: move 10 left (a), 3 moves to go")
	p.send("?d")
	p.await("Hint: move 9 left (a), 4 moves to go.  Hints stay on")
	p.send("g")
	assert.Zero(t, p.wait())
	p.await("You win in 5 steps. The fewest is 3.")
	assert.NotContains(t, p.screen().String(), "seed")

	p = play(t, "2048", "--auto")
	p.await("Autoplay")
	p.send("x")
	p.until("the stop", func() bool { return !strings.Contains(p.screen().String(), "Autoplay") })
}

func TestCopiedScreenIsABoard(t *testing.T) {
	t.Parallel()
	// tiles returns the last board that a piped game prints.
	tiles := func(keys string, args ...string) []string {
		cmd := exec.Command(program, args...)
		cmd.Stdin = strings.NewReader(keys)
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s\n%s", out, args)
		lines := strings.Split(string(out), "\n")
		return strings.Fields(strings.Join(lines[len(lines)-5:], " "))
	}
	const keys = "asdwuu?nu"
	for _, game := range []string{"slide", "2048"} {
		for view, rows := range map[string]int{"plain": 24, "large": 24, "compact": 14} {
			// With this seed, 2048's first two tiles stand side by side.
			args := []string{game, "--seed", "55433", "--save", filepath.Join(t.TempDir(), "game")}
			if view != "plain" {
				args = append(args, "--color")
			}
			p := newPty(t, 80, rows)
			p.start(exec.Command(program, args...))
			p.exchange("", ourFrameIsIn)
			for n := range len(keys) + 1 {
				if n > 0 {
					p.exchange(keys[n-1:n]+"\x0c", ourFrameIsIn) // With Ctrl-L, even a blocked move is answered.
				}
				assert.Equal(t, tiles(keys[:n], args[:3]...), tiles("", game, "--board", p.screen().String()))
			}
		}
	}
}

// That moves are ignored for two seconds here is tested in package player, on a fake clock.
func TestGameOverCanBeTakenBack(t *testing.T) {
	p := play(t, "2048", "--board", "0,8,16,32/16,32,64,128/8,16,32,64/16,32,64,128")
	p.send("a")
	p.await("Game over")
	p.send("u?")
	p.await("Hint")
}

func TestUsersLinesAreScrolledAway(t *testing.T) {
	for _, count := range []int{3, 60} {
		p := newPty(t, 80, 24)
		p.start(shell(fmt.Sprintf("seq %d; exec $GAME slide", count)))
		p.await("Esc quit")
		kept := p.screen().scrollback
		assert.Len(t, kept, count+1)
		assert.Equal(t, fmt.Sprint(count), kept[count-1])
	}
}

func TestColumnsWidenForFiveDigits(t *testing.T) {
	play(t, "2048", "--board", "16384,2"+strings.Repeat(",0", 14)).await("16384     2     0     0\n    0     0")
}
