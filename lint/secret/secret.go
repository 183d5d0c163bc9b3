// Package secret finds credentials in the exact shapes their providers issue, and masks them.
package secret

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Match is one credential.
type Match struct {
	source.Span
	// What names it, such as "GitHub token".
	What string
	// shown is how many bytes at its start identify the provider and give nothing away.
	shown int
	// cut is set for what may be the start of a credential, in text that a client or a message has shortened.
	cut bool
}

// Find returns the credentials in text. Placeholders of the right shape are left out.
func Find(text string) []Match { return In(text).Whole() }

// shortest is the length of the shortest credential, an AWS access key.
const shortest = 20

var inToken = func() (table [256]bool) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") {
		table[c] = true
	}
	return table
}()

// scan returns the credentials in text, whole or cut, in file order.
func scan(text string) []Match {
	found := privateKeys(text)
	// Looking backward from where a credential would have to reach skips most of ordinary text.
	for start := 0; start+shortest <= len(text); {
		i := start + shortest - 1
		for i >= start && inToken[text[i]] {
			i--
		}
		if i >= start {
			start = i + 1
			continue
		}
		end := start + shortest
		for end < len(text) && inToken[text[end]] {
			end++
		}
		found = append(found, tokensIn(text, source.Span{Start: start, End: end})...)
		start = end + 1
	}
	slices.SortFunc(found, func(a, b Match) int { return a.Start - b.Start })
	return slices.Compact(found)
}

var placeholderWords = []string{
	"0000000", "12345678", "abcdefg", "dummy", "example", "fake", "placeholder", "redacted", "sample", "xxxxx", "your",
}

func isPlaceholder(rest string) bool {
	if search.ContainsAny(strings.ToLower(rest), placeholderWords...) {
		return true
	}
	distinct := map[rune]bool{}
	for _, r := range rest {
		distinct[r] = true
	}
	return len(distinct) < 8
}
