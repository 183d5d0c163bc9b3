package split

import (
	"slices"

	"github.com/skilllint/skilllint/lint/source"
)

// between returns the items that start within a span. They are sorted by start.
func between[T any](items []T, span source.Span, start func(T) int) []T {
	index := func(offset int) int {
		i, _ := slices.BinarySearchFunc(items, offset, func(item T, target int) int { return start(item) - target })
		return i
	}
	return items[index(span.Start):index(span.End)]
}

// lastAt returns the last item that starts at an offset or before it. They are sorted by start.
func lastAt[T any](items []T, offset int, start func(T) int) (last T, found bool) {
	above := between(items, source.Span{End: offset + 1}, start)
	if len(above) == 0 {
		return last, false
	}
	return above[len(above)-1], true
}
