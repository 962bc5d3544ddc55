package tty

import (
	"os"
	"os/signal"
	"slices"
	"sync"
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

	lastAct atomic.Pointer[func()] // from SetLastAct

	mu   sync.Mutex // guards away, and is held for good by an exit that begins then
	away bool       // the job is stopped or in the background, so no Getch will see a flag

	wanted []os.Signal
	caught chan os.Signal
	done   chan struct{}
}

func watchSignals(k *keyboard, tidyScreen func()) *signals {
	s := &signals{
		woken: make(chan struct{}, 1),
		// Do not catch a signal that the parent process told us to ignore, as nohup does.
		wanted: slices.DeleteFunc(watchedSignals(), signal.Ignored),
		caught: make(chan os.Signal, 16),
		done:   make(chan struct{}),
	}
	go s.relay(k, tidyScreen)
	return s
}

// listen catches signals, for a job that has the terminal or one that is away. It
// never returns once exitIfAway has begun to end the process.
func (s *signals) listen(away bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if away && !s.away {
		signal.Stop(s.caught) // Package signal cannot let go of SIGCONT alone.
	}
	s.away = away
	for _, wanted := range s.wanted {
		if !away || wanted != sigContinue { // A job that stopped itself redraws anyway.
			signal.Notify(s.caught, wanted)
		}
	}
}

// close returns once every signal that was caught has set its flag.
func (s *signals) close() {
	signal.Stop(s.caught)
	close(s.caught)
	<-s.done
}

// relay sets the flag for each signal that is caught, and wakes the reader. After
// a fatal signal it also starts the countdown to exit.
func (s *signals) relay(k *keyboard, tidyScreen func()) {
	var overdue <-chan time.Time
	for {
		select {
		case <-overdue:
			s.exit(k, tidyScreen)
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
				if overdue == nil {
					s.fatal.Store(int32(number))
					overdue = time.After(CloseGrace)
				}
				s.exitIfAway()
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

// exitIfAway ends a job that is away at once, as "kill %1" asks. The terminal is the shell's, and is left alone.
func (s *signals) exitIfAway() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.away {
		s.exit(nil, func() {})
	}
}

// exit restores the terminal and ends the process, when Close cannot be waited for.
func (s *signals) exit(k *keyboard, tidyScreen func()) {
	runFor(tidyGrace, tidyScreen)
	if k != nil {
		k.restore()
	}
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
