package lint

import (
	"slices"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
)

// Scope is skills that an agent gets together.
type Scope struct {
	Dir string
	// Members holds them all, sorted by path, and Linted those that are being reported on.
	Members, Linted []*Summary
}

// BudgetUse is how a scope's catalog fits one budget of one client.
type BudgetUse struct {
	Client *client.Client
	client.Budget
	Used int
	// Losers names the skills whose description does not reach the model whole.
	Losers []string
}

// Label names the client, and the case in which the budget applies.
func (u BudgetUse) Label() string {
	if u.Case == "" {
		return u.Client.Name
	}
	return u.Client.Name + " with " + u.Case
}

// Budgets measures the scope against each budget of its targets.
func (s *Scope) Budgets() (uses []BudgetUse) {
	for _, c := range s.Linted[0].Targets {
		for _, budget := range c.Budgets {
			verdicts := make([]client.Verdict, len(s.Members))
			for i, member := range s.Members {
				verdicts[i] = member.Verdicts.Of(c)
			}
			used, losers := budget.Measure(verdicts)
			uses = append(uses, BudgetUse{c, budget, used, losers})
		}
	}
	return uses
}

// Scopes groups the linted skills, and reads the siblings that were not asked for.
func (l *Linter) Scopes(linted []*Summary) []*Scope {
	var scopes []*Scope
	var siblings []discover.Location
	byDir, isLinted := map[string]*Scope{}, map[string]bool{}
	for _, s := range linted {
		if byDir[s.Place.Scope] == nil {
			byDir[s.Place.Scope] = &Scope{Dir: s.Place.Scope}
			scopes = append(scopes, byDir[s.Place.Scope])
		}
		byDir[s.Place.Scope].Linted = append(byDir[s.Place.Scope].Linted, s)
		isLinted[s.Dir] = true
	}
	for _, scope := range scopes {
		scope.Members = slices.Clone(scope.Linted)
		if first := scope.Linted[0]; first.Dir != scope.Dir {
			siblings = append(siblings, slices.DeleteFunc(l.Finder.Members(first.Project.Through(l.Finder.FS), scope.Dir),
				func(at discover.Location) bool { return isLinted[at.Dir] })...)
		}
	}
	for _, sibling := range Parallel(siblings, l.sibling) {
		if scope := byDir[sibling.Place.Scope]; scope != nil && !sibling.settings.Excluded && !isLinted[sibling.Dir] {
			scope.Members, isLinted[sibling.Dir] = append(scope.Members, sibling), true
		}
	}
	for _, scope := range scopes {
		slices.SortFunc(scope.Members, compareSummaries)
	}
	return scopes
}
