package frontmatter

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

var (
	// commentMarkers start a note for people or for tools.
	commentMarkers = []string{"todo", "fixme", "note:", "noqa", "skilllint-", "yamllint", "cspell", "prettier-"}
	// These stand before and after a # in the middle of a sentence.
	wordsBeforeHash = []string{"a", "the", "with", "by", "of", "using", "or", "and", "like", "as"}
	wordsAfterHash  = []string{"of", "sign", "symbol", "character", "and", "or"}
)

// readsAsComment tells a comment from a # that is part of the sentence, such as "#123" or "the # of rows".
func readsAsComment(before, comment string) bool {
	words := strings.Fields(strings.TrimLeft(chars.Head(comment, 200), "#"))
	if len(words) == 0 || search.HasAnyPrefix(strings.ToLower(words[0]), commentMarkers...) {
		return true
	}
	if !isBlank(strings.TrimLeft(comment, "#")[0]) {
		return false
	}
	text := strings.TrimRight(before, " \t")
	isSetApart, followsSentence := len(before)-len(text) > 1, strings.TrimRight(text, ".!?。\"'])") != text
	if text == "" || isSetApart || followsSentence {
		return true
	}
	previous := text[strings.LastIndexAny(text, " \t\n")+1:]
	if slices.Contains(wordsBeforeHash, previous) || slices.Contains(wordsAfterHash, words[0]) {
		return false
	}
	hasFullStop := strings.HasSuffix(comment, ".") || strings.Contains(comment, ". ")
	return isCapitalized(words[0]) || !hasFullStop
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

// CommentIn returns the offset of the first # that YAML would take for the start of a comment, or -1.
func CommentIn(value string) int {
	for at := range search.Occurrences(value, "#") {
		if at == 0 || value[at-1] <= ' ' {
			return at
		}
	}
	return -1
}

func (s *scanner) checkPlain(e entry, value source.Span) {
	if s.reportLeading(e, value) {
		return
	}
	text := value.In(s.text)
	colon, hash := colonIn(text), CommentIn(text)
	if isInComment := hash >= 0 && hash < colon; colon >= 0 && !isInComment {
		message := "a colon followed by a space breaks this unquoted value"
		if colon == len(text)-1 || search.HasAnyPrefix(text[colon+1:], "\n", "\r") {
			message = "a colon at the end of the line breaks this unquoted value"
		}
		// Under its key, such a line of prose parses as a map.
		s.quote(s.faults.add(UnquotedColon, source.Range(value.Start+colon, 1), "%s", message), value, true).Silent = e.prose
		return
	}
	if hash < 0 {
		return
	}
	if lost, _, wraps := strings.Cut(text[hash:], "\n"); e.prose || wraps {
		at := source.Trim(s.text, source.Range(value.Start+hash, len(lost)))
		fault := s.faults.add(CommentCut, at, "`#` starts a YAML comment here, so the rest of %s is lost", e.subject())
		s.quote(fault, value, true).Silent = true
	}
}

// reportLeading reports a first character that has a meaning in YAML. It returns whether that settles the value.
func (s *scanner) reportLeading(e entry, value source.Span) bool {
	text := value.In(s.text)
	first, word := text[0], text[:len(text)-len(strings.TrimLeftFunc(text, func(r rune) bool { return r > ' ' }))]
	mark, isAlone := source.Range(value.Start, 1), word == text
	isAnchor := first == '&' && isIdentifier(word[1:])
	switch {
	case first == '#', strings.HasPrefix(word, "!!") && isIdentifier(word[2:]):
		return false
	case isAnchor && !e.prose && !isAlone, isAnchor && strings.Contains(s.text, "*"+word[1:]):
		return colonIn(text) < 0
	case first == '*' && isAlone && isIdentifier(word[1:]) && strings.Contains(s.text, "&"+word[1:]):
		return true
	case first == '&' || first == '!':
		what := map[byte]string{'&': "an anchor", '!': "a tag"}[first]
		fault := s.faults.add(LeadingCharacter, source.Range(value.Start, len(word)),
			"YAML takes a leading `%c` for %s and drops the first word of %s", first, what, e.subject())
		s.quote(fault, value, false).Silent = true
	case !isAlone && slices.Contains([]string{">", "|", ">-", "|-"}, word):
		rest := source.Trim(s.text, source.Span{Start: value.Start + len(word), End: value.End})
		edits := append(Quote(s.text, rest), source.Delete(source.Span{Start: value.Start, End: rest.Start}))
		s.faults.add(LeadingCharacter, mark, "after `%s` the text must start on the next line", word).
			repair(false, "remove `"+word+"` and quote the text", edits...)
	case word == "-" || word == "?" || strings.IndexByte(indicators, first) >= 0:
		// "- x" may be meant as a list, and allowing every tool is not ours to decide.
		allowsEveryTool := e.key == "allowed-tools" && first == '*'
		fault := s.faults.add(LeadingCharacter, mark, "an unquoted value cannot start with %s", nameCharacter(first))
		s.quote(fault, value, word != "-" && !allowsEveryTool)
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
