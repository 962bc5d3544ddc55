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
	sigResize   = syscall.SIGWINCH
	sigContinue = syscall.SIGCONT
)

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

func scrollToCursor(int) {}

// dieOfInterrupt ends the process with SIGINT. It returns if that cannot be done: if
// the parent told us to ignore the signal, or in process 1, as in a container, which is immune to it.
func dieOfInterrupt() {
	if signal.Ignored(unix.SIGINT) || os.Getpid() == 1 {
		return
	}
	signal.Reset(unix.SIGINT)
	unix.Kill(os.Getpid(), unix.SIGINT)
	time.Sleep(time.Second) // Another thread may take the signal, so give it time.
}

// A keyboard is a terminal's input.
type keyboard struct {
	fd       int
	drawn    bool                       // the frames go to a terminal, not through a pipe
	original atomic.Pointer[term.State] // the modes from before the first makeRaw
	bell     [2]int                     // a pipe; wake writes to it to end a waiting read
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

// makeRaw puts the terminal into raw mode: keys arrive one by one, and are not echoed.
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
	// Raw mode also stops the terminal from turning LF into CR LF. In "game | cat"
	// it is cat that prints, and it needs that, so put the output modes back.
	raw, err := unix.IoctlGetTermios(k.fd, getTermios)
	if err != nil {
		return err
	}
	raw.Oflag = before.Oflag
	return unix.IoctlSetTermios(k.fd, setTermios, raw)
}

func (k *keyboard) restore() error {
	original := k.original.Load()
	if original == nil {
		return nil
	}
	flushInput(k.fd)
	return term.Restore(k.fd, original)
}

func (k *keyboard) wake() { unix.Write(k.bell[1], []byte{0}) }

// read returns the next bytes, or none if woken first. It waits with select,
// because the other ways fail: os.Stdin has no read deadlines, O_NONBLOCK would
// stay set for the next command, and poll does not work on macOS terminals.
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
