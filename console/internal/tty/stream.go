package tty

import (
	"io"
	"os"
	"time"
)

// A stream is input from a pipe or a file. Its reads cannot be interrupted, so
// each runs on a goroutine of its own, and the caller can still react to a signal.
type stream struct {
	from    io.Reader
	buf     []byte
	pending chan chunk // not nil while a read is under way
	err     error
}

type chunk struct {
	data []byte
	err  error
}

// read returns the next bytes, or none if woken first. After any error other
// than os.ErrDeadlineExceeded, every later call returns that error too.
func (s *stream) read(deadline time.Time, woken <-chan struct{}) ([]byte, error) {
	if s.err != nil {
		return nil, s.err
	}
	if s.buf == nil {
		s.buf = make([]byte, 32<<10)
	}
	if s.pending == nil {
		s.pending = make(chan chunk, 1)
		go func(done chan<- chunk) {
			n, err := s.from.Read(s.buf)
			done <- chunk{s.buf[:n], err}
		}(s.pending)
	}
	var timeout <-chan time.Time
	if !deadline.IsZero() {
		timeout = time.After(time.Until(deadline))
	}
	select {
	case c := <-s.pending:
		s.pending, s.err = nil, c.err
		return c.data, nil
	case <-woken:
		return nil, nil
	case <-timeout:
		return nil, os.ErrDeadlineExceeded
	}
}
