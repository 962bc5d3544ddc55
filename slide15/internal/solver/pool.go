package solver

import (
	"sync/atomic"
	"time"
)

const watchEvery = 50 * time.Millisecond

// A workerPool runs jobs on several goroutines, and can be stopped early.
type workerPool struct {
	size int // the number of goroutines
	// watch, unless nil, is called now and then on the goroutine that waits for
	// the jobs. Once it returns an error, the pool starts no job ever again.
	watch  func() error
	err    error       // the error from watch
	halted atomic.Bool // true once err is set; long jobs check it, to stop early
}

// each starts job(0) to job(count-1) in that order, and waits for them.
func (p *workerPool) each(count int, job func(int)) {
	var taken atomic.Int64
	done := make(chan struct{}, p.size)
	for range p.size {
		go func() {
			for !p.halted.Load() {
				i := int(taken.Add(1)) - 1
				if i >= count {
					break
				}
				job(i)
			}
			done <- struct{}{}
		}()
	}
	for working := p.size; working > 0; {
		if p.watch != nil && p.err == nil {
			p.err = p.watch()
			p.halted.Store(p.err != nil)
		}
		select {
		case <-done:
			working--
		case <-time.After(watchEvery):
		}
	}
}
