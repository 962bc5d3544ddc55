//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package tty

import (
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const (
	hasJobControl = true
	sigResize     = syscall.SIGWINCH
	sigContinue   = syscall.SIGCONT

	// stopPatience bounds the wait to be stopped: an orphaned process
	// group, such as a tmux pane's own command, never is.
	stopPatience = 200 * time.Millisecond
	// killPatience lets the SIGTERM of "kill %1" act before we stop again.
	killPatience = 50 * time.Millisecond
)

// CloseGrace is how long the program has to call Close after a fatal signal. Only tests change it.
var CloseGrace = time.Second

var errHungUp = errors.New("the terminal was closed")

func watchedSignals() []os.Signal {
	return []os.Signal{
		syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT,
		syscall.SIGPIPE, sigResize, sigContinue,
	}
}

// IsBrokenPipe reports whether a write failed because its reader has gone.
func IsBrokenPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

func enableANSI(*os.File) (ok bool, restore func()) { return true, func() {} }

func windowTop(int) int { return 0 }

func scrollToCursor(int) {}

// stopJob is what Ctrl-Z does outside raw mode.
func stopJob() { stopWith(unix.SIGTSTP) }

// stopWith returns when the job runs again, and reports whether it was stopped
// at all. It signals the whole group, as the terminal would, or a parent such
// as "go run" would keep the shell waiting.
func stopWith(stop syscall.Signal) bool {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, sigContinue)
	defer signal.Stop(continued)
	unix.Kill(0, stop)
	// The first wait runs out during a long stop, before its end is reported.
	for range 2 {
		select {
		case <-continued:
			return true
		case <-time.After(stopPatience / 2):
		}
	}
	return false
}

// A keyboard is a terminal's input.
type keyboard struct {
	fd       int
	drawn    bool // the frames go to a terminal, not through a pipe
	original atomic.Pointer[term.State]
	bell     [2]int // a pipe that interrupts read
	buf      [4096]byte
}

func openKeyboard(f *os.File, drawn bool) (*keyboard, error) {
	k := &keyboard{fd: int(f.Fd()), drawn: drawn}
	if err := unix.Pipe(k.bell[:]); err != nil {
		return nil, err
	}
	return k, unix.SetNonblock(k.bell[1], true)
}

func (k *keyboard) close() {
	unix.Close(k.bell[0])
	unix.Close(k.bell[1])
}

func (k *keyboard) inBackground() bool {
	word, err := unix.IoctlGetInt(k.fd, unix.TIOCGPGRP)
	owner := cInt(int64(word))
	ours, _ := unix.Getpgid(0)
	return err == nil && owner != 0 && owner != ours
}

// cInt recovers a C int, not below zero, that the kernel wrote at the start
// of a zeroed Go int. On a 64-bit big-endian machine that is the high half.
func cInt(word int64) int { return int(int32(word) | int32(word>>32)) }

// awaitForeground keeps "game &" from saving the line editor's modes as the
// ones to restore. Draining the output would stop a background job by itself,
// but again at once when it is continued, before a SIGTERM could act.
func (k *keyboard) awaitForeground() {
	time.Sleep(killPatience)
	for stopped := true; stopped && k.inBackground(); time.Sleep(killPatience) {
		stopped = stopWith(unix.SIGTTOU)
	}
	for drainOutput(k.fd) == unix.EINTR {
	}
}

func (k *keyboard) makeRaw() error {
	before, err := unix.IoctlGetTermios(k.fd, getTermios)
	if err != nil {
		return err
	}
	state, err := term.MakeRaw(k.fd)
	if err != nil {
		return err
	}
	k.original.CompareAndSwap(nil, state)
	if k.drawn {
		return nil
	}
	// In "game | cat", another program needs its line ends translated.
	raw, err := unix.IoctlGetTermios(k.fd, getTermios)
	if err != nil {
		return err
	}
	raw.Oflag = before.Oflag
	return unix.IoctlSetTermios(k.fd, setTermios, raw)
}

func (k *keyboard) restore() error {
	original := k.original.Load()
	if original == nil || k.inBackground() { // Then the modes are the shell's.
		return nil
	}
	flushInput(k.fd)
	return term.Restore(k.fd, original)
}

func (k *keyboard) wake() { unix.Write(k.bell[1], []byte{0}) }

// read returns the next bytes, or none if woken first. It uses select: stdin
// has no deadlines, O_NONBLOCK would leak to the next command, and poll does
// not work on macOS terminals.
func (k *keyboard) read(deadline time.Time, _ *signals) ([]byte, error) {
	var timeout *unix.Timeval
	if !deadline.IsZero() {
		left := unix.NsecToTimeval(max(time.Until(deadline), 0).Nanoseconds())
		timeout = &left
	}
	var ready unix.FdSet
	ready.Set(k.fd)
	ready.Set(k.bell[0])
	n, err := unix.Select(max(k.fd, k.bell[0])+1, &ready, nil, nil, timeout)
	switch {
	case err != nil:
	case n == 0:
		return nil, os.ErrDeadlineExceeded
	case ready.IsSet(k.bell[0]):
		_, err = unix.Read(k.bell[0], k.buf[:])
	default:
		n, err = unix.Read(k.fd, k.buf[:])
		if n > 0 {
			return k.buf[:n], nil
		}
		if err == nil || err == unix.EIO {
			return nil, errHungUp
		}
	}
	if err == unix.EINTR || err == unix.EAGAIN {
		err = nil
	}
	return nil, err
}
