package report

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"
)

// Terminal describes where text is shown. The zero value suits a file or a pipe.
type Terminal struct {
	Color bool
	// Columns is its width, or zero if there is none.
	Columns int
}

// unbounded is the width for text that is neither wrapped nor cut in a file or a pipe.
const unbounded = 1 << 20

// width is the width to lay text out in. otherwise is that of a file or a pipe.
func (t Terminal) width(otherwise int) int { return max(cmp.Or(t.Columns, otherwise), 40) }

func (t Terminal) paint(text string, attributes ...color.Attribute) string {
	if !t.Color || text == "" || len(attributes) == 0 {
		return text
	}
	c := color.New(attributes...)
	c.EnableColor()
	return c.Sprint(text)
}

func columns(text string) int {
	if utf8.RuneCountInString(text) == len(text) {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

// head returns as much of the start of text as fits in width columns.
func head(text string, width int) string {
	for rest, state := text, -1; rest != ""; {
		_, next, w, nextState := uniseg.FirstGraphemeClusterInString(rest, state)
		if width -= w; width < 0 {
			return text[:len(text)-len(rest)]
		}
		rest, state = next, nextState
	}
	return text
}

// clipEnd cuts text to width columns, and clipStart does so from the other side.
func clipEnd(text string, width int) string {
	if columns(text) <= width {
		return text
	}
	return head(text, width-1) + "…"
}

func clipStart(text string, width int) string {
	excess := columns(text) - width
	if excess <= 0 {
		return text
	}
	rest := text[len(head(text, excess+1)):]
	if columns(rest) >= width { // the cut fell in a wide character
		rest = text[len(head(text, excess+2)):]
	}
	return "…" + rest
}

func padRight(text string, width int) string {
	return text + blanks(width-columns(text))
}

func padLeft(text string, width int) string {
	return blanks(width-columns(text)) + text
}

func blanks(n int) string { return strings.Repeat(" ", max(0, n)) }

// widest returns the width of a column of names, within bounds.
func widest(names []string, least, most int) int {
	for _, name := range names {
		least = max(least, columns(Plain(name)))
	}
	return min(least, most)
}

// nameCell fits a name to a column. A path loses its middle, since both its ends tell it apart.
func nameCell(name string, width int) string {
	if name = lineStart(name); columns(name) > width {
		start := head(name, width/2)
		name = start + clipStart(name[len(start):], width-columns(start))
	}
	return padRight(name, width)
}
