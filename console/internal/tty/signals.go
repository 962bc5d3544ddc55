package tty

import (
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"
)

// CloseGrace is how long the program has to call Close after a fatal signal. The last
// save may need seconds, on a slow disk or while a virus scanner holds the file.
// Windows allows five when a window closes. Only tests change it.
var CloseGrace = 4500 * time.Millisecond

// These limit the two steps of a forced exit, as either may be stuck on a terminal or a disk.
const (
	tidyGrace    = 200 * time.Millisecond
	lastActGrace = 2 * time.Second
)

// signals turns signals into flags that Getch acts on, so that everything
// else in the console runs on one goroutine.
type signals struct {
	fatal     atomic.Int32 // the first fatal signal's number
	resized   atomic.Bool
	continued atomic.Bool
	woken     chan struct{} // gets a value after a flag is set, to end a waiting read

	giveBack func()                 // restores the screen and the terminal's modes
	lastAct  atomic.Pointer[func()] // from SetLastAct

	caught chan os.Signal
	done   chan struct{}
}

// watchSignals catches signals until close, even while the job is stopped: one
// that was not caught would end the process with its moves unsaved. k may be nil.
func watchSignals(k *keyboard, giveBack func()) *signals {
	s := &signals{woken: make(chan struct{}, 1), giveBack: giveBack, caught: make(chan os.Signal, 16), done: make(chan struct{})}
	// Leave SIGHUP and SIGINT ignored if the parent process made them so, as nohup does
	// with SIGHUP. For our other signals, Go has dropped such a setting before main begins.
	for _, wanted := range slices.DeleteFunc(watchedSignals(), signal.Ignored) {
		signal.Notify(s.caught, wanted)
	}
	go s.relay(k)
	return s
}

// close returns once every signal that was caught has set its flag.
func (s *signals) close() {
	signal.Stop(s.caught)
	close(s.caught)
	<-s.done
}

// relay sets the flag for each signal that is caught, and wakes the reader. After
// a fatal signal it also starts the countdown to a forced exit.
func (s *signals) relay(k *keyboard) {
	// Count ticks, since a ticker drops those that it misses. One timer would run out in
	// a job that stopped just after the signal, and leave it no time to save when it is continued.
	const ticksInGrace = 45
	var countdown <-chan time.Time
	for ticks := 0; ; {
		select {
		case <-countdown:
			if ticks++; ticks == ticksInGrace {
				s.forceExit()
			}
		case caught, open := <-s.caught:
			if !open {
				close(s.done)
				return
			}
			switch number := caught.(syscall.Signal); number {
			case syscall.SIGPIPE:
				// Caught only so that the write fails instead of killing us.
			case sigResize:
				s.resized.Store(true)
			case sigContinue:
				s.continued.Store(true)
			default:
				if !s.killed() {
					s.fatal.Store(int32(number))
					countdown = time.Tick(CloseGrace / ticksInGrace)
				}
			}
			if k != nil {
				k.wake()
			}
			select {
			case s.woken <- struct{}{}:
			default:
			}
		}
	}
}

// killed reports whether a fatal signal has come.
func (s *signals) killed() bool { return s.fatal.Load() != 0 }

// forceExit ends the process when a fatal signal has not been followed by Close in time.
func (s *signals) forceExit() {
	s.giveBack()
	if lastAct := s.lastAct.Load(); lastAct != nil && *lastAct != nil {
		runFor(lastActGrace, *lastAct)
	}
	Exit(syscall.Signal(s.fatal.Load()))
}

// runFor calls a function, and returns when it does or the time is up.
func runFor(limit time.Duration, do func()) {
	done := make(chan struct{})
	go func() {
		do()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(limit):
	}
}

// Exit ends the process after a fatal signal, with the status that shells give to that.
func Exit(fatal syscall.Signal) {
	if fatal == syscall.SIGINT {
		dieOfInterrupt()
	}
	os.Exit(128 + int(fatal))
}
