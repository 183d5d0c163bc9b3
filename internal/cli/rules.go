package cli

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/report"
	"github.com/skilllint/skilllint/rules"
)

func (p *program) rulesCommand() *cli.Command {
	return &cli.Command{
		Name: "rules", Usage: "list the rules, or explain one", ArgsUsage: "[ID]",
		Flags:  []cli.Flag{formatFlag("", "text", "markdown", "json")},
		Action: p.rules,
	}
}

func (p *program) rules(c *cli.Context) error {
	groups, format := rules.Groups(), c.String("format")
	if c.NArg() > 1 {
		return errors.New("rules takes at most one ID")
	}
	if c.NArg() == 1 {
		group, ok := groupOfOne(groups, c.Args().First())
		if !ok {
			return unknownRule(c.Args().First(), lint.IDs(rules.All()))
		}
		if format != "json" {
			return report.Rule(p.Out, terminalOf(p.Out), group.Rules[0])
		}
		groups = []lint.Group{group}
	}
	switch format {
	case "json":
		return report.RulesJSON(p.Out, groups)
	case "markdown":
		return report.RuleReference(p.Out, groups)
	}
	return report.Rules(p.Out, terminalOf(p.Out), groups)
}

// groupOfOne returns the group of the rule with an id, without its other rules.
func groupOfOne(groups []lint.Group, id string) (lint.Group, bool) {
	for _, group := range groups {
		if i := slices.Index(lint.IDs(group.Rules), id); i >= 0 {
			return lint.Group{Title: group.Title, Rules: group.Rules[i : i+1]}, true
		}
	}
	return lint.Group{}, false
}
