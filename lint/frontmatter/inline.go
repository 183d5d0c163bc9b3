package frontmatter

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// readInline checks a plain, quoted or bracketed value that starts at offset start,
// on line from or the unindented line after it. It returns the first line past the value.
func (s *scanner) readInline(e entry, from, start int) int {
	if last, ok := s.readDelimited(e, from, start); ok {
		return last + 1
	}
	last, unindented := s.extent(e, from, false)
	value := source.Span{Start: start, End: s.valueEnd(start, s.lines[last])}
	before := len(s.faults)
	switch s.text[start] {
	case '"', '\'':
		s.reportQuotes(e, source.Span{Start: start, End: s.lines[last].End}, value)
	case '[', '{':
		s.reportBrackets(e, value)
	default:
		s.checkPlain(e, value)
	}
	if unindented != nil && len(s.faults) > before {
		s.faults[before].Safe = false // where the value ends is a guess
	}
	s.reportUnindented(e, unindented, e.depth+2, false)
	return last + 1
}

// readDelimited accepts a value whose quotes or brackets close properly, and returns its last line.
func (s *scanner) readDelimited(e entry, from, start int) (last int, ok bool) {
	opener, findEnd := s.text[start], quoteEnd
	if opener == '[' || opener == '{' {
		findEnd = bracketEnd
	} else if !isQuote(opener) {
		return 0, false
	}
	end, closed := findEnd(s.text, start, max(s.reach(e, from, opener), start))
	if !closed {
		return 0, false
	}
	var unindented []int
	for last = from; s.lines[last].End < end; {
		last++
		l := s.lines[last]
		// A closing bracket may line up with the key.
		isLoneBracket := !isQuote(opener) && l.Start == end-1 && l.depth == e.depth
		if l.content != "" && l.depth <= e.depth && !isLoneBracket {
			unindented = append(unindented, last)
		}
	}
	value, rest := source.Span{Start: start, End: end}, s.text[end:s.lines[last].End]
	hasGluedComment := strings.HasPrefix(rest, "#") && strings.IndexByte(rest, opener) < 0
	if endsLine := isOnlyComment(rest) || hasGluedComment; !endsLine || s.continues(e, last) {
		return 0, false
	}
	if !isQuote(opener) && !s.parses && !parsesAlone(value.In(s.text)) {
		return 0, false
	}
	if opener == '"' {
		s.checkEscapes(e, value)
	}
	if hasGluedComment {
		s.faults.add(BadQuotes, source.Range(end, 1), "a comment needs a space before its `#`").
			repair(true, "add a space", source.Insert(end, " ")).Silent = true
	}
	s.reportUnindented(e, unindented, e.depth+2, true)
	return last, true
}

// maxWrappedLines is how far the end of a quote or a bracket is looked for.
// Without a bound, each of many values would look through all the others.
const maxWrappedLines = 500

// reach returns the offset by which a quote or bracket on line from has to close, which is before the next field.
func (s *scanner) reach(e entry, from int, opener byte) int {
	last := min(from+maxWrappedLines, len(s.lines)-1)
	for i := from + 1; i <= last; i++ {
		if l := &s.lines[i]; l.depth <= e.depth && l.startsField(e.prose && isQuote(opener)) {
			return s.lines[i-1].End
		}
	}
	return s.lines[last].End
}

// startsField reports whether a line that is not indented begins another field, which no quote or bracket is meant to span.
func (l line) startsField(inQuotedProse bool) bool {
	if inQuotedProse {
		return slices.Contains(commonKeys, l.key)
	}
	hasKey := isIdentifier(l.key) && l.content[0] != '"'
	return hasKey || isItem(l.content)
}

// continues reports whether wrapped text follows line i. If an indented field follows instead, it reports that fault.
func (s *scanner) continues(e entry, i int) bool {
	next := s.nextContent(i + 1)
	if next == len(s.lines) {
		return false
	}
	switch l := s.lines[next]; {
	case l.depth <= e.depth:
		// What follows a closing quote is not part of the value, but [a] may be only its first word.
		return e.prose && s.isUnindentedText(l) && search.HasAnySuffix(s.text[:s.lines[i].End], "]", "}")
	case isIdentifier(l.key) && unicode.IsLower(rune(l.key[0])):
		s.reportOverIndented(next, e)
		return false
	}
	return true
}

func parsesAlone(value string) bool {
	// An alias refers to an anchor in another field.
	err := Parse(strings.ReplaceAll(value, "\t", " ")).Err
	return err == nil || strings.HasPrefix(err.Error(), "unknown anchor")
}

// valueEnd returns where a value ends on its last line, short of a real comment.
func (s *scanner) valueEnd(start int, last line) int {
	from := max(start, last.Start)
	for i := range search.Occurrences(s.text[from:last.End], "#") {
		if at := from + i; i > 0 && isBlank(s.text[at-1]) && readsAsComment(s.text[start:at], s.text[at:last.End]) {
			return source.Trim(s.text, source.Span{Start: start, End: at}).End
		}
	}
	return last.End
}

// quote has a fault repaired by putting a value in quotes.
func (s *scanner) quote(fault *Fault, value source.Span, safe bool) *Fault {
	fault.HasColon = colonIn(value.In(s.text)) >= 0
	return fault.repair(safe, "put the value in quotes", Quote(s.text, value)...)
}

// reportBrackets reports a value that starts like a [list] or {map} and is not one.
func (s *scanner) reportBrackets(e entry, value source.Span) {
	text := value.In(s.text)
	end, closed := bracketEnd(s.text, value.Start, value.End)
	switch {
	case e.prose, closed && end < value.End:
		s.quote(s.faults.add(LeadingCharacter, source.Range(value.Start, 1),
			"YAML reads a leading `%c` as the start of a list or map, and %s is not one", text[0], e.subject()), value, true)
	case closed && text[0] == '[' && !strings.ContainsAny(text[1:len(text)-1], "[]{}\n"):
		var edits []source.Edit
		at := value.Start + 1
		for item := range strings.SplitSeq(text[1:len(text)-1], ",") {
			if !parsesAlone("[" + item + "]") {
				edits = append(edits, Quote(s.text, source.Trim(s.text, source.Range(at, len(item))))...)
			}
			at += len(item) + 1
		}
		if edits != nil {
			s.faults.add(LeadingCharacter, source.Range(edits[0].Start, 1), "this list item has a character that YAML reserves").
				repair(!strings.ContainsAny(text, `"'`), "put the item in quotes", edits...)
		}
	case !closed:
		closer := map[byte]string{'[': "]", '{': "}"}[text[0]]
		fault := s.faults.add(Syntax, source.Range(value.Start, 1), "this `%c` is never closed", text[0])
		if parsesAlone(text + closer) {
			fault.repair(false, "add the closing `"+closer+"`", source.Insert(value.End, closer))
		} else {
			s.quote(fault, value, false)
		}
	}
}

// quoteEnd returns the offset after the quote that closes the one at start, looking no further than limit.
func quoteEnd(text string, start, limit int) (end int, closed bool) {
	for i := start + 1; i < limit; i++ {
		switch c, quote := text[i], text[start]; {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(text[i:limit], "''"):
			i++
		case c == quote:
			return i + 1, true
		}
	}
	return limit, false
}

// bracketEnd is quoteEnd for the first [ or { at or after start.
func bracketEnd(text string, start, limit int) (end int, closed bool) {
	depth, previous := 0, byte('[')
	for i := start; i < limit; i++ {
		switch c := text[i]; {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			if depth--; depth == 0 {
				return i + 1, true
			}
		case isQuote(c) && strings.IndexByte("[{,:", previous) >= 0:
			end, _ := quoteEnd(text, i, limit)
			i = end - 1
		case c == '#' && i > start && text[i-1] <= ' ':
			i = min(source.NextLine(text, i), limit) - 1
		}
		if text[i] > ' ' {
			previous = text[i]
		}
	}
	return limit, false
}
