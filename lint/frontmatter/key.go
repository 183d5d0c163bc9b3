package frontmatter

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/source"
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

func isIdentifier(key string) bool {
	return key != "" && !strings.ContainsFunc(key, func(r rune) bool {
		return r != '_' && r != '-' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

// splitKey reads `key: value` at the start of a line's content. key is "" when the line has
// none. When the colon is mistyped, mistyped covers it and the white space around it.
func splitKey(content string) (key string, valueAt int, mistyped source.Span) {
	if content == "" {
		return "", 0, mistyped
	}
	from := 0
	if content[0] == '"' || content[0] == '\'' {
		from, _ = quoteEnd(content, 0, len(content))
		if !strings.HasPrefix(strings.TrimLeft(content[from:], " \t"), ":") {
			return "", 0, mistyped
		}
	} else if strings.IndexByte(indicators, content[0]) >= 0 || isItem(content) {
		return "", 0, mistyped
	}
	if i := strings.IndexAny(content, ":："); i > 0 && from == 0 {
		name, rest := strings.TrimRight(content[:i], " \t\u00a0"), content[i:]
		proper := rest == ":" || rest[0] == ':' && isBlank(rest[1]) && !strings.Contains(content[:i], "\u00a0")
		if !proper && isIdentifier(name) && !strings.HasPrefix(rest, "://") && !strings.HasPrefix(rest, `:\`) {
			value := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(rest, ":"), "："), " \t\u00a0\u3000")
			valueAt = len(content) - len(value)
			return name, valueAt, source.Span{Start: len(name), End: valueAt}
		}
	}
	for i := from; i < len(content); i++ {
		if content[i] == '#' && i > 0 && isBlank(content[i-1]) {
			break
		}
		if content[i] == ':' && (i+1 == len(content) || isBlank(content[i+1])) {
			return strings.Trim(content[:i], " \t\"'"), len(content) - len(strings.TrimLeft(content[i+1:], " \t")), mistyped
		}
	}
	return "", 0, mistyped
}

func isItem(content string) bool {
	return content == "-" || len(content) > 1 && content[0] == '-' && isBlank(content[1])
}

// isBlockHeader reports whether a value is | or >, with its options and perhaps a comment.
func isBlockHeader(value string) bool {
	if value == "" || value[0] != '|' && value[0] != '>' {
		return false
	}
	rest := strings.TrimLeft(value[1:], "+-123456789")
	return len(value)-len(rest) <= 3 && isOnlyComment(rest)
}

// isOnlyComment reports whether what follows a value on its line is nothing, or a comment.
func isOnlyComment(rest string) bool {
	trimmed := strings.TrimLeft(rest, " \t")
	return trimmed == "" || trimmed[0] == '#' && len(trimmed) < len(rest)
}
