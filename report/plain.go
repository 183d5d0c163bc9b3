package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/secret"
)

// actsOnDisplay reports whether r is a control character, or one that hides or reorders text.
// Joiners are left alone, as emoji and several scripts need them.
func actsOnDisplay(r rune) bool {
	switch {
	case r < 0x7f:
		return r < ' '
	case r == '\u200c', r == '\u200d':
		return false
	}
	isLineEnd := r == '\u2028' || r == '\u2029'
	isTagOrSelector := r >= 0xE0000 && r <= 0xE01EF
	return unicode.IsControl(r) || isLineEnd || isTagOrSelector || unicode.Is(unicode.Cf, r)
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

// verbatim keeps a skill's text as it is, except for credentials and whatever would act on a terminal or the Actions runner.
func verbatim(text string) string {
	text = PlainLines(secret.Mask(text))
	if !strings.Contains(text, "::") {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		// Three colons are a Markdown container, and no command.
		if start := strings.TrimSpace(line); strings.HasPrefix(start, "::") && !strings.HasPrefix(start, ":::") {
			lines[i] = strings.Replace(line, "::", `\::`, 1)
		}
	}
	return strings.Join(lines, "\n")
}

// oneLine is for text from a skill or an agent.
func oneLine(text string) string { return Plain(chars.Fold(text)) }
