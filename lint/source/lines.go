package source

import (
	"iter"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/search"
)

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
		for at := range search.Occurrences(text, "\r") {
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
