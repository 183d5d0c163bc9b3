// Package phrase words the parts of messages: lists, counts and suggestions.
package phrase

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/secret"
)

// List joins items as a sentence does: "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// AtMost returns the first few items, and after them a count of the rest.
func AtMost(most int, items []string) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], Thousands(len(items)-most)+" more")
}

// FirstFew quotes the first few of any number of names, and counts the rest.
func FirstFew(names []string, conjunction string) string {
	const most = 4
	items := slices.Clone(AtMost(most, names))
	for i := range min(most, len(items)) {
		items[i] = Quote(items[i])
	}
	return List(items, conjunction)
}

// Thousands writes a number with commas.
func Thousands(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Plural writes a count with its noun: "1 skill", "1,200 skills".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Thousands(n) + " " + noun
}

// DidYouMean is a clause that offers the candidate nearest to a word that is not one of them.
func DidYouMean(word string, candidates []string) string {
	word = chars.Head(word, 64)
	if near := search.Nearest(word, candidates, max(3, len(word)/2)); near != "" {
		return "; did you mean `" + near + "`?"
	}
	return ""
}

// Quote puts a piece of a skill into a message: on one line, masked, and no longer than is useful.
func Quote(text string) string { return quote(text, 80) }

// QuoteAdvice is Quote for what the reader is to write, which is of no use if it is cut short.
func QuoteAdvice(text string) string { return quote(text, 400) }

func quote(text string, longest int) string {
	text = chars.Fold(secret.Mask(chars.Head(text, 20*longest)))
	if utf8.RuneCountInString(text) > longest {
		text = chars.Head(text, longest-1) + "…"
	}
	// A backtick of its own would end the quotation, and let the rest pass for our words.
	return "`" + strings.ReplaceAll(text, "`", "'") + "`"
}

// AndMore is a clause for a finding that stands for several places.
func AndMore(others int, what string) string {
	if others == 0 {
		return ""
	}
	return fmt.Sprintf(" (and %d more %s)", others, what)
}

// Argument writes a path for a command that the reader is to type. A name that a shell could act on is not offered.
func Argument(path string) string {
	isPlain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-/@+ ()", r)
	}
	switch {
	case strings.ContainsFunc(path, func(r rune) bool { return !isPlain(r) }):
		return "PATH"
	case strings.HasPrefix(path, "-"):
		return Argument("./" + path)
	case strings.ContainsAny(path, " ()"):
		return `"` + path + `"`
	}
	return path
}
