package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/lint"
)

// ruleTraits gives a rule's default level, and whether it has a fix and counts under --strict.
func ruleTraits(rule *lint.Rule) string {
	traits := []string{rule.Severity.String()}
	if rule.Spec && rule.Severity != lint.Error {
		traits = append(traits, "error under --strict")
	}
	if rule.Fixable {
		traits = append(traits, "fixable")
	}
	return strings.Join(traits, ", ")
}

// ruleDoc explains a rule in Markdown, which reads well enough in a terminal too.
func ruleDoc(t Terminal, rule *lint.Rule) string {
	paragraph := func(text string) string { return t.Wrap("", text, "") + "\n" }
	return rule.ID + "\n\n" + paragraph(rule.Summary+" ("+ruleTraits(rule)+")") + paragraph(rule.Why) +
		paragraph("Source: "+rule.Source+".") + "Bad:\n\n" + indented(rule.Bad) + "\nGood:\n\n" + indented(rule.Good)
}

const exampleSetting = "An example is the text of `skills/invoices/SKILL.md`, or a repository with `-- path --` before each file."

const notation = "In examples, «3×text» is three copies of the text, «U+FEFF» and «0xE9» are that character and byte, " +
	"and «9#» in a path makes nine files that are numbered at «#»."

// Rule explains one rule.
func Rule(w io.Writer, t Terminal, rule *lint.Rule) error {
	text := ruleDoc(t, rule) + "\n" + t.Wrap("", exampleSetting, "")
	if strings.Contains(text, "«") {
		text += t.Wrap("", notation, "")
	}
	_, err := io.WriteString(w, text)
	return err
}

// Rules lists the rules, a line each.
func Rules(w io.Writer, t Terminal, groups []lint.Group) error {
	width := 0
	for _, group := range groups {
		width = widest(lint.IDs(group.Rules), width, 40)
	}
	return buffered(w, func(w *bufio.Writer) {
		for _, group := range groups {
			fmt.Fprintln(w, t.paint(group.Title, color.Bold))
			for _, rule := range group.Rules {
				fix := ""
				if rule.Fixable {
					fix = "fix"
				}
				lead := fmt.Sprintf("  %-*s %-7s %-3s ", width, rule.ID, rule.Severity, fix)
				fmt.Fprint(w, t.Wrap(lead, rule.Summary, blanks(len(lead))))
			}
			fmt.Fprintln(w)
		}
		fmt.Fprintln(w, "`skilllint rules ID` explains one.")
	})
}

type jsonRule struct {
	ID       string `json:"id"`
	Group    string `json:"group"`
	Severity string `json:"severity"`
	Fixable  bool   `json:"fixable"`
	Spec     bool   `json:"spec"`
	Security bool   `json:"security"`
	Summary  string `json:"summary"`
	Why      string `json:"why"`
	Source   string `json:"source"`
	Bad      string `json:"bad"`
	Good     string `json:"good"`
}

// RulesJSON writes the rules for programs.
func RulesJSON(w io.Writer, groups []lint.Group) error {
	var rules []jsonRule
	for _, group := range groups {
		for _, r := range group.Rules {
			rules = append(rules, jsonRule{
				ID: r.ID, Group: group.Title, Severity: r.Severity.String(), Fixable: r.Fixable, Spec: r.Spec, Security: r.Security,
				Summary: r.Summary, Why: r.Why, Source: r.Source, Bad: r.Bad, Good: r.Good,
			})
		}
	}
	return buffered(w, document(arrayMember("rules", rules, asIs)))
}

// RuleReference writes docs/rules.md.
func RuleReference(w io.Writer, groups []lint.Group) error {
	return buffered(w, func(w *bufio.Writer) {
		fmt.Fprint(w, "# Rules\n\n<!-- Made by `go run . rules --format markdown`. Edit the rules, not this page. -->\n\n",
			"Each level is a default. A finding that makes a [target client](clients.md#targets) skip the skill ",
			"or lose its text is an error, and a rule's explanation says when it reports at another level.\n\n",
			exampleSetting, " ", notation, "\n\n",
			"| Rule | Level | Finds |\n|---|---|---|\n")
		for _, group := range groups {
			for _, rule := range group.Rules {
				fmt.Fprintf(w, "| [%s](#%[1]s) | %s | %s |\n", rule.ID, ruleTraits(rule), rule.Summary)
			}
		}
		for _, group := range groups {
			fmt.Fprintf(w, "\n## %s\n", group.Title)
			for _, rule := range group.Rules {
				fmt.Fprint(w, "\n### ", ruleDoc(Terminal{}, rule))
			}
		}
	})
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
