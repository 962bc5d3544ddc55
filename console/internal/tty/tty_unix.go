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

	// stopPatience is how long we wait for our own stop signal to take effect. The
	// system ignores it if no shell could continue us, as when tmux runs the game directly.
	stopPatience = 200 * time.Millisecond
	// killPatience is a pause before a background job stops itself. "kill %1" sends
	// SIGTERM and SIGCONT, and without the pause we could stop again before SIGTERM acts.
	killPatience = 50 * time.Millisecond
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

// stopJob is what Ctrl-Z does outside raw mode.
func stopJob() { stopWith(unix.SIGTSTP) }

// stopWith stops the process with a signal, and returns when it runs again. It
// reports whether the signal had any effect. It signals the whole process group,
// as the terminal would: the shell prompts only once a parent such as "go run" has stopped too.
func stopWith(stop syscall.Signal) bool {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, sigContinue)
	defer signal.Stop(continued)
	unix.Kill(0, stop)
	// Wait in two halves. The first timer runs out while we are stopped, so on waking it may
	// fire before SIGCONT is delivered. The second half gives SIGCONT time to arrive.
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

func (k *keyboard) inBackground() bool {
	word, err := unix.IoctlGetInt(k.fd, unix.TIOCGPGRP)
	owner := cInt(int64(word))
	ours, _ := unix.Getpgid(0)
	return err == nil && owner != 0 && owner != ours
}

// cInt returns the 32-bit number, not below zero, that an ioctl wrote into the
// first four bytes of a zeroed Go int. Those are the low half on most machines,
// but the high half on a 64-bit big-endian one.
func cInt(word int64) int { return int(int32(word) | int32(word>>32)) }

// awaitForeground stops a game that was started with & until the user types fg.
// Until then the terminal has the modes of the shell's line editor, and makeRaw
// must not record those as the ones to restore.
//
// The usual way is just to call drainOutput, since the system stops a background job
// that does. But it would stop the job again the moment that it is continued, so
// "kill %1" could never end it. We therefore stop ourselves, with pauses between.
// drainOutput still follows, in case the loop gave up while we are in the background.
func (k *keyboard) awaitForeground(s *signals) {
	s.listen(true)
	time.Sleep(killPatience)
	for stopped := true; stopped && k.inBackground(); time.Sleep(killPatience) {
		s.listen(true) // If a kill has come in the pause, this blocks, so that we do not stop in the middle of the exit.
		stopped = stopWith(unix.SIGTTOU)
	}
	for drainOutput(k.fd) == unix.EINTR {
	}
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
	if original == nil || k.inBackground() { // In the background, the modes are the shell's to set.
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
