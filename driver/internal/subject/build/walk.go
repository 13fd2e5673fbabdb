package build

import (
	"fmt"
	"iter"
	"runtime"
)

// An Answer is what a verb keeps of one command, so that its plan can go.
type Answer interface {
	// HoldsFor reports whether it is also the answer for every other command with a cache key.
	HoldsFor(*CacheKey) bool
}

// Walk examines the entries' commands on all cores, and collects the answers in
// the order of the entries, so a report is the same on every run. Neighbours with
// one cache key share an answer.
func Walk[A Answer](b *Build, entries iter.Seq[Entry], examine func(*Command) A, collect func(*Command, A)) {
	type answered struct {
		command *Command
		answer  A
	}
	Parallel(entries, func() func(Entry) answered {
		cache := map[string]A{}
		return func(e Entry) answered {
			c := b.Command(e)
			if !c.Compiles() {
				return answered{c, examine(c)}
			}
			key := c.CacheKey(nil)
			answer, ok := cache[key.Text]
			if !ok {
				if answer = Guarded(c, examine); answer.HoldsFor(key) {
					cache[key.Text] = answer
				}
			}
			return answered{c, answer}
		}
	}, func(a answered) { collect(a.command, a.answer) })
}

// Guarded keeps a fault of offdrv's in one command from costing the answer for the others.
func Guarded[A any](c *Command, examine func(*Command) A) (answer A) {
	defer func() {
		if cause := recover(); cause != nil {
			answer = examine(&Command{Invocation: c.Invocation, File: c.File, Fault: &Limit{fmt.Sprint("offdrv has a bug, and failed on this command: ", cause), true}})
		}
	}()
	return examine(c)
}

// A batch ends at either limit.
const (
	batchSize  = 256
	batchBytes = 4 << 20
)

// Parallel works on batches of items on all cores, and collects the results in
// order. Each batch has a worker of its own, which may remember what it has seen.
func Parallel[In interface{ Size() int }, Out any](items iter.Seq[In], newWorker func() func(In) Out, collect func(Out)) {
	// The channel's room bounds both the batches being worked on and the memory.
	pending := make(chan chan []Out, 2*runtime.GOMAXPROCS(0))
	go func() {
		defer close(pending)
		for batch := range batches(items) {
			done := make(chan []Out, 1)
			pending <- done
			go func() {
				results, work := make([]Out, len(batch)), newWorker()
				for i, item := range batch {
					results[i] = work(item)
				}
				done <- results
			}()
		}
	}()
	for done := range pending {
		for _, result := range <-done {
			collect(result)
		}
	}
}

func batches[T interface{ Size() int }](items iter.Seq[T]) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		batch, size := make([]T, 0, batchSize), 0
		for item := range items {
			if batch, size = append(batch, item), size+item.Size(); len(batch) < batchSize && size < batchBytes {
				continue
			}
			if !yield(batch) {
				return
			}
			batch, size = make([]T, 0, batchSize), 0
		}
		yield(batch)
	}
}
