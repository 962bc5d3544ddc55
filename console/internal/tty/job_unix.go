//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package tty

// This file is job control: Ctrl-Z, &, fg, bg and "kill %1". A job that has been
// killed does not stop again here, but returns, so that Getch can report the signal.

import (
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	hasJobControl = true

	// stopPatience is how long we wait for our own stop signal to take effect. The
	// system ignores it if no shell could continue us, as when tmux runs the game directly.
	stopPatience = 200 * time.Millisecond
	// killPatience is how long a job that has been continued waits for a fatal signal. "kill %1" and a
	// shell that exits send one along with SIGCONT, but the two may reach us in either order. Without
	// the wait, a job that was killed could stop again, or draw on a terminal whose shell has just exited.
	killPatience = 50 * time.Millisecond
)

// stopJob is what Ctrl-Z does outside raw mode.
func (s *signals) stopJob() { s.stopWith(unix.SIGTSTP) }

// awaitForeground stops a job that is in the background until the user types fg, or kills it.
// Until then the terminal has the modes of the shell's line editor, and makeRaw
// must not record those as the ones to restore.
//
// The usual way is just to call drainOutput, since the system stops a background job
// that does. But it would stop the job again the moment that it is continued, so
// "kill %1" could never end it. We therefore stop ourselves, with pauses between.
// drainOutput still follows, in case the loop gave up while we are in the background.
func (k *keyboard) awaitForeground(s *signals) {
	time.Sleep(killPatience) // The job may just have been continued, after another process stopped it.
	for k.inBackground() && s.stopWith(unix.SIGTTOU) {
	}
	for !s.killed() && drainOutput(k.fd) == unix.EINTR {
	}
}

// stopWith stops the process with a signal, unless it has been killed, and returns when it runs
// again. It reports whether the process did stop. It signals the whole process group,
// as the terminal would: the shell prompts only once a parent such as "go run" has stopped too.
func (s *signals) stopWith(stop syscall.Signal) bool {
	if s.killed() {
		return false
	}
	s.continued.Store(false)
	unix.Kill(0, stop)
	defer time.Sleep(killPatience)
	// Count short sleeps. One timer would run out while we are stopped, and then fire before SIGCONT is delivered.
	const sleep = 10 * time.Millisecond
	for range stopPatience / sleep {
		time.Sleep(sleep)
		if s.continued.Load() {
			return true
		}
	}
	return false
}

// allowBackgroundWrites lets a job print its last words. Under "stty tostop", that would stop it again.
func allowBackgroundWrites() { signal.Ignore(unix.SIGTTOU) }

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
