package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/fatih/color"
)

// wrapped returns the lines of plain text on a terminal, where the first starts at one column and the rest at another.
// Anywhere else it is one line, so that it can be searched for.
func (t Terminal) wrapped(text string, first, rest int) []string {
	if text = strings.TrimSuffix(text, "\n"); text == "" {
		return nil
	}
	if t.Columns == 0 {
		return []string{text}
	}
	return breakLines(text, t.width(0)-first, t.width(0)-rest)
}

// Wrap fits a paragraph that follows a lead to a terminal, or leaves it on one line. Its later lines get an indent.
func (t Terminal) Wrap(lead, text, indent string) string {
	return lead + strings.Join(t.wrapped(text, columns(lead), len(indent)), "\n"+indent) + "\n"
}

// breakLines breaks at spaces. A path or a command in backticks stays whole if a line can hold it, so that it can be copied.
func breakLines(text string, firstWidth, width int) (lines []string) {
	line, room := "", firstWidth
	for _, piece := range pieces(text, width) {
		switch {
		case line == "":
			line = piece
		case columns(line)+1+columns(piece) <= room:
			line += " " + piece
		default:
			lines, line, room = append(lines, line), lineStart(piece), width
		}
	}
	return append(lines, line)
}

// pieces splits text into words, and takes a code span or a run of flags that is no wider than width for one.
func pieces(text string, width int) (all []string) {
	for words := strings.Fields(text); len(words) > 0; {
		n, ticks := 1, strings.Count(words[0], "`")
		for ; ticks%2 == 1 && n < len(words); n++ {
			ticks += strings.Count(words[n], "`")
		}
		for n < len(words) && isFlag(words[n-1]) && isFlag(words[n]) {
			n++
		}
		if span := strings.Join(words[:n], " "); columns(span) <= width {
			all = append(all, span)
		} else {
			all = append(all, words[:n]...)
		}
		words = words[n:]
	}
	return all
}

func isFlag(word string) bool { return strings.HasPrefix(strings.TrimPrefix(word, "("), "--") }

// wrap breaks plain text into indented lines of a width. Text with no spaces, such as Chinese, is cut where it has to be.
func wrap(text, indent string, width int) string {
	var out strings.Builder
	width = max(width-len(indent)-1, 10)
	for _, line := range breakLines(text, width, width) {
		for line != "" {
			part := head(line, width)
			out.WriteString(indent + lineStart(part) + "\n")
			line = strings.TrimSpace(line[len(part):])
		}
	}
	return out.String()
}

// block is wrap at the terminal's width, and at 80 columns in a file or a pipe.
func (t Terminal) block(text, indent string) string { return wrap(text, indent, t.width(80)) }

// writeLines writes text that is wrapped on a terminal.
func (t Terminal) writeLines(w *bufio.Writer, text string, attributes ...color.Attribute) {
	for _, line := range t.wrapped(text, 0, 0) {
		fmt.Fprintln(w, t.paint(line, attributes...))
	}
}
