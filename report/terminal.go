package report

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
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

// width is the width to lay text out in, where there is none to go by or it is too narrow to use.
func (t Terminal) width(otherwise int) int { return max(cmp.Or(t.Columns, otherwise), 40) }

func (t Terminal) paint(text string, attributes ...color.Attribute) string {
	if !t.Color || text == "" || len(attributes) == 0 {
		return text
	}
	c := color.New(attributes...)
	c.EnableColor()
	return c.Sprint(text)
}

// actsOnDisplay reports whether r is a control character, or one that hides or reorders text.
// Joiners are left alone, as emoji and several scripts need them.
func actsOnDisplay(r rune) bool {
	if r < 0x7f {
		return r < ' '
	}
	return r < 0xa0 || r == 0x2028 || r == 0x2029 || r >= 0xE0000 && r <= 0xE01EF || r != 0x200C && r != 0x200D && unicode.Is(unicode.Cf, r)
}

// Plain makes one line safe to print: control characters, invisible ones and invalid bytes are spelled out.
func Plain(text string) string { return spellOut(text, "") }

// PlainLines is Plain that keeps tabs and line ends.
func PlainLines(text string) string {
	return spellOut(strings.ReplaceAll(text, "\r\n", "\n"), "\t\n")
}

func spellOut(text, keep string) string {
	// The Actions runner takes ##[ anywhere in a line for a command.
	text = strings.ReplaceAll(text, "##[", `##\[`)
	if utf8.ValidString(text) && !strings.ContainsFunc(text, actsOnDisplay) {
		return text
	}
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			fmt.Fprintf(&out, "<0x%02X>", text[i])
		case !actsOnDisplay(r) || strings.ContainsRune(keep, r):
			out.WriteRune(r)
		case r == '\t':
			out.WriteString("    ")
		default:
			fmt.Fprintf(&out, "<%U>", r)
		}
	}
	return out.String()
}

// lineStart is Plain for text that begins a line, where the Actions runner takes :: for a command.
func lineStart(text string) string {
	if text = Plain(text); strings.HasPrefix(strings.TrimSpace(text), "::") {
		return strings.Replace(text, "::", `\::`, 1)
	}
	return text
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
	return text + strings.Repeat(" ", max(0, width-columns(text)))
}

func padLeft(text string, width int) string {
	return strings.Repeat(" ", max(0, width-columns(text))) + text
}
