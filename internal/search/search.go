// Package search finds things in strings.
package search

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/xrash/smetrics"
)

// Occurrences yields the offset of each non-overlapping occurrence of needle.
func Occurrences(text, needle string) iter.Seq[int] {
	return func(yield func(int) bool) {
		rare := startFor(text, needle)
		for at := 0; ; at += len(needle) {
			i := index(text[at:], needle, rare)
			if i < 0 || !yield(at+i) {
				return
			}
			at += i
		}
	}
}

// Contains is strings.Contains, and several times faster on a whole file.
func Contains(text, needle string) bool { return index(text, needle, startFor(text, needle)) >= 0 }

// startFor returns which byte of needle to look for first. A search stops at each of them, so a rare one is best.
func startFor(text, needle string) int {
	const worthChoosing = 512
	if len(text) < worthChoosing {
		return 0
	}
	return rarest(needle)
}

// byFrequency orders the commoner bytes of Markdown and scripts, from the rarest.
const byFrequency = "jxkEICTASvw=b_:y*\"`,()/gf-.mh\nupdclrsnioate "

var frequency = func() (rank [256]uint8) {
	for i := range len(byFrequency) {
		rank[byFrequency[i]] = uint8(i + 1)
	}
	return rank
}()

func rarest(word string) (rare int) {
	for i := range len(word) {
		if frequency[word[i]] < frequency[word[rare]] {
			rare = i
		}
	}
	return rare
}

// index is strings.Index that looks first for the needle from its byte at index rare on.
func index(text, needle string, rare int) int {
	for at := rare; at <= len(text); at++ {
		i := strings.Index(text[at:], needle[rare:])
		if i < 0 {
			break
		}
		if at += i; text[at-rare:at] == needle[:rare] {
			return at - rare
		}
	}
	return -1
}

// ContainsAny reports whether text has one of the words in it.
func ContainsAny(text string, words ...string) bool { return matchesAny(Contains, text, words) }

// HasAnyPrefix reports whether text starts with one of the words.
func HasAnyPrefix(text string, words ...string) bool {
	return matchesAny(strings.HasPrefix, text, words)
}

// HasAnySuffix reports whether text ends in one of the words.
func HasAnySuffix(text string, words ...string) bool {
	return matchesAny(strings.HasSuffix, text, words)
}

func matchesAny(matches func(text, word string) bool, text string, words []string) bool {
	for _, word := range words {
		if matches(text, word) {
			return true
		}
	}
	return false
}

// Pattern compiles a regular expression when it is first used, since a run may never need it.
func Pattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Distance is how many bytes have to be added, removed or replaced to turn a into b.
// Past limit it may return any larger number.
func Distance(a, b string, limit int) int {
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > limit {
		return gap
	}
	if unmatched := max(bytesNotIn(a, b), bytesNotIn(b, a)); unmatched > limit {
		return unmatched
	}
	return smetrics.WagnerFischer(a, b, 1, 1, 1)
}

// bytesNotIn counts the bytes of a that have no partner in b. Each takes an edit, and this is far quicker to tell.
func bytesNotIn(a, b string) (unmatched int) {
	var partners [256]int32
	for i := range len(b) {
		partners[b[i]]++
	}
	for i := range len(a) {
		if partners[a[i]]--; partners[a[i]] < 0 {
			unmatched++
		}
	}
	return unmatched
}

// Nearest returns the candidate that takes the fewest edits to reach from word,
// or "" when every one takes more than limit.
func Nearest(word string, candidates []string, limit int) string {
	best := ""
	for _, candidate := range candidates {
		if distance := Distance(word, candidate, limit); distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}

// ContainsFold reports whether text has an ASCII word in it, in any letter case. It copies nothing.
func ContainsFold(text, word string) bool {
	word = strings.ToLower(word)
	rare := rarest(word)
	letter := word[rare : rare+1]
	for _, spelling := range slices.Compact([]string{letter, strings.ToUpper(letter)}) {
		for at := range Occurrences(text, spelling) {
			start := at - rare
			if start >= 0 && start+len(word) <= len(text) && strings.EqualFold(text[start:start+len(word)], word) {
				return true
			}
		}
	}
	return false
}
