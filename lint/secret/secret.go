// Package secret finds credentials in the exact shapes their providers issue, and masks them.
package secret

import (
	"encoding/binary"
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
	// A credential is long enough to cover one of these windows whole.
	const window, stride = 12, shortest - 12 + 1
	for at := 0; at+window <= len(text); at += stride {
		if hasSeparator(text[at:]) || hasSeparator(text[at+window-8:]) {
			continue
		}
		run := source.Span{Start: at, End: at}
		for run.End < len(text) && inToken[text[run.End]] {
			run.End++
		}
		if run.End < at+window {
			continue
		}
		for run.Start > 0 && inToken[text[run.Start-1]] {
			run.Start--
		}
		if run.End-run.Start >= shortest {
			found = append(found, tokensIn(text, run)...)
		}
		at = run.End - stride
	}
	slices.SortFunc(found, func(a, b Match) int { return a.Start - b.Start })
	return slices.Compact(found)
}

// hasSeparator tests the first eight bytes at once for white space, most punctuation, and all that is not ASCII.
func hasSeparator(text string) bool {
	const eachByte = 0x0101010101010101
	bytes := binary.LittleEndian.Uint64([]byte(text[:8]))
	return ((bytes-'-'*eachByte)|bytes)&(0x80*eachByte) != 0
}

var placeholderWords = []string{
	"0000000", "12345678", "abcdefg", "dummy", "example", "fake", "placeholder", "redacted", "sample", "xxxxx", "your",
}

func isPlaceholder(rest string) bool {
	// People also count through the alphabet with digits between: a1b2c3.
	letters := strings.Map(onlyCapitals, strings.ToUpper(rest))
	if search.ContainsAny(strings.ToLower(rest), placeholderWords...) || strings.Contains(letters, "ABCDEFGHIJ") {
		return true
	}
	distinct := map[rune]bool{}
	for _, r := range rest {
		distinct[r] = true
	}
	return len(distinct) < 8
}
