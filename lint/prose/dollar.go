package prose

import (
	"iter"
	"slices"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/skill"
)

// ArgumentSlots yields the offset of each $0 to $9 in a body, escaped ones included. An amount such as $1.50 or $5k is none.
func ArgumentSlots(d *skill.Document) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := range search.Occurrences(d.Text, "$") {
			if at >= d.Body.Start && startsSlot(d.Text[at+1:]) && !yield(at) {
				return
			}
		}
	}
}

func startsSlot(afterDollar string) bool {
	rest := afterDollar[:min(len(afterDollar), 3)] + "   "
	hasSeparator := rest[1] == '.' || rest[1] == ','
	isAmount := hasSeparator && chars.IsDigit(rest[2])
	return chars.IsDigit(rest[0]) && !chars.IsWordByte(rest[1]) && !isAmount
}

var price = search.Pattern(`(?i)\b(?:costs?|pay|price|spend|budget|under|over|about|per|free|fee)\b.{0,20}\$\d|` +
	`\$\d(?:\.\d\d|[-–]\$?\d|/[a-z]+\b|\+| (?:per|each|a month|million|billion|credit))`)

// scriptReach is how far back in a code block a sign that it has arguments of its own is looked for.
const scriptReach = 1000

// IsLiteralDollar reports whether the slot at an offset is plainly money or part of a program, and not meant for the user's words.
func IsLiteralDollar(d *skill.Document, at int) bool {
	line := d.LineAround(at)
	if search.ContainsAny(d.Text[line.Start:at], "awk ", "sed ", "perl ", "local ", ".replace(", "WHERE ", "VALUES") {
		return true
	}
	if price().MatchString(line.In(d.Text)) {
		return true
	}
	block := d.Outline().BlockAt(at)
	if block == nil || slices.Contains([]string{"markdown", "md", "text", "yaml", "json"}, block.Language) {
		return false
	}
	isOtherLanguage := block.Language != "" && !IsShellLanguage(block.Language)
	hasOwnArguments := search.ContainsAny(d.Text[max(block.Start, at-scriptReach):at], "awk ", "() {", "#!/")
	return isOtherLanguage || hasOwnArguments
}
