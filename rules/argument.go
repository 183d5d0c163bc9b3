package rules

import (
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/source"
)

// A client that spares awk does so for this one form.
var sparedAwk = search.Pattern(`awk (?:-F ?\S+ )?'\{[^']*$`)

var argumentSubstitution = &lint.Rule{
	ID: "argument-substitution", Severity: lint.Warning, Source: fromClients,
	Summary: "A literal `$1` gets replaced by an argument.",
	Why: "Claude Code and Copilot put the user's words in place of `$0` to `$9`, even in code fences. `\\$1` stays as it is. " +
		"In a skill that does not ask for arguments this is a note.",
	Bad:  opening + described + "argument-hint: \"[file]\"\n" + closing + "\n```sh\nawk -F, '$1 > 100' out.csv\n```\n",
	Good: opening + described + "argument-hint: \"[file]\"\n" + closing + "\nConvert $0 and report the total.\n",
	Run: func(p *lint.Pass) {
		literals := literalDollars(p)
		if literals == nil {
			return
		}
		slot := literals[0].In(p.File.Text)
		f := p.Report(literals[0], "`%s` is replaced by an argument when the skill is invoked with some%s; write `\\%s` to keep it",
			slot, phrase.AndMore(len(literals)-1, "like it"), slot)
		if !asksForArguments(p) || !p.Targets.Any(func(c *client.Client) bool { return c.ReplacesArguments }) {
			f.At(lint.Note)
		}
	},
}

func literalDollars(p *lint.Pass) (literals []source.Span) {
	d, slots := p.Main, 0
	for at := range prose.ArgumentSlots(d) {
		if at == d.Body.Start || d.Text[at-1] == '\\' {
			continue
		}
		if slots++; slots > lint.MaxFindings {
			break
		}
		if prose.IsLiteralDollar(d, at) && !isSparedInAwk(p, at) {
			literals = append(literals, source.Range(at, 2))
		}
	}
	return literals
}

func asksForArguments(p *lint.Pass) bool {
	if p.Fields.Get("argument-hint") != nil || p.Fields.Get("arguments") != nil {
		return true
	}
	return strings.Contains(p.File.Text, "$ARGUMENTS") && !prose.TeachesAuthoring(p.Skill)
}

func isSparedInAwk(p *lint.Pass, at int) bool {
	replacesInAwk := func(c *client.Client) bool { return c.ReplacesArguments && !c.SparesAwk }
	return !p.Targets.Any(replacesInAwk) && sparedAwk().MatchString(p.Main.Text[p.Main.LineAround(at).Start:at])
}
