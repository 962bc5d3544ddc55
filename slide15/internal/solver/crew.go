package solver

import (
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
	done := make(chan struct{}, c.size)
	for range c.size {
		go func() {
			for i := int(taken.Add(1)); i <= count && !c.halted.Load(); i = int(taken.Add(1)) {
				job(i - 1)
			}
			done <- struct{}{}
		}()
	}
	for working := c.size; working > 0; {
		if c.watch != nil && c.err == nil {
			c.err = c.watch()
			c.halted.Store(c.err != nil)
		}
		select {
		case <-done:
			working--
		case <-time.After(watchEvery):
		}
	}
}
