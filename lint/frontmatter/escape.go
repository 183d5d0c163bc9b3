package frontmatter

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// escapes is how the backslashes of a value in double quotes were meant.
type escapes struct {
	// typed holds the offset of each that is meant as it stands.
	typed []int
	// keepsSome is set when another starts an escape such as \n, and inDoubt when that could
	// as well be part of a path or a pattern.
	keepsSome, inDoubt bool
}

// typedBackslashIn returns the offset of a backslash that is plainly meant as it stands, or -1.
func typedBackslashIn(text string) int {
	if at := badEscapeIn(text); at >= 0 {
		return at
	}
	return windowsPathIn(text)
}

func readEscapes(text string) (e escapes) {
	hasTyped := typedBackslashIn(text) >= 0
	for start := 0; start < len(text); {
		end := len(text) - len(strings.TrimLeftFunc(text[start:], func(r rune) bool { return !unicode.IsSpace(r) }))
		// The space after a word can be part of an escape.
		word := text[start:min(end+1, len(text))]
		isTyped := typedBackslashIn(word) >= 0
		for i := 0; i < len(word); i++ {
			if word[i] != '\\' {
				continue
			}
			switch next := word[i+1:]; {
			case search.HasAnyPrefix(next, `"`, `\`):
			case hasTyped && isPlainlyEscape(word, i):
				e.keepsSome = true
			case isTyped, hasTyped && !search.HasAnyPrefix(next, "n", "t", "u", "U", "x", "\n", "\r"):
				e.typed = append(e.typed, start+i)
			default:
				e.keepsSome, e.inDoubt = true, true
			}
			i++
		}
		start = max(end, start+1)
	}
	return e
}

// isPlainlyEscape reports whether the backslash at an offset starts a line break between sentences or items.
func isPlainlyEscape(word string, at int) bool {
	after, isBreak := strings.CutPrefix(word[at:], `\n`)
	if !isBreak || at == 0 || windowsPathIn(word) >= 0 {
		return false
	}
	next, _ := utf8.DecodeRuneInString(after)
	isRelativePath := strings.Trim(word[:at], ".") == ""
	endsSentence := search.HasAnySuffix(word[:at], ".", "!", "?", `\n`) && !isRelativePath
	return endsSentence || unicode.IsUpper(next) || search.HasAnyPrefix(after, "- ", `\n`)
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
		startsWord := at < 2 || text[at-2] == ' '
		isDrive := at > 0 && startsWord && text[at-1] >= 'C' && text[at-1] <= 'H'
		if isDrive && at+3 < len(text) && unicode.IsLetter(rune(text[at+2])) && unicode.IsLower(rune(text[at+3])) {
			return at + 1
		}
	}
	return -1
}

func (s *scanner) checkEscapes(e entry, value source.Span) {
	inner := source.Span{Start: value.Start + 1, End: value.End - 1}
	text := inner.In(s.text)
	at := typedBackslashIn(text)
	if at < 0 {
		return
	}
	if pairs := surrogatePairs(s.text, inner); pairs != nil && badEscapeIn(WithoutSurrogatePairs(text)) < 0 {
		s.faults.add(BadEscape, pairs[0].Span, "YAML has no surrogate pairs, as JSON does").
			repair(false, "write the character itself", pairs...)
		return
	}
	remedy := "use single quotes"
	if readEscapes(text).keepsSome {
		remedy = "double each backslash that starts no escape"
	}
	edits, isSure := s.requote(value, inner)
	mark := source.Range(inner.Start+at, 1)
	s.faults.add(BadEscape, mark, "inside double quotes a backslash starts an escape, which breaks %s", e.subject()).
		repair(isSure, remedy, edits...).Silent = true
}

// WithoutSurrogatePairs replaces each JSON-style pair, such as \ud83e\uddfe, by its character.
func WithoutSurrogatePairs(text string) string {
	return source.Apply(text, surrogatePairs(text, source.Span{End: len(text)}))
}

func surrogatePairs(text string, within source.Span) []source.Edit {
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
