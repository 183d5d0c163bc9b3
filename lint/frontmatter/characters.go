package frontmatter

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/lint/source"
)

// IsUnprintable reports whether YAML forbids r, or some parsers take it for a line end.
func IsUnprintable(r rune) bool {
	if r < 0x7f {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r'
	}
	return r < 0xa0 || IsOldLineEnd(r) || r == 0xfffe || r == 0xffff
}

// IsOldLineEnd reports whether r ends a line in YAML 1.1 alone.
func IsOldLineEnd(r rune) bool { return r == '\u0085' || r == '\u2028' || r == '\u2029' }

func (s *scanner) checkCharacters(yaml source.Span) {
	var edits []source.Edit
	for i, r := range yaml.In(s.text) {
		if IsUnprintable(r) {
			edit := source.Delete(source.Range(yaml.Start+i, utf8.RuneLen(r)))
			if unicode.IsSpace(r) {
				edit.Text = " "
			}
			edits = append(edits, edit)
		}
	}
	if edits != nil {
		first, _ := utf8.DecodeRuneInString(edits[0].In(s.text))
		s.faults.add(ControlCharacter, edits[0].Span,
			"the frontmatter holds the control character %U, which YAML parsers refuse", first).
			repair(false, "remove control characters", edits...)
	}
}

// standInsForInvalidBytes lets the fields be read in a file that is reported for its encoding.
func standInsForInvalidBytes(text string, within source.Span) []source.Edit {
	if utf8.ValidString(within.In(text)) {
		return nil
	}
	var edits []source.Edit
	for i, r := range within.In(text) {
		if at := within.Start + i; r == '\uFFFD' && !strings.HasPrefix(text[at:], "\uFFFD") {
			edits = append(edits, source.Replace(source.Range(at, 1), "\uFFFD"))
		}
	}
	return edits
}
