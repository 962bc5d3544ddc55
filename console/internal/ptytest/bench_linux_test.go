package ptytest

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

var originals = map[string]*string{
	"slide": flag.String("slide", "", "the original slide, built to take its seed from $SEED"),
	"2048":  flag.String("2048", "", "the original 2048, built likewise and to read wasd"),
}

var pause = flag.Duration("pause", 0, "the time between a frame and the next key")

// frameEnd is the cursor's going to rest under our frame.
var frameEnd = regexp.MustCompile(`\dH(\x1b\[J)?$`)

func ourFrameIsIn(output []byte) bool { return frameEnd.Match(output[max(len(output)-5, 0):]) }

// exchange sends keys, and times the whole frame that answers them.
func (p *pty) exchange(keys string, complete func([]byte) bool) time.Duration {
	p.output = p.output[:0]
	if keys != "" {
		time.Sleep(*pause)
	}
	began := time.Now()
	p.send(keys)
	for {
		require.True(p.t, p.receive(patience))
		if took := time.Since(began); complete(p.output) {
			return took
		}
	}
}

func (p *pty) kill() {
	p.cmd.Process.Kill()
	<-p.exited
	p.master.Close()
	p.slave.Close()
}

// movingKeys are keys that each change the board, from seed 1.
func movingKeys(b *testing.B, game string) string {
	if game == "slide" {
		return strings.Repeat("wasd", 25)
	}
	keys := strings.Repeat("wasd", 25)
	cmd := exec.Command(program, game, "--seed", "1")
	cmd.Stdin = strings.NewReader(keys)
	out, err := cmd.Output()
	require.NoError(b, err)
	frames, moving := strings.Split(string(out), "\f")[1:], ""
	for i := range len(frames) - 1 {
		if frames[i] != frames[i+1] {
			moving += keys[i : i+1]
		}
	}
	return moving
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2].Nanoseconds()) / 1e3
}

// BenchmarkKeyToFrame gives the same keys to both programs, game by game.
func BenchmarkKeyToFrame(b *testing.B) {
	for game, lines := range map[string]int{"slide": 5, "2048": 4} {
		b.Run(game, func(b *testing.B) {
			keys, mostBytes := movingKeys(b, game), 0
			theirFrameIsIn := func(output []byte) bool { return bytes.Count(output, []byte("\n")) == lines }
			var ours, theirs []time.Duration
			for b.Loop() {
				p := newPty(b, 80, 24)
				p.start(exec.Command(program, game, "--seed", "1"))
				p.exchange("", ourFrameIsIn)
				for _, key := range keys {
					ours = append(ours, p.exchange(string(key), ourFrameIsIn))
					mostBytes = max(mostBytes, len(p.output))
				}
				p.kill()
				if *originals[game] == "" {
					continue
				}

				p = newPty(b, 80, 24)
				p.before.Lflag &^= unix.ICANON | unix.ECHO
				require.NoError(b, unix.IoctlSetTermios(int(p.slave.Fd()), unix.TCSETS, &p.before))
				cmd := exec.Command(*originals[game])
				cmd.Env = []string{"SEED=1"}
				p.start(cmd)
				p.exchange("", theirFrameIsIn)
				for _, key := range keys {
					theirs = append(theirs, p.exchange(string(key), theirFrameIsIn))
				}
				p.kill()
			}
			b.ReportMetric(float64(mostBytes), "most-bytes/move")
			b.ReportMetric(median(ours), "µs/key")
			if theirs != nil {
				b.ReportMetric(median(theirs), "original-µs/key")
				b.ReportMetric(median(ours)/median(theirs), "ratio")
			}
		})
	}
}

// BenchmarkPipedMoves times whole commands, ours and the original in turn.
// Neither game ends on these keys, and each key brings a frame.
func BenchmarkPipedMoves(b *testing.B) {
	for game, keys := range map[string]string{"slide": strings.Repeat("wasd", 250_000), "2048": strings.Repeat("ad", 500_000)} {
		b.Run(game, func(b *testing.B) {
			timed := func(cmd *exec.Cmd) time.Duration {
				cmd.Stdin, cmd.Env = strings.NewReader(keys), []string{"SEED=1"}
				began := time.Now()
				require.NoError(b, cmd.Run())
				return time.Since(began)
			}
			var ours, theirs []time.Duration
			for b.Loop() {
				ours = append(ours, timed(exec.Command(program, game, "--seed", "1")))
				if *originals[game] != "" {
					theirs = append(theirs, timed(exec.Command(*originals[game])))
				}
			}
			b.ReportMetric(median(ours)/1e6, "s/million")
			if theirs != nil {
				b.ReportMetric(median(ours)/median(theirs), "ratio")
			}
		})
	}
}

// BenchmarkSlowLink holds keys for 3 s, at 30 a second, on a terminal that is read
// at 12 kB/s. Then it times Esc, until the program ends and until its last byte has been read.
func BenchmarkSlowLink(b *testing.B) {
	const tick, bytesPerTick = time.Second / 30, 12_000 / 30
	for name, keys := range map[string]string{"blocked": "s", "moves": "wasd"} {
		b.Run(name, func(b *testing.B) {
			var untilExit, untilRead []time.Duration
			for b.Loop() {
				p := playToRest(b, "2048 --color --seed 1 --board 0,0,0,0,0,0,0,0,0,0,0,0,2,4,8,16")
				ticks, buf := time.Tick(tick), make([]byte, bytesPerTick)
				carry := func() {
					if <-ticks; readable(p.master, 0) {
						n, _ := p.master.Read(buf)
						p.output = append(p.output, buf[:n]...)
					}
				}
				for i := range 90 {
					p.send(keys[i%len(keys):][:1])
					carry()
				}
				began := time.Now()
				p.send("\x1b")
				exited := make(chan time.Duration, 1)
				go func() {
					<-p.exited
					exited <- time.Since(began)
				}()
				for !bytes.HasSuffix(p.output, []byte("\x1b[?25h")) { // Showing the cursor comes last.
					carry()
				}
				untilRead, untilExit = append(untilRead, time.Since(began)), append(untilExit, <-exited)
			}
			b.ReportMetric(median(untilExit)/1e6, "s/exit")
			b.ReportMetric(median(untilRead)/1e6, "s/last-byte")
		})
	}
}

func BenchmarkFirstFrame(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		p := newPty(b, 80, 24)
		began := time.Now()
		p.start(exec.Command(program, "2048"))
		p.exchange("", ourFrameIsIn)
		times = append(times, time.Since(began))
		p.kill()
	}
	b.ReportMetric(median(times)/1e3, "ms/start")
}

// total sums the fields that match in the /proc files that match.
func total(b *testing.B, glob, field string) (sum float64) {
	paths, err := filepath.Glob(glob)
	require.NoError(b, err)
	for _, path := range paths {
		status, err := os.ReadFile(path)
		require.NoError(b, err)
		for _, match := range regexp.MustCompile(field+`:\s*(\d+)`).FindAllSubmatch(status, -1) {
			n, _ := strconv.Atoi(string(match[1]))
			sum += float64(n)
		}
	}
	return sum
}

// BenchmarkIdle plays 10,000 moves, rests, and then watches for five seconds.
func BenchmarkIdle(b *testing.B) {
	for b.Loop() {
		p := play(b, "slide", "--seed", "1")
		for _, key := range strings.Repeat(movingKeys(b, "slide"), 100) {
			p.exchange(string(key), ourFrameIsIn)
		}
		time.Sleep(2 * time.Second)
		process := fmt.Sprint("/proc/", p.cmd.Process.Pid)
		before := total(b, process+"/task/*/status", "ctxt_switches")
		time.Sleep(5 * time.Second)
		b.ReportMetric(total(b, process+"/task/*/status", "ctxt_switches")-before, "wake-ups")
		b.ReportMetric(total(b, process+"/status", "VmHWM")*1024/1e6, "peak-MB")
	}
}
