package rules

import (
	"path/filepath"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
)

var catalogBudget = &lint.Rule{
	ID: "catalog-budget", Severity: lint.Note, Source: fromClients,
	Summary: "The descriptions of skills that are installed together exceed a target's catalog budget.",
	Why: "Past the budget, clients drop or shorten descriptions without telling the user. " +
		"A client's own skills take their share first. `skilllint tokens` shows which skills lose theirs.",
	Bad: "-- skills/invoices«9#»/SKILL.md --\n---\nname: invoices«#»\n" +
		"description: «#» «25×Use when the user shares an invoice. »\n" + closing,
	Good: inSkill,
	RunAll: func(s *lint.Survey) {
		for _, scope := range s.Scopes {
			if !s.KeepsNotesIn(scope) {
				continue
			}
			if over := exceededBudgets(scope); over != nil {
				s.Report(scope.Linted[0], scope.Linted[0].DescriptionSpan,
					"the %s in %s are over the catalog budget, so some descriptions do not reach the model whole: they take %s",
					phrase.Plural(len(scope.Members), "skill"), phrase.Quote(filepath.Base(scope.Dir)+"/"), phrase.List(over, "and"))
			}
		}
	},
}

func exceededBudgets(scope *lint.Scope) (over []string) {
	for _, use := range scope.Budgets() {
		if use.IsExceeded() {
			over = append(over, use.Amount()+" in "+use.Label())
		}
	}
	return over
}
