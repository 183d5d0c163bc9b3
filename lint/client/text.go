package client

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
)

// headUTF16 cuts text as JavaScript does, which can split an emoji.
func headUTF16(text string, units int) string {
	if len(text) <= units {
		return text
	}
	if startsPlain(text, units) {
		return text[:units]
	}
	encoded := utf16.Encode([]rune(text[:min(len(text), 4*units)]))
	return string(utf16.Decode(encoded[:min(units, len(encoded))]))
}

func isInvisible(r rune) bool {
	return r < ' ' || r >= 0x7f && (r < 0xa0 || unicode.Is(unicode.Cf, r) || r == '\u2028' || r == '\u2029')
}

// spaceForRuns turns each run of characters that match into one space.
func spaceForRuns(text string, matches func(rune) bool) string {
	if !strings.ContainsFunc(text, matches) {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, matches), " ")
}

// withoutEscapes removes terminal escapes. Clients agree on the long forms, and differ in short ones.
func withoutEscapes(short string) func(string) string {
	pattern := search.Pattern(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|` + short + `)`)
	return func(text string) string {
		if !strings.Contains(text, "\x1b") {
			return text
		}
		return pattern().ReplaceAllString(text, "")
	}
}

// trimJS trims as JavaScript does, which counts a byte order mark as white space.
func trimJS(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) && r != '\u0085' || r == '\uFEFF' })
}

func isASCIILetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

func isASCIIDigit(r rune) bool { return r >= '0' && r <= '9' }

// consistsOf reports whether text is not empty and has only ASCII letters and the other characters given.
func consistsOf(text, others string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !isASCIILetter(r) && !strings.ContainsRune(others, r) })
}

const digits = "0123456789"

// sameQuoteAtBothEnds is the test that clients use to see whether a value is quoted.
func sameQuoteAtBothEnds(value string) bool {
	return len(value) > 1 && (value[0] == '"' || value[0] == '\'') && value[0] == value[len(value)-1]
}

func unquoteOnce(value string) string {
	if sameQuoteAtBothEnds(value) {
		return value[1 : len(value)-1]
	}
	return value
}

// fold is chars.Fold, which takes long to find that there is nothing to do.
func fold(text string) string {
	if text = strings.TrimSpace(text); isPlain(text) && !strings.Contains(text, "  ") {
		return text
	}
	return chars.Fold(text)
}

func untrimmed(text string) string { return text }

// isLonger reports whether JavaScript counts more than so many units in text.
func isLonger(text string, units int) bool {
	if len(text) <= units {
		return false
	}
	return startsPlain(text, units+1) || chars.UTF16Len(text) > units
}

// isKebab reports whether a name is made of a-z, 0-9 and hyphens.
func isKebab(name string) bool { return consistsOf(name, digits+"-") && name == strings.ToLower(name) }

// isPlain reports whether text is all printable ASCII, as most descriptions are. No client changes that but for its spaces.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func startsPlain(text string, bytes int) bool { return len(text) >= bytes && isPlain(text[:bytes]) }
