package source

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// OccurrencesBy is Occurrences that looks first for the needle from its byte at index rare on.
// A search is several times faster when it starts with a letter that ordinary text seldom has.
func OccurrencesBy(text, needle string, rare int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := range Occurrences(text, needle[rare:]) {
			if strings.HasSuffix(text[:at], needle[:rare]) && !yield(at-rare) {
				return
			}
		}
	}
}

// Occurrences yields the offset of each non-overlapping occurrence of needle.
func Occurrences(text, needle string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(needle) {
			i := strings.Index(text[at:], needle)
			if i < 0 || !yield(at+i) {
				return
			}
			at += i
		}
	}
}

// Lines yields each line within a span of text, without its LF or CRLF.
func Lines(text string, within Span) iter.Seq2[Span, string] {
	return func(yield func(Span, string) bool) {
		at := within.Start
		for whole := range strings.Lines(within.In(text)) {
			line := strings.TrimSuffix(strings.TrimSuffix(whole, "\n"), "\r")
			if !yield(Range(at, len(line)), line) {
				return
			}
			at += len(whole)
		}
	}
}

// NextLine returns the offset after the first LF at or past offset, or the end of text.
func NextLine(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}

// LineStart returns the offset of the line that holds offset.
func LineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// Trim shrinks a span of text to exclude white space at both ends.
func Trim(text string, s Span) Span {
	rest := strings.TrimLeftFunc(s.In(text), unicode.IsSpace)
	return Range(s.End-len(rest), len(strings.TrimRightFunc(rest, unicode.IsSpace)))
}

// LineEnd returns the line end that text uses: CRLF or LF.
func LineEnd(text string) string {
	if i := strings.IndexByte(text, '\n'); i > 0 && text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// LoneCRs yields the offset of each CR that no LF follows.
func LoneCRs(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := range Occurrences(text, "\r") {
			if !strings.HasPrefix(text[at+1:], "\n") && !yield(at) {
				return
			}
		}
	}
}

// WithoutLoneCR turns each lone CR into LF, which leaves every offset as it was.
func WithoutLoneCR(text string) string {
	var changed []byte
	for at := range LoneCRs(text) {
		if changed == nil {
			changed = []byte(text)
		}
		changed[at] = '\n'
	}
	if changed == nil {
		return text
	}
	return string(changed)
}

// Fold turns each run of white space into one space and trims the ends.
func Fold(text string) string {
	if strings.Contains(text, "  ") || strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && unicode.IsSpace(r) }) {
		return strings.Join(strings.Fields(text), " ")
	}
	return strings.Trim(text, " ")
}

// Head returns the first n code points of text.
func Head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for at := range text {
		if n--; n < 0 {
			return text[:at]
		}
	}
	return text
}

// UTF16Len is the length of text as JavaScript and the language server protocol count it.
func UTF16Len(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Valid replaces each byte that is not UTF-8 with U+FFFD.
func Valid(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

// List joins items as a sentence does: "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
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
