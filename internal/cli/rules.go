package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/report"
	"github.com/skilllint/skilllint/rules"
)

func (p *program) rulesCommand() *cli.Command {
	return &cli.Command{
		Name: "rules", Usage: "list the rules, or explain one", ArgsUsage: "[ID]",
		Flags: []cli.Flag{formatFlag("", "text", "markdown")},
		Action: func(c *cli.Context) error {
			var text string
			all := rules.All()
			switch i := slices.Index(lint.IDs(all), c.Args().First()); {
			case c.NArg() > 1:
				return errors.New("rules takes at most one ID")
			case i >= 0:
				text = strings.TrimPrefix(report.RuleDoc(all[i]), "### ")
				if strings.Contains(text, "«") {
					text += "\n" + notation + "\n"
				}
			case c.NArg() == 1:
				return unknownRule(c.Args().First(), lint.IDs(all))
			case c.String("format") == "markdown":
				text = ruleReference()
			default:
				text = ruleList()
			}
			_, err := io.WriteString(p.Out, text)
			return err
		},
	}
}

func ruleList() string {
	var out strings.Builder
	for _, group := range rules.Groups() {
		fmt.Fprintf(&out, "%s\n", group.Title)
		for _, rule := range group.Rules {
			fmt.Fprintf(&out, "  %-23s %-7s %-3s %s\n", rule.ID, rule.Severity, map[bool]string{true: "fix"}[rule.Fixable], rule.Summary)
		}
		out.WriteString("\n")
	}
	return out.String() + "`skilllint rules ID` explains one.\n"
}

const notation = "In examples, «3×text» is three copies of the text, «U+FEFF» and «0xE9» are that character and byte, and «9#» in a path makes nine files that are numbered at «#»."

// ruleReference is docs/rules.md.
func ruleReference() string {
	var index, details strings.Builder
	for _, group := range rules.Groups() {
		fmt.Fprintf(&details, "\n## %s\n", group.Title)
		for _, rule := range group.Rules {
			fmt.Fprintf(&index, "| [%s](#%s) | %s | %s |\n", rule.ID, rule.ID, report.RuleTraits(rule), rule.Summary)
			details.WriteString("\n" + report.RuleDoc(rule))
		}
	}
	return "# Rules\n\n<!-- Made by `go run . rules --format markdown`. Edit the rules, not this page. -->\n\n" +
		"Each level is a default. A finding that makes a [target client](clients.md#targets) skip the skill or lose its text is an error, " +
		"and a rule's explanation says when it reports at another level.\n\n" +
		"An example is the text of `skills/invoices/SKILL.md`, or a repository with `-- path --` before each file. " + notation + "\n\n" +
		"| Rule | Level | Finds |\n|---|---|---|\n" + index.String() + details.String()
}
