package report

import (
	"fmt"
	"strings"

	"github.com/skilllint/skilllint/lint"
)

// RuleTraits gives a rule's default level, and whether it has a fix and counts under --strict.
func RuleTraits(rule *lint.Rule) string {
	traits := []string{rule.Severity.String()}
	if rule.Spec && rule.Severity != lint.Error {
		traits = append(traits, "error under --strict")
	}
	if rule.Fixable {
		traits = append(traits, "fixable")
	}
	return strings.Join(traits, ", ")
}

// RuleDoc explains a rule in Markdown, which reads well enough in a terminal too.
func RuleDoc(rule *lint.Rule) string {
	return fmt.Sprintf("### %s\n\n%s (%s)\n\n%s\n\nSource: %s.\n\nBad:\n\n%s\nGood:\n\n%s",
		rule.ID, rule.Summary, RuleTraits(rule), rule.Why, rule.Source, indented(rule.Bad), indented(rule.Good))
}

func indented(example string) string {
	var out strings.Builder
	inRepeat := false
	for line := range strings.Lines(example) {
		if line != "\n" && !inRepeat {
			out.WriteString("    ")
		}
		// A line end that is part of what repeats is spelled out, to keep the notation on one line.
		if inRepeat = strings.Count(line, "«") > strings.Count(line, "»"); inRepeat {
			line = strings.TrimSuffix(line, "\n") + `\n`
		}
		out.WriteString(line)
	}
	return out.String()
}
