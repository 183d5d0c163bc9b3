package tokens

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
)

// parts cuts a chunk wherever no token of the vocabulary lies across, since nothing can be merged there.
// A run of Chinese, Japanese or Korean seldom repeats, but its parts are words, which are mostly single tokens.
func parts(chunk string) iter.Seq[string] {
	return func(yield func(string) bool) {
		// An English word seldom has a place to cut.
		if chars.IsASCII(chunk) || !isOneWord(chunk) {
			yield(chunk)
			return
		}
		from, reach := 0, 0
		for at := range len(chunk) {
			reach = max(reach, at+longestToken(chunk[at:]))
			if reach == at+1 && (reach == len(chunk) || utf8.RuneStart(chunk[reach])) {
				if !yield(chunk[from:reach]) {
					return
				}
				from = reach
			}
		}
	}
}

// isOneWord reports whether the split pattern keeps a chunk whole, and any part of it too:
// after its first character it has only letters, and capitals only at the start of those.
func isOneWord(chunk string) bool {
	first, size := classAt(chunk, 0)
	if first == letter {
		size = 0
	}
	for _, r := range strings.TrimLeftFunc(chunk[size:], unicode.IsUpper) {
		if !isIdeograph(r) && (!unicode.IsLetter(r) || unicode.IsUpper(r) || unicode.IsTitle(r)) {
			return false
		}
	}
	return first != digit && first != newline && first != mark
}

// isOneSymbolRun reports whether a chunk is only symbols, with perhaps a space before them and line ends after.
// The split pattern keeps that whole too.
func isOneSymbolRun(chunk string) bool {
	symbols := strings.TrimRight(strings.TrimPrefix(chunk, " "), "\r\n")
	return symbols != "" && !strings.ContainsFunc(symbols, func(r rune) bool { return classify(r) != symbol })
}
