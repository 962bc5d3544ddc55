package solver

import (
	"sync"
	"sync/atomic"
	"time"
)

const watchEvery = 50 * time.Millisecond

// A crew shares out jobs, while the goroutine that it works for keeps watch.
type crew struct {
	size   int
	watch  func() error // may be nil; its first error halts the crew for good
	err    error
	halted atomic.Bool
}

// each starts job 0 to count-1 in that order, and waits for them.
func (c *crew) each(count int, job func(int)) {
	var taken atomic.Int64
	var working sync.WaitGroup
	for range c.size {
		working.Add(1)
		go func() {
			defer working.Done()
			for i := int(taken.Add(1)); i <= count && !c.halted.Load(); i = int(taken.Add(1)) {
				job(i - 1)
			}
		}()
	}
	done := make(chan struct{})
	go func() {
		working.Wait()
		close(done)
	}()
	for {
		if c.watch != nil && c.err == nil {
			c.err = c.watch()
			c.halted.Store(c.err != nil)
		}
		select {
		case <-done:
			return
		case <-time.After(watchEvery):
		}
	}
}
