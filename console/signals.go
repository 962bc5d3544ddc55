package console

import (
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"
)

// closeGrace is how long a fatal signal waits for the program to call Close.
const closeGrace = time.Second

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

func watchSignals(k *keyboard) *signals {
	s := &signals{
		woken: make(chan struct{}, 1),
		// What the parent ignores stays ignored, as nohup expects.
		wanted: slices.DeleteFunc(watchedSignals(), signal.Ignored),
		caught: make(chan os.Signal, 16),
		done:   make(chan struct{}),
	}
	go s.relay(k)
	return s
}

func (s *signals) listen() {
	for _, wanted := range s.wanted {
		signal.Notify(s.caught, wanted)
	}
}

func (s *signals) stop() { signal.Stop(s.caught) }

func (s *signals) close() {
	s.stop()
	s.done <- struct{}{}
}

func (s *signals) relay(k *keyboard) {
	var overdue <-chan time.Time
	for {
		select {
		case <-s.done:
			return
		case <-overdue:
			if k != nil {
				k.restore()
			}
			os.Exit(128 + int(s.fatal.Load()))
		case caught := <-s.caught:
			switch number := caught.(syscall.Signal); number {
			case syscall.SIGPIPE:
				// Caught only so that the write fails instead of killing us.
			case sigResize:
				s.resized.Store(true)
			case sigContinue:
				s.continued.Store(true)
			default:
				if s.fatal.CompareAndSwap(0, int32(number)) {
					overdue = time.After(closeGrace)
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
