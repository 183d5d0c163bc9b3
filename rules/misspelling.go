package rules

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// misspelling returns the one known name that word is a slip for, or "". A slip is another letter case or other
// separators, or one letter added, dropped, changed or swapped with the next. Names that differ more are other names.
func misspelling(word string, known []string) string {
	if len(word) > maxName || slices.Contains(known, word) {
		return ""
	}
	typed := bareName(word)
	var near []string
	for _, name := range known {
		if bareName(name) == typed {
			return name
		}
		if isOneSlip(typed, bareName(name)) {
			near = append(near, name)
		}
	}
	if len(near) != 1 {
		return ""
	}
	return near[0]
}

// misspeltName is misspelling for the names that a client knows, which are far apart. A long one may have two slips.
func misspeltName(word string, known []string) string {
	const long = 10
	if meant := misspelling(word, known); meant != "" || len(word) < long || slices.Contains(known, word) {
		return meant
	}
	return search.Nearest(word, known, 2)
}

var nameSeparators = strings.NewReplacer("_", "", "-", "", " ", "")

// bareName drops what people vary between spellings of one name.
func bareName(name string) string { return strings.ToLower(nameSeparators.Replace(name)) }

// isOneSlip wants the first letter kept in a short name, since Hash is no slip for Bash.
func isOneSlip(typed, name string) bool {
	const short = 5
	if len(name) < 3 || len(typed) < 3 {
		return false
	}
	if search.IsSwap(typed, name) {
		return true
	}
	if typed[0] != name[0] && len(name) <= short {
		return false
	}
	return search.Distance(typed, name, 1) == 1
}

// spanIn finds a whole word of a scalar where it is written in SKILL.md. If it is not there exactly once, that is all of the value.
func spanIn(p *lint.Pass, v *frontmatter.Value, word string) (span source.Span, exact bool) {
	within := v.Span
	if search.HasAnyPrefix(within.In(p.File.Text), "|", ">") { // the span of a block scalar is its header
		within.End = p.Main.Body.Start
		for _, field := range p.Fields.Entries() {
			if field.KeySpan.Start > within.Start {
				within.End = min(within.End, field.KeySpan.Start)
			}
		}
	}
	text, found := within.In(p.File.Text), 0
	for at := range search.Words(text, word) {
		span, found = source.Range(within.Start+at, len(word)), found+1
	}
	if found != 1 || v.Alias {
		return v.Span, false
	}
	return span, true
}

// respellValue is the unsafe fix that changes one word in a value of the field with this key.
func respellValue(p *lint.Pass, key string, v *frontmatter.Value, typed, meant string) lint.Fix {
	span, exact := spanIn(p, v, typed)
	if !exact {
		return lint.Fix{}
	}
	return setField(p, key, span, meant, "write `"+meant+"`")
}
