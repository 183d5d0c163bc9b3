package client

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
)

// endOfUnits returns where the characters end that fit in so many UTF-16 units, and how many units are left over.
func endOfUnits(text string, units int) (end, spare int) {
	for at, r := range text {
		size := utf16.RuneLen(r)
		if size > units {
			return at, units
		}
		units -= size
	}
	return len(text), units
}

// isLonger reports whether JavaScript counts more than so many units in text.
func isLonger(text string, units int) bool {
	if len(text) <= units {
		return false
	}
	end, _ := endOfUnits(text, units)
	return end < len(text)
}

// headUTF16 cuts text as JavaScript does, which can split an emoji.
func headUTF16(text string, units int) string {
	end, spare := endOfUnits(text, units)
	if end < len(text) && spare > 0 {
		return text[:end] + string(unicode.ReplacementChar)
	}
	return text[:end]
}

func isInvisible(r rune) bool {
	if r < 0x7f {
		return r < ' '
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

var unescaper = strings.NewReplacer("&lt;", "<", "&gt;", ">")

// legible drops what clients may change without losing anything: spacing, escaping and invisible characters.
func legible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || isInvisible(r) {
			return -1
		}
		return r
	}, unescaper.Replace(text))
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

// trimJS trims as JavaScript does, which counts a byte order mark as white space, and not U+0085.
func trimJS(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		if r == '\u0085' {
			return false
		}
		return unicode.IsSpace(r) || r == '\uFEFF'
	})
}

// consistsOf reports whether text is not empty and has only ASCII letters and the other ASCII characters given.
func consistsOf(text, others string) bool {
	for i := range len(text) {
		if !chars.IsLetter(text[i]) && strings.IndexByte(others, text[i]) < 0 {
			return false
		}
	}
	return text != ""
}

const digits = "0123456789"

func startsWithQuote(value string) bool { return search.HasAnyPrefix(value, `"`, "'") }

// sameQuoteAtBothEnds is the test that clients use to see whether a value is quoted.
func sameQuoteAtBothEnds(value string) bool {
	return len(value) > 1 && startsWithQuote(value) && value[0] == value[len(value)-1]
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

// isKebab reports whether a name is made of a-z, 0-9 and hyphens.
func isKebab(name string) bool { return consistsOf(name, digits+"-") && name == strings.ToLower(name) }

// isPlain reports whether text is all printable ASCII, as most descriptions are.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}
