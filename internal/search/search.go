// Package search finds things in strings.
package search

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/chars"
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

// Words is Occurrences without those that are part of a longer identifier.
func Words(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := range Occurrences(text, word) {
			end := at + len(word)
			joinsBefore := at > 0 && chars.IsWordByte(text[at-1])
			joinsAfter := end < len(text) && chars.IsWordByte(text[end]) && chars.IsWordByte(text[end-1])
			if !joinsBefore && !joinsAfter && !yield(at) {
				return
			}
		}
	}
}
