package source

import (
	"cmp"
	"slices"
	"strings"
)

// Span is the bytes from Start up to, not including, End.
type Span struct{ Start, End int }

// At is the empty span at offset.
func At(offset int) Span { return Span{offset, offset} }

// Range is the span of length bytes from offset.
func Range(offset, length int) Span { return Span{offset, offset + length} }

// In returns the part of text that s covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Contains reports whether offset lies in s.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Edit replaces a span with Text.
type Edit struct {
	Span
	Text string
}

// Insert is the edit that adds text at offset.
func Insert(offset int, text string) Edit { return Edit{At(offset), text} }

// Replace is the edit that puts text in place of span.
func Replace(span Span, text string) Edit { return Edit{span, text} }

// Delete is the edit that removes span.
func Delete(span Span) Edit { return Edit{Span: span} }

// Sorted returns edits in file order. Insertions at one offset keep their order.
func Sorted(edits []Edit) []Edit { return slices.SortedStableFunc(slices.Values(edits), Compare) }

// Compare orders edits as they stand in the file.
func Compare(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

// Apply returns text with edits made. An edit that overlaps an earlier one is left out.
func Apply(text string, edits []Edit) string {
	if len(edits) == 0 {
		return text
	}
	var out strings.Builder
	at := 0
	for _, e := range Sorted(edits) {
		if e.Start >= at {
			out.WriteString(text[at:e.Start])
			out.WriteString(e.Text)
			at = e.End
		}
	}
	out.WriteString(text[at:])
	return out.String()
}

// Origin returns a function from offsets in Apply(text, edits) back to offsets in text.
func Origin(edits []Edit) func(offset int) int {
	type moved struct {
		Edit
		newStart int
	}
	var moves []moved
	at, shift := 0, 0
	for _, e := range Sorted(edits) {
		if e.Start >= at {
			moves = append(moves, moved{e, e.Start + shift})
			shift += len(e.Text) - (e.End - e.Start)
			at = e.End
		}
	}
	return func(offset int) int {
		m, found := LastAt(moves, offset, func(m moved) int { return m.newStart })
		if !found {
			return offset
		}
		if past := offset - m.newStart - len(m.Text); past >= 0 {
			return m.End + past
		}
		return m.Start
	}
}
