// Package cores shares the machine's cores among loops that may be nested.
package cores

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A Pool holds the cores that are free, apart from the one of its first caller.
type Pool chan struct{}

// All returns a pool of every core.
func All() Pool { return make(Pool, runtime.GOMAXPROCS(0)-1) }

// Each calls do for 0 to n-1, and waits for all the calls. The caller takes part
// and never waits for a core, so do may call Each again.
func (p Pool) Each(n int, do func(i int)) {
	var next atomic.Int64
	var helpers sync.WaitGroup
	var work func()
	work = func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			if i+1 < n && p.take() {
				helpers.Go(func() {
					defer func() { <-p }()
					work()
				})
			}
			do(i)
		}
	}
	work()
	helpers.Wait()
}

func (p Pool) take() bool {
	select {
	case p <- struct{}{}:
		return true
	default:
		return false
	}
}
