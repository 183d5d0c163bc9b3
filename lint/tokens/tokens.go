// Package tokens counts o200k_base tokens exactly, offline.
//
// tiktoken-go does the splitting and merging. This package only gives it less to do:
// it cuts text where the split pattern always cuts or no token can reach across, remembers
// the count of each chunk, and hands over just the part of the vocabulary that a chunk can use.
package tokens

import (
	"errors"
	"slices"

	"github.com/skilllint/skilllint/internal/chars"
)

// ErrTooCostly means that the text has unbroken runs so long that counting would take
// seconds, because tiktoken-go's merging is quadratic in the length of a run.
var ErrTooCostly = errors.New("its unbroken runs of characters are too long to count tokens in")

// A text may cost this much, where merging a chunk of n bytes costs n*n. The base admits
// one run of 16 KB, and the rest keeps the time linear in the size of the text.
const (
	baseCost    = 1 << 28
	costPerByte = 256
)

// Count returns the number of tokens in text.
func Count(text string) (int, error) {
	count, _, err := Over(text, -1)
	return count, err
}

// Over reports whether text has more than limit tokens, and if so their exact number.
// It is much cheaper than Count on text that is under the limit.
func Over(text string, limit int) (count int, over bool, err error) {
	text = chars.Valid(text) // as tiktoken-go reads it
	if len(text) <= limit {
		return 0, false, nil
	}
	c := takeCounter()
	defer c.release()
	// A token is at least a byte, so bytes bound the count of whatever is not yet counted.
	bound, cost := len(text), 0
	for rest := text; rest != "" && bound > limit; {
		chunk := rest[:chunkLen(rest)]
		rest = rest[len(chunk):]
		if n := c.known(chunk); n > 0 {
			bound -= len(chunk) - n
		} else {
			c.unknown = append(c.unknown, chunk)
		}
		cost += len(chunk) * len(chunk)
	}
	if bound > limit && cost > baseCost+costPerByte*len(text) {
		return 0, false, ErrTooCostly
	}
	if limit > 0 {
		// Long chunks lower the bound the most for the work.
		slices.SortFunc(c.unknown, func(a, b string) int { return len(b) - len(a) })
	}
	for i := 0; i < len(c.unknown) && bound > limit; i++ {
		bound -= len(c.unknown[i]) - c.count(c.unknown[i])
	}
	if bound <= limit {
		return 0, false, nil
	}
	return bound, true, nil
}
