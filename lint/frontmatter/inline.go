package frontmatter

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

const quoteRemedy = "put the value in quotes"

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
	findEnd := quoteEnd
	switch s.text[start] {
	case '"', '\'':
	case '[', '{':
		findEnd = bracketEnd
	default:
		return 0, false
	}
	limit := from
	for limit+1 < len(s.lines) && !s.startsField(s.lines[limit+1], e, s.text[start]) {
		limit++
	}
	end, closed := findEnd(s.text, start, max(s.lines[limit].End, start))
	if !closed {
		return 0, false
	}
	var unindented []int
	for last = from; s.lines[last].End < end; {
		last++
		l := s.lines[last]
		if l.content != "" && l.depth <= e.depth && (l.depth < e.depth || l.Start != end-1 || s.text[start] == s.text[end-1]) {
			unindented = append(unindented, last)
		}
	}
	rest := s.text[end:s.lines[last].End]
	glued := strings.HasPrefix(rest, "#") && !strings.Contains(rest, s.text[start:start+1])
	if !isOnlyComment(rest) && !glued || s.continues(e, last) {
		return 0, false
	}
	value := source.Span{Start: start, End: end}
	if s.text[start] == '"' {
		s.checkEscapes(e, value)
	} else if s.text[start] != '\'' && !parsesAlone(value.In(s.text)) {
		return 0, false
	}
	if glued {
		s.fault(BadQuotes, source.Range(end, 1), "a comment needs a space before its `#`").
			repair(true, "add a space", source.Insert(end, " ")).Silent = true
	}
	s.reportUnindented(e, unindented, e.depth+2, true)
	return last, true
}

// startsField reports whether l begins another field, which this quote or bracket is not meant to span.
func (s *scanner) startsField(l line, e entry, opener byte) bool {
	if l.depth > e.depth || l.content == "" {
		return false
	}
	key, _, _ := splitKey(l.content)
	if e.prose && (opener == '"' || opener == '\'') {
		return slices.Contains(commonKeys, key)
	}
	return isItem(l.content) || isIdentifier(key) && l.content[0] != '"'
}

// continues reports whether wrapped text follows line i.
func (s *scanner) continues(e entry, i int) bool {
	next := s.nextContent(i + 1)
	if next == len(s.lines) {
		return false
	} else if s.lines[next].depth <= e.depth {
		// What follows a closing quote is not part of the value, but [a] may be only its first word.
		return e.prose && s.isUnindentedText(s.lines[next]) && strings.ContainsAny(s.text[s.lines[i].End-1:s.lines[i].End], "]}")
	}
	key, _, _ := splitKey(s.lines[next].content)
	if isIdentifier(key) && key[0] >= 'a' {
		s.reportOverIndented(next, e, key)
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
	for at := max(start, last.Start) + 1; at < last.End; at++ {
		if s.text[at] == '#' && isBlank(s.text[at-1]) && readsAsComment(s.text[start:at], s.text[at:last.End]) {
			return source.Trim(s.text, source.Span{Start: start, End: at}).End
		}
	}
	return last.End
}

// readsAsComment tells a comment from a # that is part of the sentence, such as "#123" or "the # of rows".
func readsAsComment(before, comment string) bool {
	words := strings.Fields(strings.TrimLeft(chars.Head(comment, 200), "#"))
	if len(words) == 0 {
		return true
	}
	for _, marker := range []string{"todo", "fixme", "note:", "noqa", "skilllint-", "yamllint", "cspell", "prettier-"} {
		if strings.HasPrefix(strings.ToLower(words[0]), marker) {
			return true
		}
	}
	if !isBlank(strings.TrimLeft(comment, "#")[0]) {
		return false
	}
	text := strings.TrimRight(before, " \t")
	if text == "" || len(before)-len(text) > 1 || strings.TrimRight(text, ".!?。\"'])") != text {
		return true
	}
	previous := text[strings.LastIndexAny(text, " \t\n")+1:]
	midSentence := slices.Contains([]string{"a", "the", "with", "by", "of", "using", "or", "and", "like", "as"}, previous) ||
		slices.Contains([]string{"of", "sign", "symbol", "character", "and", "or"}, words[0])
	finishesSentence := (words[0][0] < 'A' || words[0][0] > 'Z') && (strings.HasSuffix(comment, ".") || strings.Contains(comment, ". "))
	return !midSentence && !finishesSentence
}

// colonIn returns the offset of the first colon that YAML would take for the end of a key, or -1.
func colonIn(value string) int {
	for at := range search.Occurrences(value, ":") {
		if at+1 == len(value) || value[at+1] <= ' ' {
			return at
		}
	}
	return -1
}

func hashIn(value string) int {
	for at := range search.Occurrences(value, "#") {
		if at == 0 || value[at-1] <= ' ' {
			return at
		}
	}
	return -1
}

func (s *scanner) checkPlain(e entry, value source.Span) {
	text := value.In(s.text)
	colon, hash := colonIn(text), hashIn(text)
	var fault *Fault
	switch {
	case s.reportLeading(e, value):
		return
	case colon >= 0 && (hash < 0 || colon < hash):
		fault = s.fault(UnquotedColon, source.Range(value.Start+colon, 1), "a colon followed by a space breaks this unquoted value")
		if colon == len(text)-1 || text[colon+1] == '\n' || text[colon+1] == '\r' {
			fault.Message = "a colon at the end of the line breaks this unquoted value"
		}
		fault.Silent = e.prose // under its key, such a line parses as a map
	case hash >= 0 && (e.prose || strings.Contains(text[hash:], "\n")):
		cut := source.Trim(s.text, source.Span{Start: value.Start + hash, End: min(value.End, source.NextLine(s.text, value.Start+hash))})
		fault = s.fault(CommentCut, cut, "`#` starts a YAML comment here, so the rest of %s is lost", e.subject())
		fault.Silent = true
	default:
		return
	}
	s.quote(fault, value, true)
}

func (s *scanner) quote(fault *Fault, value source.Span, safe bool) {
	fault.repair(safe, quoteRemedy, Quote(s.text, value)...).HasColon = colonIn(value.In(s.text)) >= 0
}

// reportLeading reports a first character that has a meaning in YAML.
func (s *scanner) reportLeading(e entry, value source.Span) bool {
	text := value.In(s.text)
	first, word := text[0], text[:len(text)-len(strings.TrimLeftFunc(text, func(r rune) bool { return r > ' ' }))]
	mark := source.Range(value.Start, 1)
	switch {
	case first == '#', first == '!' && strings.HasPrefix(word, "!!") && isIdentifier(word[2:]):
		return false
	case first == '&' && isIdentifier(word[1:]) && (!e.prose && word != text || strings.Contains(s.text, "*"+word[1:])):
		return colonIn(text) < 0
	case first == '*' && word == text && isIdentifier(word[1:]) && strings.Contains(s.text, "&"+word[1:]):
		return true
	case first == '&' || first == '!':
		what := map[byte]string{'&': "an anchor", '!': "a tag"}[first]
		fault := s.fault(LeadingCharacter, source.Range(value.Start, len(word)), "YAML takes a leading `%c` for %s and drops the first word of %s", first, what, e.subject())
		s.quote(fault, value, false)
		fault.Silent = true
	case (word == ">" || word == "|" || word == ">-" || word == "|-") && word != text:
		rest := source.Trim(s.text, source.Span{Start: value.Start + len(word), End: value.End})
		s.fault(LeadingCharacter, mark, "after `%s` the text must start on the next line", word).repair(false,
			"remove `"+word+"` and quote the text", append(Quote(s.text, rest), source.Delete(source.Span{Start: value.Start, End: rest.Start}))...)
	case word == "-" || word == "?" || strings.IndexByte(indicators, first) >= 0:
		// "- x" may be meant as a list, and allowing every tool is not ours to decide.
		safe := word != "-" && (e.key != "allowed-tools" || first != '*')
		s.quote(s.fault(LeadingCharacter, mark, "an unquoted value cannot start with %s", nameCharacter(first)), value, safe)
	default:
		return false
	}
	return true
}

func nameCharacter(c byte) string {
	if c == '`' {
		return "a backtick"
	}
	return "`" + string(c) + "`"
}

// reportBrackets reports a value that starts like a [list] or {map} and is not one.
func (s *scanner) reportBrackets(e entry, value source.Span) {
	text := value.In(s.text)
	end, closed := bracketEnd(s.text, value.Start, value.End)
	switch {
	case e.prose || closed && end < value.End:
		s.quote(s.fault(LeadingCharacter, source.Range(value.Start, 1),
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
			s.fault(LeadingCharacter, source.Range(edits[0].Start, 1), "this list item has a character that YAML reserves").
				repair(!strings.ContainsAny(text, `"'`), "put the item in quotes", edits...)
		}
	case !closed:
		closer := map[byte]string{'[': "]", '{': "}"}[text[0]]
		fault := s.fault(Syntax, source.Range(value.Start, 1), "this `%c` is never closed", text[0])
		if parsesAlone(text + closer) {
			fault.repair(false, "add the closing `"+closer+"`", source.Insert(value.End, closer))
		} else {
			s.quote(fault, value, false)
		}
	}
}
