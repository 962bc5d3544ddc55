package ptytest

// These benchmarks are about undo and saves. They use the slide of seed 1, in which wasd can go on for ever.

import (
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// runAndReportPeak runs a command, and reports the most memory that it held.
func runAndReportPeak(b *testing.B, cmd *exec.Cmd) {
	// Linux starts a child's peak at its parent's, so bring ours down first.
	b.StopTimer()
	debug.FreeOSMemory()
	require.NoError(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
	b.StartTimer()
	require.NoError(b, cmd.Run())
	b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "peak-MB")
}

// writeSave writes a slide's save, with the middle game in play.
func writeSave(b *testing.B, games, moves int) (path string) {
	text := fmt.Appendf(nil, "tilegames save 4\ngame slide\nplaying %d\n", games/2+1)
	for i := range games {
		text = fmt.Appendf(text, "number %d\nrules classic\nseed 1\n", i+1)
		if i == 0 {
			text = append(text, "named\n"...)
		}
		for line := range slices.Chunk([]byte(strings.Repeat("wasd", moves/4)), 64) {
			text = fmt.Appendf(text, "moves %s\n", line)
		}
	}
	path = filepath.Join(b.TempDir(), "game")
	require.NoError(b, os.WriteFile(path, fmt.Appendf(text, "end %08x\n", crc32.ChecksumIEEE(text)), 0o600))
	return path
}

// BenchmarkKeyInLargeSave times each kind of key, with 1,000 games of 1,000 moves.
func BenchmarkKeyInLargeSave(b *testing.B) {
	for _, keys := range []string{"wasd", "ur", "[]", "nu"} {
		b.Run(keys, func(b *testing.B) {
			p := play(b, "slide", "--save", writeSave(b, 1000, 1000))
			var times []time.Duration
			for b.Loop() {
				for _, key := range keys {
					times = append(times, p.exchange(string(key), ourFrameIsIn))
				}
			}
			b.ReportMetric(median(times), "µs/key")
			b.ReportMetric(float64(times[len(times)*99/100].Microseconds()), "µs/99th-percentile")
		})
	}
}

// BenchmarkOpenSave's last file is nearly as large as a save can be.
func BenchmarkOpenSave(b *testing.B) {
	for _, size := range [][2]int{{1, 20_000}, {1000, 1000}, {1000, 29_000}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			path := writeSave(b, size[0], size[1])
			for b.Loop() {
				runAndReportPeak(b, exec.Command(program, "slide", "--save", path))
			}
		})
	}
}

// BenchmarkSavedKeys pipes keys into a game with a save. Each is run at two sizes, to show that time is linear.
func BenchmarkSavedKeys(b *testing.B) {
	for _, count := range []int{100_000, 1_000_000} {
		for name, keys := range map[string]string{
			"moves":        strings.Repeat("wasd", count/4),
			"moves-and-nu": strings.Repeat("wasd", count/4) + strings.Repeat("nu", count/2),
		} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					cmd := exec.Command(program, "slide", "--seed", "1", "--save", filepath.Join(b.TempDir(), "game"))
					cmd.Stdin = strings.NewReader(keys)
					runAndReportPeak(b, cmd)
				}
			})
		}
	}
}

// BenchmarkEndless goes three times past what a run remembers, or more.
func BenchmarkEndless(b *testing.B) {
	for keys, count := range map[string]int{"wasd": 100_000_000, "n": 10_000_000, "wasdn": 20_000_000} {
		b.Run(keys, func(b *testing.B) {
			for b.Loop() {
				cmd := exec.Command(program, "slide", "--seed", "1")
				cmd.Stdin = strings.NewReader(strings.Repeat(keys, count/len(keys)))
				runAndReportPeak(b, cmd)
			}
		})
	}
}
