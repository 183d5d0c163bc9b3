package rules

import (
	"path/filepath"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
)

var catalogBudget = &lint.Rule{
	ID: "catalog-budget", Severity: lint.Note, Source: fromClients,
	Summary: "The descriptions of skills that are installed together exceed a target's catalog budget.",
	Why:     "Past the budget, clients drop or shorten descriptions without telling the user. `skilllint tokens` shows which skills lose theirs.",
	Bad:     "-- skills/invoices«9#»/SKILL.md --\n---\nname: invoices«#»\ndescription: «#» «25×Use when the user shares an invoice. »\n" + closing, Good: inSkill,
	RunAll: func(s *lint.Survey) {
		for _, scope := range s.Scopes {
			var over []string
			for _, use := range scope.Budgets() {
				if use.Used > use.Limit {
					over = append(over, use.Label()+" ("+phrase.Thousands(use.Used)+" of "+phrase.Thousands(use.Limit)+" "+use.Unit+")")
				}
			}
			if over != nil {
				s.Report(scope.Linted[0], scope.Linted[0].DescriptionSpan, "together, the %s in %s are over the catalog budget of %s, so some descriptions do not reach the model whole",
					phrase.Plural(len(scope.Members), "skill"), phrase.Quote(filepath.Base(scope.Dir)+"/"), phrase.List(over, "and"))
			}
		}
	},
}
