package frontmatter

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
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
	return source.Apply(text, Quote(text, source.Span{End: len(text)}))
}

// reportQuotes reports a value that starts with a quote and is not one quoted string.
// whole runs to the end of the value's last line, and value stops short of a comment.
func (s *scanner) reportQuotes(e entry, whole, value source.Span) {
	quote := s.text[value.Start : value.Start+1]
	if last := whole.Start + strings.LastIndex(whole.In(s.text), quote); last >= value.End && isOnlyComment(s.text[last+1:whole.End]) {
		value.End = last + 1 // the # is inside the quotes
	}
	text := value.In(s.text)
	end, closed := quoteEnd(s.text, value.Start, value.End)
	next, _ := utf8.DecodeRuneInString(s.text[end:])
	inner := source.Span{Start: value.Start + 1, End: value.End}
	switch {
	case len(text) > 1 && strings.HasSuffix(text, quote) && !isQuotedPhrases(text):
		inner.End--
		fault := s.fault(BadQuotes, source.Range(end-1, 1), "this %s ends the quoted value early", map[string]string{`"`: "quote", "'": "apostrophe"}[quote])
		if !closed {
			fault.Kind, fault.Span, fault.Message = BadEscape, source.Range(value.End-2, 2), "this backslash escapes the closing quote"
		}
		fault.repair(true, "quote the value so that it can hold this character", s.requote(value, inner)...)
	case !closed || quote == "'" && unicode.IsLetter(next):
		s.fault(BadQuotes, source.Range(value.Start, 1), "this quote is never closed").
			repair(false, "close the quote at the end of the value", s.requote(value, inner)...)
	default:
		s.quote(s.fault(BadQuotes, source.Span{Start: value.Start, End: end},
			"YAML takes these quotes for the whole of %s, but more text follows", e.subject()), value, true)
	}
}

// isQuotedPhrases tells `"a" or "b"`, whose outer quotes are part of the text, from `"say "a" or "b""`.
func isQuotedPhrases(text string) bool {
	quote, inner := text[:1], text[1:len(text)-1]
	first, last := strings.Index(inner, quote), strings.LastIndex(inner, quote)
	return first > 0 && last > first && last+1 < len(inner) &&
		inner[first-1] > ' ' && strings.IndexByte(" ,.:;", inner[first+1]) >= 0 && inner[last-1] <= ' ' && inner[last+1] > ' '
}

// requote replaces the quotes around inner. Escapes that are already right keep their meaning,
// unless a wrong one shows that the author meant every backslash as typed.
func (s *scanner) requote(value, inner source.Span) []source.Edit {
	double := s.text[value.Start] == '"'
	text := inner.In(s.text)
	literal := double && (badEscapeIn(text) >= 0 || windowsPathIn(text) >= 0)
	var meant strings.Builder
	for i := 0; i < len(text); i++ {
		switch pair := text[i:min(i+2, len(text))]; {
		case double && (pair == `\"` || pair == `\\` && (!literal || i > 0 && text[i-1] > ' ')), !double && pair == "''":
			i++
		case double && !literal && text[i] == '\\':
			return escapeQuotes(text, value, inner)
		}
		meant.WriteByte(text[i])
	}
	quoted := source.Apply(meant.String(), Quote(meant.String(), source.Span{End: meant.Len()}))
	return lineEdits(s.text, value, quoted)
}

// escapeQuotes keeps double quotes, for a value that uses escapes such as \n.
func escapeQuotes(text string, value, inner source.Span) []source.Edit {
	var edits []source.Edit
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
			margin := len(before) - len(strings.TrimLeft(before, " \t\u00a0\u3000"))
			edits = append(edits, source.Replace(source.Span{Start: span.Start + margin, End: span.End}, after[margin:]))
		}
	}
	return edits
}

// badEscapeIn returns the offset of the first backslash that double quotes do not allow, or -1.
func badEscapeIn(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] != '\\' {
			continue
		}
		if i+1 == len(text) {
			return i
		}
		if digits := map[byte]int{'x': 2, 'u': 4, 'U': 8}[text[i+1]]; digits > 0 {
			code, err := strconv.ParseUint(text[i+2:min(i+2+digits, len(text))], 16, 31)
			if err != nil || i+2+digits > len(text) || !utf8.ValidRune(rune(code)) {
				return i
			}
		} else if strings.IndexByte("0abtnvfre \t\"/\\N_LP\r\n", text[i+1]) < 0 {
			return i
		}
		i++
	}
	return -1
}

// windowsPathIn finds a path such as C:\new\table, whose backslashes happen to be valid escapes.
func windowsPathIn(text string) int {
	for at := range search.Occurrences(text, `:\`) {
		drive := at > 0 && text[at-1] >= 'C' && text[at-1] <= 'H' && (at == 1 || text[at-2] == ' ')
		if drive && at+3 < len(text) && unicode.IsLetter(rune(text[at+2])) && unicode.IsLower(rune(text[at+3])) {
			return at + 1
		}
	}
	return -1
}

func (s *scanner) checkEscapes(e entry, value source.Span) {
	inner := source.Span{Start: value.Start + 1, End: value.End - 1}
	text := inner.In(s.text)
	if pairs := SurrogatePairs(s.text, inner); pairs != nil && badEscapeIn(source.Apply(s.text[:inner.End], pairs)[inner.Start:]) < 0 {
		s.fault(BadEscape, pairs[0].Span, "YAML has no surrogate pairs, as JSON does").repair(false, "write the character itself", pairs...)
		return
	}
	at := badEscapeIn(text)
	if at < 0 {
		at = windowsPathIn(text)
	}
	if at >= 0 {
		s.fault(BadEscape, source.Range(inner.Start+at, 1), "inside double quotes a backslash starts an escape, which breaks %s", e.subject()).
			repair(true, "use single quotes", s.requote(value, inner)...).Silent = true
	}
}

// SurrogatePairs returns edits that replace each JSON-style pair, such as \ud83e\uddfe, by its character.
func SurrogatePairs(text string, within source.Span) []source.Edit {
	var edits []source.Edit
	for at := range search.Occurrences(within.In(text), `\u`) {
		if pair := source.Range(within.Start+at, 12); pair.End <= within.End && pair.In(text)[6:8] == `\u` {
			high, _ := strconv.ParseUint(pair.In(text)[2:6], 16, 16)
			low, _ := strconv.ParseUint(pair.In(text)[8:], 16, 16)
			if r := utf16.DecodeRune(rune(high), rune(low)); r != unicode.ReplacementChar {
				edits = append(edits, source.Replace(pair, string(r)))
			}
		}
	}
	return edits
}
