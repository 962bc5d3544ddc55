package ptytest

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	// Imported so that a change to a game voids cached results.
	_ "tilegames/g2048"
	_ "tilegames/slide15"
)

// patience only turns a hang into a failure. No test depends on speed.
const patience = 2 * time.Minute

var (
	program      string // It is built with the race detector if the tests are.
	quickProgram string // It never is, since that would make a long search take minutes.
)

// catchIgnoredSignals keeps the program from inheriting what nohup or a shell
// told the tests to ignore: a caught signal is back to its default after exec.
func catchIgnoredSignals() {
	status, _ := os.ReadFile("/proc/self/status")
	_, field, _ := strings.Cut(string(status), "SigIgn:")
	var ignored uint64
	fmt.Sscanf(field, "%x", &ignored)
	for bit := range 31 {
		if ignored>>bit&1 == 1 {
			signal.Notify(make(chan os.Signal, 1), syscall.Signal(bit+1))
		}
	}
}

func TestMain(m *testing.M) {
	if os.Getenv("BUSY") != "" {
		beBusy()
	}
	catchIgnoredSignals()
	dir, err := os.MkdirTemp("", "tilegames")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	quickProgram = build(filepath.Join(dir, "tilegames"))
	program = quickProgram
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		program = build(filepath.Join(dir, "tilegames-race"), "-race")
	}
	// Races are reported in files, as a signal's exit status would hide them.
	os.Setenv("GORACE", fmt.Sprintf(`atexit_sleep_ms=0 log_path="%s/race"`, dir))
	m.Run()
	if reports, _ := filepath.Glob(filepath.Join(dir, "race.*")); reports != nil {
		report, _ := os.ReadFile(reports[0])
		log.Panicf("%d runs of the program had a data race. This is one:\n%s", len(reports), report)
	}
}

func build(path string, flags ...string) string {
	if out, err := exec.Command("go", slices.Concat([]string{"build", "-o", path}, flags, []string{"tilegames"})...).CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	return path
}

// A pty is a terminal, and the process that runs on it.
type pty struct {
	t             testing.TB
	master, slave *os.File
	before        unix.Termios
	output        []byte
	columns, rows int
	cmd           *exec.Cmd
	temporary     string // the process's temporary folder
	exited        chan struct{}
}

func newPty(t testing.TB, columns, rows int) *pty {
	os.Stat("../../../main.go") // The test cache notes the files that a test looks at.
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	skipWithoutPty(t, err)
	p := &pty{t: t, master: os.NewFile(uintptr(fd), "master")}
	t.Cleanup(func() { p.master.Close() })
	skipWithoutPty(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	skipWithoutPty(t, err)
	p.slave, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	skipWithoutPty(t, err)
	t.Cleanup(func() { p.slave.Close() })
	p.resize(columns, rows)
	p.before = p.termios()
	return p
}

// skipWithoutPty is for the errors of a machine that has none to give, such as a bare container.
func skipWithoutPty(t testing.TB, err error) {
	if err != nil {
		t.Skip("this test needs a pseudo-terminal, and /dev/ptmx gives none:", err)
	}
}

// play starts the game on an 80x24 terminal, and waits for its first frame.
func play(t testing.TB, args ...string) *pty {
	p := newPty(t, 80, 24)
	p.start(exec.Command(program, args...))
	p.await("quit")
	return p
}

// printed returns the output of a run that gets no keys.
func printed(t *testing.T, args ...string) string {
	out, err := exec.Command(program, args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func (p *pty) start(cmd *exec.Cmd) {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = p.slave, p.slave, p.slave
	p.temporary = p.t.TempDir()
	cmd.Env = append([]string{"TERM=xterm", "PATH=" + os.Getenv("PATH"), "HOME=" + p.t.TempDir(), "TMPDIR=" + p.temporary, "GORACE=" + os.Getenv("GORACE")}, cmd.Env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(p.t, cmd.Start())
	p.cmd, p.exited = cmd, make(chan struct{})
	go func() {
		cmd.Wait()
		close(p.exited)
	}()
	p.t.Cleanup(func() {
		cmd.Process.Kill()
		<-p.exited
	})
}

func (p *pty) resize(columns, rows int) {
	size := unix.Winsize{Col: uint16(columns), Row: uint16(rows)}
	require.NoError(p.t, unix.IoctlSetWinsize(int(p.master.Fd()), unix.TIOCSWINSZ, &size))
	p.columns, p.rows = columns, rows
}

func (p *pty) termios() unix.Termios {
	modes, err := unix.IoctlGetTermios(int(p.master.Fd()), unix.TCGETS)
	require.NoError(p.t, err)
	return *modes
}

func (p *pty) send(keys string) {
	_, err := p.master.WriteString(keys)
	require.NoError(p.t, err)
}

func readable(f *os.File, wait time.Duration) bool {
	for {
		fds := []unix.PollFd{{Fd: int32(f.Fd()), Events: unix.POLLIN}}
		if _, err := unix.Poll(fds, int(wait.Milliseconds())); err != unix.EINTR {
			return fds[0].Revents&unix.POLLIN != 0
		}
	}
}

// receive collects output, and reports whether there was any.
func (p *pty) receive(wait time.Duration) bool {
	if !readable(p.master, wait) {
		return false
	}
	var buf [1 << 14]byte
	n, _ := p.master.Read(buf[:])
	p.output = append(p.output, buf[:n]...)
	return n > 0
}

func (p *pty) screen() *screen { return emulate(p.output, p.columns, p.rows) }

func (p *pty) until(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !done(); p.receive(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("waited in vain for %q; the screen is:\n%s", what, p.screen())
		}
	}
}

func (p *pty) await(text string) {
	p.t.Helper()
	p.until(text, func() bool { return strings.Contains(p.screen().String(), text) })
}

func (p *pty) awaitRawMode() {
	p.t.Helper()
	p.until("raw mode", func() bool { return p.termios() != p.before })
}

// diedOfInterrupt is what wait returns for a process that SIGINT has killed.
const diedOfInterrupt = -int(syscall.SIGINT)

// wait returns the exit status, or minus the fatal signal, once all the output is in.
func (p *pty) wait() int {
	p.t.Helper()
	p.until("the exit", func() bool {
		select {
		case <-p.exited:
			return true
		default:
			return false
		}
	})
	for p.receive(0) {
	}
	if status := p.cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return -int(status.Signal())
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *pty) assertGivenBack() {
	p.t.Helper()
	assert.Equal(p.t, p.before, p.termios())
	s := p.screen()
	assert.False(p.t, s.cursorHidden, "the cursor is hidden")
	assert.Zero(p.t, s.column)
	assert.Empty(p.t, strings.TrimSpace(strings.Join(s.lines()[s.row:], "")), "the prompt would land on the frame")
}

func writable(f *os.File) bool {
	n, err := unix.Poll([]unix.PollFd{{Fd: int32(f.Fd()), Events: unix.POLLOUT}}, 0)
	return n > 0 || err != nil
}

// scribble is another program's writing over the screen.
func (p *pty) scribble() {
	_, err := p.slave.WriteString("\x1b[H\x1b[Jscribble")
	require.NoError(p.t, err)
	p.await("scribble")
}
