// Package source holds the text of a file, with spans, edits and positions in it.
package source

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/skilllint/skilllint/internal/search"
)

// BOM is the byte order mark as it appears in a File's text.
const BOM = "\uFEFF"

// File is decoded text. Offsets everywhere are bytes into Text.
type File struct {
	// Path is absolute.
	Path string
	// Text keeps a leading BOM and any invalid UTF-8, so that writing it back loses nothing.
	Text string

	utf16      encoding.Encoding
	indexOnce  sync.Once
	lineStarts []int
	marksOnce  sync.Once
	marks      []mark
}

// Decode reads raw as UTF-16 when it starts with that BOM, and as UTF-8 otherwise.
func Decode(path, raw string) *File {
	f := &File{Path: path, Text: raw}
	switch {
	case strings.HasPrefix(raw, "\xff\xfe"):
		f.utf16 = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(raw, "\xfe\xff"):
		f.utf16 = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	default:
		return f
	}
	// The decoder replaces what it cannot read and does not fail.
	f.Text, _ = f.utf16.NewDecoder().String(raw)
	return f
}

// IsUTF16 reports whether the file is stored as UTF-16.
func (f *File) IsUTF16() bool { return f.utf16 != nil }

// Encode returns the bytes that store text in place of f.Text. UTF-16 cannot be
// recognised without its BOM, so text that has lost the BOM is stored as UTF-8.
func (f *File) Encode(text string) string {
	if f.utf16 == nil || !strings.HasPrefix(text, BOM) {
		return text
	}
	raw, _ := f.utf16.NewEncoder().String(text)
	return raw
}

// Content is the text without its BOM.
func (f *File) Content() string { return strings.TrimPrefix(f.Text, BOM) }

// ContentSpan is where Content lies in Text.
func (f *File) ContentSpan() Span { return Span{len(f.Text) - len(f.Content()), len(f.Text)} }

// Position is a line and a column in code points, both from 1. A BOM takes no column.
type Position struct{ Line, Column int }

// Position converts a byte offset.
func (f *File) Position(offset int) Position {
	n, line := f.LineAt(offset)
	offset = min(max(offset, line.Start), len(f.Text))
	if offset-line.Start > markInterval {
		return Position{n, 1 + f.runesBefore(offset) - f.runesBefore(line.Start)}
	}
	return Position{n, 1 + utf8.RuneCountInString(f.Text[line.Start:offset])}
}

// mark is how many code points come before an offset. Marks keep thousands of findings on one long line from each counting it.
type mark struct{ offset, runes int }

const markInterval = 1024

func (f *File) runesBefore(offset int) int {
	f.marksOnce.Do(func() {
		runes := 0
		for at := range f.Text {
			if runes%markInterval == 0 {
				f.marks = append(f.marks, mark{at, runes})
			}
			runes++
		}
	})
	nearest, _ := LastAt(f.marks, offset, func(m mark) int { return m.offset })
	return nearest.runes + utf8.RuneCountInString(f.Text[nearest.offset:offset])
}

// LineAt returns the number of the line that holds offset, and its span without the line end.
func (f *File) LineAt(offset int) (int, Span) {
	n, exact := slices.BinarySearch(f.index(), offset)
	if exact || n == 0 {
		n++
	}
	return n, f.Line(n)
}

// Line returns the span of line n without its line end. Past the last line it is empty.
func (f *File) Line(n int) Span {
	starts := f.index()
	switch {
	case n > len(starts):
		return At(len(f.Text))
	case n == len(starts):
		return Span{starts[n-1], len(f.Text)}
	}
	return Span{starts[n-1], starts[n-1] + len(strings.TrimRight(f.Text[starts[n-1]:starts[n]], "\r\n"))}
}

func (f *File) index() []int {
	f.indexOnce.Do(func() {
		text := WithoutLoneCR(f.Text)
		f.lineStarts = make([]int, 1, strings.Count(text, "\n")+1)
		f.lineStarts[0] = f.ContentSpan().Start
		for at := range search.Occurrences(text, "\n") {
			f.lineStarts = append(f.lineStarts, at+1)
		}
	})
	return f.lineStarts
}
