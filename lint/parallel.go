package lint

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Parallel applies work to each item on every core, and returns the results in order.
func Parallel[In, Out any](items []In, work func(In) Out) []Out {
	results := make([]Out, len(items))
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
			results[i] = work(items[i])
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
	return results
}
