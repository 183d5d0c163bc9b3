package lint

import (
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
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

// IsExceeded reports whether some description does not reach the model whole.
func (u BudgetUse) IsExceeded() bool { return len(u.Losers) > 0 }

// Amount says what the skills take of the room that there is, and why that is less than the limit.
func (u BudgetUse) Amount() string {
	amount := phrase.Thousands(u.Used) + " of " + phrase.Thousands(u.Room()) + " " + u.Unit
	if u.Reserved == 0 {
		return amount
	}
	return amount + " (" + phrase.Thousands(u.Limit) + " less " + phrase.Thousands(u.Reserved) + " for built-in skills)"
}

func measure(c *client.Client, budget client.Budget, verdicts []client.Verdict) BudgetUse {
	used, losers := budget.Measure(verdicts)
	return BudgetUse{c, budget, used, losers}
}

// Budgets measures the scope against each budget of its targets.
func (s *Scope) Budgets() (uses []BudgetUse) {
	for _, c := range s.Linted[0].Targets {
		if c.Budgets == nil {
			continue
		}
		verdicts := s.catalog(c)
		for _, budget := range c.Budgets {
			uses = append(uses, measure(c, budget, verdicts))
		}
	}
	return uses
}

// catalog returns a client's verdicts on the members, less those that lose to another of the same name.
func (s *Scope) catalog(c *client.Client) []client.Verdict {
	verdicts, taken := make([]client.Verdict, 0, len(s.Members)), make(map[string]bool, len(s.Members))
	for _, member := range s.Members {
		if v := member.Verdicts.Of(c); c.KeepsDuplicates || !taken[v.Name] {
			verdicts, taken[v.Name] = append(verdicts, v), true
		}
	}
	return verdicts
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
