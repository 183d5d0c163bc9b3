package frontmatter

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Quote returns the edits that make a span of text a YAML string with exactly that content.
// It picks the quotes that need the fewest escapes, double ones if it can.
func Quote(text string, value source.Span) []source.Edit {
	content := value.In(text)
	quote, escape := `"`, `\`
	if strings.Contains(content, `\`) || strings.Count(content, `"`) > strings.Count(content, "'") {
		quote, escape = "'", "'"
	}
	edits := []source.Edit{source.Insert(value.Start, quote)}
	for at := range search.Occurrences(content, quote) {
		edits = append(edits, source.Insert(value.Start+at, escape))
	}
	return append(edits, source.Insert(value.End, quote))
}

// Scalar writes one line of text as a YAML string, with quotes only if it needs them.
func Scalar(text string) string {
	// YAML 1.1 parsers read these words as booleans.
	oldBoolean := slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(text))
	if v := Parse("key: " + text).Root.Get("key"); v.Is(String) && v.Text == text && !oldBoolean {
		return text
	}
	return quoted(text)
}

func quoted(text string) string { return source.Apply(text, Quote(text, source.Span{End: len(text)})) }

// reportQuotes reports a value that starts with a quote and is not one quoted string.
// whole runs to the end of the value's last line, and value stops short of a comment.
func (s *scanner) reportQuotes(e entry, whole, value source.Span) {
	quote := s.text[value.Start : value.Start+1]
	last := whole.Start + strings.LastIndex(whole.In(s.text), quote)
	if last >= value.End && isOnlyComment(s.text[last+1:whole.End]) {
		value.End = last + 1 // the # is inside the quotes
	}
	text := value.In(s.text)
	end, closed := quoteEnd(s.text, value.Start, value.End)
	next, _ := utf8.DecodeRuneInString(s.text[end:])
	inner := source.Span{Start: value.Start + 1, End: value.End}
	switch {
	case len(text) > 1 && strings.HasSuffix(text, quote) && !isQuotedPhrases(text):
		inner.End--
		name := map[string]string{`"`: "quote", "'": "apostrophe"}[quote]
		fault := s.faults.add(BadQuotes, source.Range(end-1, 1), "this %s ends the quoted value early", name)
		if !closed {
			fault.Kind, fault.Span, fault.Message = BadEscape, source.Range(value.End-2, 2), "this backslash escapes the closing quote"
		}
		edits, isSure := s.requote(value, inner)
		fault.repair(isSure, "quote the value so that it can hold this character", edits...)
	case !closed, quote == "'" && unicode.IsLetter(next):
		edits, _ := s.requote(value, inner)
		s.faults.add(BadQuotes, source.Range(value.Start, 1), "this quote is never closed").
			repair(false, "close the quote at the end of the value", edits...)
	default:
		s.quote(s.faults.add(BadQuotes, source.Span{Start: value.Start, End: end},
			"YAML takes these quotes for the whole of %s, but more text follows", e.subject()), value, true)
	}
}

// isQuotedPhrases tells `"a" or "b"`, whose outer quotes are part of the text, from `"say "a" or "b""`.
func isQuotedPhrases(text string) bool {
	quote, inner := text[:1], text[1:len(text)-1]
	first, last := strings.Index(inner, quote), strings.LastIndex(inner, quote)
	if first <= 0 || last == first || last+1 == len(inner) {
		return false
	}
	firstCloses := inner[first-1] > ' ' && strings.IndexByte(" ,.:;", inner[first+1]) >= 0
	lastOpens := inner[last-1] <= ' ' && inner[last+1] > ' '
	return firstCloses && lastOpens
}

// requote replaces the quotes around inner. Escapes that are right keep their meaning, except in
// a word where a wrong one shows that the author meant the backslashes as typed.
// isSure is false when one that is kept may have been meant as typed too.
func (s *scanner) requote(value, inner source.Span) (edits []source.Edit, isSure bool) {
	double := s.text[value.Start] == '"'
	text := inner.In(s.text)
	if double {
		if escapes := readEscapes(text); escapes.keepsSome {
			return escapeQuotes(text, value, inner, escapes.typed), escapes.typed == nil || !escapes.inDoubt
		}
	}
	var meant strings.Builder
	hasTyped := typedBackslashIn(text) >= 0
	for i := 0; i < len(text); i++ {
		// Among backslashes that are meant as typed, two at the start of a word begin a network path.
		startsWord := i == 0 || text[i-1] <= ' '
		isNetworkPath := hasTyped && startsWord
		switch pair := text[i:min(i+2, len(text))]; {
		case double && pair == `\"`, double && pair == `\\` && !isNetworkPath, !double && pair == "''":
			i++
		}
		meant.WriteByte(text[i])
	}
	return lineEdits(s.text, value, quoted(meant.String())), true
}

// escapeQuotes keeps double quotes, for a value that uses escapes such as \n. It doubles the backslashes at the typed offsets.
func escapeQuotes(text string, value, inner source.Span, typed []int) []source.Edit {
	var edits []source.Edit
	for _, at := range typed {
		edits = append(edits, source.Insert(inner.Start+at, `\`))
	}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			edits = append(edits, source.Insert(inner.Start+i, `\`))
		}
	}
	if inner.End == value.End {
		edits = append(edits, source.Insert(value.End, `"`))
	}
	return edits
}

// lineEdits replaces a span by text with as many lines, leaving each margin to other repairs.
func lineEdits(text string, old source.Span, replacement string) []source.Edit {
	var edits []source.Edit
	lines := strings.Split(replacement, "\n")
	for span, before := range source.Lines(text, old) {
		after := strings.TrimSuffix(lines[0], "\r")
		if lines = lines[1:]; before != after {
			margin := len(before) - len(trimMargin(before))
			edits = append(edits, source.Replace(source.Span{Start: span.Start + margin, End: span.End}, after[margin:]))
		}
	}
	return edits
}
