package source

import "sort"

// CountBefore returns how many items start before an offset. They are sorted by start.
func CountBefore[T any](items []T, offset int, start func(T) int) int {
	return sort.Search(len(items), func(i int) bool { return start(items[i]) >= offset })
}

// StartingIn returns the items that start within a span. They are sorted by start.
func StartingIn[T any](items []T, span Span, start func(T) int) []T {
	return items[CountBefore(items, span.Start, start):CountBefore(items, span.End, start)]
}

// LastAt returns the last item that starts at an offset or before it. They are sorted by start.
func LastAt[T any](items []T, offset int, start func(T) int) (last T, found bool) {
	count := CountBefore(items, offset+1, start)
	if count == 0 {
		return last, false
	}
	return items[count-1], true
}
