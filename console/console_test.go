package console

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilegames/console/internal/tty"
)

func open(t testing.TB, in io.Reader, out io.Writer) *Console {
	c, err := Open(in, out)
	require.NoError(t, err)
	t.Cleanup(func() { c.Close() })
	return c
}

// keysFrom reads to the end. Arrows come out as H, K, M and P, and Ctrl-C as ^C.
func keysFrom(t testing.TB, in io.Reader) string {
	c := open(t, in, io.Discard)
	defer c.Close()
	var keys []byte
	for {
		switch key, err := c.Getch(); err {
		case nil:
			keys = append(keys, byte(key))
		case io.EOF:
			return string(keys)
		case Interrupt{syscall.SIGINT}:
			keys = append(keys, "^C"...)
		default:
			t.Fatal(err)
		}
	}
}

func TestSizeOfReadsMakesNoDifference(t *testing.T) {
	const input = "W\x1b[A\x1bOD\x1b[1;2C\x1b[B\x1b[15~ｓ\x1b]1\x03\x0c\x1a\x1b"
	want := "w" + string([]byte{byte(Up), byte(Left), byte(Right), byte(Down)}) + "s^C\x0c\x1a" + string(rune(Esc))
	assert.Equal(t, want, keysFrom(t, iotest.OneByteReader(strings.NewReader(input))))
	assert.Equal(t, want, keysFrom(t, iotest.DataErrReader(strings.NewReader(input))))
	for i := range len(input) {
		split := io.MultiReader(strings.NewReader(input[:i]), strings.NewReader(input[i:]))
		assert.Equal(t, want, keysFrom(t, split), "split at %d", i)
	}
}

func TestBurstLosesNoKey(t *testing.T) {
	const count = 50_000
	assert.Equal(t, strings.Repeat("Hw", count), keysFrom(t, strings.NewReader(strings.Repeat("\x1b[Aw", count))))
}

func TestDeadlineLosesNoKey(t *testing.T) {
	in, keys := io.Pipe()
	c := open(t, in, io.Discard)
	_, err := c.GetchBefore(time.Now())
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
	go keys.Write([]byte("w"))
	key, err := c.Getch()
	require.NoError(t, err)
	assert.Equal(t, Key('w'), key)
}

func TestPipeGetsEveryFrame(t *testing.T) {
	var out strings.Builder
	c := open(t, strings.NewReader("www"), &out)
	for _, err := c.Getch(); err == nil; _, err = c.Getch() {
		require.NoError(t, c.Draw("same\n"))
	}
	require.NoError(t, c.Close())
	assert.Equal(t, strings.Repeat("\fsame\n", 3), out.String())
}

// A writeLog keeps what each write was given.
type writeLog []string

func (w *writeLog) Write(text []byte) (int, error) {
	*w = append(*w, string(text))
	return len(text), nil
}

// drawKeys answers the next keys with a frame each: the key, padded with spaces to a size.
func drawKeys(t *testing.T, c *Console, count, size int) {
	for range count {
		key, err := c.Getch()
		require.NoError(t, err)
		require.NoError(t, c.Draw(fmt.Sprintf("%-*c", size, key)))
	}
}

func TestFramesOfKeysThatWaitReachAPipeInOneWrite(t *testing.T) {
	var writes writeLog
	// Each of these readers gives its keys in one read.
	c := open(t, io.MultiReader(strings.NewReader("abc"), strings.NewReader("de\x1b[15~"), strings.NewReader("fgh")), &writes)
	drawKeys(t, c, 3, 1)
	assert.Equal(t, writeLog{"\fa\fb\fc"}, writes, "no key waits")
	drawKeys(t, c, 3, 1)
	assert.Equal(t, writeLog{"\fd\fe"}, writes[1:], "what waited was no key, so Getch wrote before it read on")
	drawKeys(t, c, 1, 1)
	require.NoError(t, c.Close())
	assert.Equal(t, writeLog{"\ff\fg"}, writes[2:], "h was never read")
}

func TestWriteToAPipeHoldsTheWholeFramesThatFitInto4096Bytes(t *testing.T) {
	// A frame takes one byte more than its size, for the form feed.
	for size, perWrite := range map[int]int{1023: 4, 1024: 3, 240: 16, 4095: 1, 5000: 1} {
		var writes writeLog
		c := open(t, strings.NewReader(strings.Repeat("w", 2*perWrite)), &writes)
		drawKeys(t, c, 2*perWrite, size)
		require.NoError(t, c.Close())
		batch := strings.Repeat(fmt.Sprintf("\f%-*s", size, "w"), perWrite)
		assert.Equal(t, writeLog{batch, batch}, writes, size)
	}
}

func TestFlushWritesTheFramesThatWerePutOff(t *testing.T) {
	var writes writeLog
	c := open(t, strings.NewReader("abc"), &writes)
	drawKeys(t, c, 2, 1)
	require.NoError(t, c.Flush())
	assert.Equal(t, writeLog{"\fa\fb"}, writes)
	require.NoError(t, c.Close())
	assert.Len(t, writes, 1, "they are written once")
}

func TestDrawReportsAFullBatchThatCannotBeWritten(t *testing.T) {
	c := open(t, strings.NewReader("ab"), failingWriter{io.ErrShortWrite})
	drawKeys(t, c, 1, 4095)
	assert.ErrorIs(t, c.Draw("more\n"), io.ErrShortWrite)
}

func TestCloseReportsAPipeThatBrokeWhileFramesWerePutOff(t *testing.T) {
	unread, out, err := os.Pipe()
	require.NoError(t, err)
	defer out.Close()
	c := open(t, strings.NewReader("ab"), out)
	require.NoError(t, unread.Close())
	drawKeys(t, c, 1, 1)
	assert.Equal(t, Interrupt{syscall.SIGPIPE}, c.Close())
}

func TestClosedConsoleCanOnlyBeClosed(t *testing.T) {
	c := open(t, strings.NewReader("ab"), io.Discard)
	drawKeys(t, c, 1, 1) // With a key still waiting, a late frame could be put off in silence.
	assert.NoError(t, c.Close())
	assert.NoError(t, c.Close())
	assert.ErrorIs(t, c.Draw("late\n"), os.ErrClosed)
	assert.ErrorIs(t, c.Flush(), os.ErrClosed)
	_, err := c.Getch()
	assert.ErrorIs(t, err, os.ErrClosed)
}

// BenchmarkDecode shows linear time and constant memory.
func BenchmarkDecode(b *testing.B) {
	for _, c := range []struct {
		name  string
		input []byte
	}{
		{"keys-1MB", bytes.Repeat([]byte("\x1b[Aw"), 250_000)},
		{"keys-10MB", bytes.Repeat([]byte("\x1b[Aw"), 2_500_000)},
		{"endless-10MB", append([]byte("\x1b["), bytes.Repeat([]byte("1;"), 5_000_000)...)},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				console, err := Open(bytes.NewReader(c.input), io.Discard)
				require.NoError(b, err)
				for err == nil {
					_, err = console.Getch()
				}
				console.Close()
			}
		})
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestFailedWriteIsNamed(t *testing.T) {
	err := open(t, strings.NewReader(""), failingWriter{io.ErrShortWrite}).Draw("frame\n")
	assert.ErrorIs(t, err, io.ErrShortWrite)
	assert.ErrorContains(t, err, "drawing")
}

func TestNothingIsDrawnOnceTheConsoleIsAbandoned(t *testing.T) {
	terminal, err := os.Create(filepath.Join(t.TempDir(), "terminal"))
	require.NoError(t, err)
	defer terminal.Close()
	shown := func() string {
		text, err := os.ReadFile(terminal.Name())
		require.NoError(t, err)
		return string(text)
	}
	c, err := Open(strings.NewReader(""), terminal)
	require.NoError(t, err)
	defer c.in.Close() // Not c.Close: if the test fails, that would wait for ever for the lock.
	c.display = tty.OpenDisplay(terminal)
	require.NoError(t, c.Draw("early\n"))
	c.abandon()

	returned := make(chan error, 1)
	go func() { returned <- c.Draw("late\n") }()
	const patience = 2 * time.Minute // It only turns a hang into a failure.
	require.Eventually(t, func() bool { return len(returned) > 0 || drawWaitsForALock() }, patience, time.Millisecond,
		"Draw has not returned, and no stack shows it waiting: has Go reworded its stacks?")
	require.Equal(t, "\r\nearly\r\n", shown())

	c.painting.Unlock() // The process would end here, but the test must let Draw finish.
	assert.NoError(t, <-returned)
}

// drawWaitsForALock looks at the goroutines' stacks, so that the test need not guess how long to wait.
func drawWaitsForALock() bool {
	stacks := make([]byte, 1<<20)
	stacks = stacks[:runtime.Stack(stacks, true)]
	for stack := range strings.SplitSeq(string(stacks), "\n\n") {
		if strings.Contains(stack, "(*Console).Draw") && strings.Contains(stack, "[sync.Mutex.Lock") {
			return true
		}
	}
	return false
}
