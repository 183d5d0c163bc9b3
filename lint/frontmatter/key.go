package frontmatter

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
)

// proseKeys hold free text, in which every character is likely meant as written.
var proseKeys = []string{"description", "when_to_use", "argument-hint", "compatibility"}

// commonKeys start a new field even where the layout makes them look like wrapped text.
var commonKeys = slices.Concat(proseKeys, []string{
	"name", "license", "metadata", "allowed-tools", "version", "user-invocable", "disable-model-invocation",
})

// indicators cannot start a plain value.
const indicators = "[]{},#&*!|>'\"%@`"

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func trimBlanks(text string) string { return strings.TrimLeft(text, " \t") }

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isCapitalized(word string) bool { return word[0] >= 'A' && word[0] <= 'Z' }

func isIdentifier(key string) bool {
	for i := range len(key) {
		if !chars.IsWordByte(key[i]) && key[i] != '-' {
			return false
		}
	}
	return key != ""
}

// keyValue is how a line's content splits into a key and a value.
type keyValue struct {
	// key is "" when the line has none.
	key     string
	valueAt int
	// isMistyped is set when what stands between them is not a plain colon and a space.
	isMistyped bool
}

// hasWordKey is false where there is no key, or it may be the start of a sentence.
func (p keyValue) hasWordKey() bool { return p.key != "" && !strings.Contains(p.key, " ") }

// splitKey reads `key: value` at the start of a line's content.
func splitKey(content string) keyValue {
	switch {
	case content == "":
		return keyValue{}
	case isQuote(content[0]):
		end, _ := quoteEnd(content, 0, len(content))
		if !strings.HasPrefix(trimBlanks(content[end:]), ":") {
			return keyValue{}
		}
		return splitAtColon(content, end)
	case strings.IndexByte(indicators, content[0]) >= 0, isItem(content):
		return keyValue{}
	}
	if pair := splitMistyped(content); pair.isMistyped {
		return pair
	}
	return splitAtColon(content, 0)
}

// splitAtColon splits as YAML does, at a colon from an offset on.
func splitAtColon(content string, from int) keyValue {
	for i := from; i < len(content); i++ {
		if content[i] == '#' && i > 0 && isBlank(content[i-1]) {
			break
		}
		if content[i] == ':' && endsWord(content, i) {
			return keyValue{key: strings.Trim(content[:i], " \t\"'"), valueAt: len(content) - len(trimBlanks(content[i+1:]))}
		}
	}
	return keyValue{}
}

// endsWord reports whether a blank or nothing follows the byte at i.
func endsWord(content string, i int) bool { return i+1 == len(content) || isBlank(content[i+1]) }

const (
	fullWidthColon = "："
	noBreakSpace   = "\u00a0"
	// oddSpaces look like spaces, and are none to YAML.
	oddSpaces = noBreakSpace + "\u3000"
)

// splitMistyped splits at a colon that is full-width, has no space after it, or has an odd space beside it.
func splitMistyped(content string) keyValue {
	before, _, _ := strings.Cut(content, ":")
	before, _, _ = strings.Cut(before, fullWidthColon)
	rest := content[len(before):]
	isProper := strings.HasPrefix(rest, ":") && endsWord(rest, 0) && !strings.Contains(before, noBreakSpace)
	if isProper || rest == "" || rest == ":" || search.HasAnyPrefix(rest, "://", `:\`) {
		return keyValue{}
	}
	key := strings.TrimRight(before, " \t"+noBreakSpace)
	value := trimMargin(strings.TrimPrefix(strings.TrimPrefix(rest, ":"), fullWidthColon))
	return keyValue{key: key, valueAt: len(content) - len(value), isMistyped: isIdentifier(key)}
}

// trimMargin removes whatever an author takes for indentation.
func trimMargin(text string) string { return strings.TrimLeft(text, " \t"+oddSpaces) }

func isItem(content string) bool { return strings.HasPrefix(content, "-") && endsWord(content, 0) }

// isBlockHeader reports whether a value is | or >, with its options and perhaps a comment.
func isBlockHeader(value string) bool {
	if !search.HasAnyPrefix(value, "|", ">") {
		return false
	}
	rest := strings.TrimLeft(value[1:], "+-123456789")
	return len(value)-len(rest) <= 3 && isOnlyComment(rest)
}

// isOnlyComment reports whether what follows a value on its line is nothing, or a comment.
func isOnlyComment(rest string) bool {
	trimmed := trimBlanks(rest)
	if trimmed == "" {
		return true
	}
	return trimmed[0] == '#' && len(trimmed) < len(rest)
}
