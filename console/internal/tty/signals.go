package tty

import (
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"
)

// lastWordsGrace is how long a terminal that may be stuck is waited for, after CloseGrace.
const lastWordsGrace = 200 * time.Millisecond

// signals turns signals into flags that Getch acts on, so that everything
// else in the console runs on one goroutine.
type signals struct {
	fatal     atomic.Int32 // the first fatal signal's number
	resized   atomic.Bool
	continued atomic.Bool
	woken     chan struct{} // ready after a flag was set

	wanted []os.Signal
	caught chan os.Signal
	done   chan struct{}
}

func watchSignals(k *keyboard, lastWords func()) *signals {
	s := &signals{
		woken: make(chan struct{}, 1),
		// What the parent ignores stays ignored, as nohup expects.
		wanted: slices.DeleteFunc(watchedSignals(), signal.Ignored),
		caught: make(chan os.Signal, 16),
		done:   make(chan struct{}),
	}
	go s.relay(k, lastWords)
	return s
}

func (s *signals) listen() {
	for _, wanted := range s.wanted {
		signal.Notify(s.caught, wanted)
	}
}

func (s *signals) stop() { signal.Stop(s.caught) }

// close returns once every signal that was caught has set its flag.
func (s *signals) close() {
	s.stop()
	close(s.caught)
	<-s.done
}

func (s *signals) relay(k *keyboard, lastWords func()) {
	var overdue <-chan time.Time
	for {
		select {
		case <-overdue:
			s.exit(k, lastWords)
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

// exit gives the terminal back for a program that is too busy to.
func (s *signals) exit(k *keyboard, lastWords func()) {
	said := make(chan struct{})
	go func() {
		lastWords()
		close(said)
	}()
	select {
	case <-said:
	case <-time.After(lastWordsGrace):
	}
	if k != nil {
		k.restore()
	}
	os.Exit(128 + int(s.fatal.Load()))
}
