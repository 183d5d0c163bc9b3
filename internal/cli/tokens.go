package cli

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tokens"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
)

func (p *program) tokensCommand() *cli.Command {
	return &cli.Command{
		Name: "tokens", Usage: "show what skills cost in context", ArgsUsage: "[PATH|NAME...]",
		Description: "A NAME is that of an installed skill. For one skill, this shows the cost of each heading and bundled text file. " +
			"For several, it gives a table, and the sections that they repeat word for word. Counts are for o200k_base.",
		Flags:  append(findingFlags("", targetUsage), changedFlag(""), formatFlag("", "text", "json", "markdown")),
		Action: p.withSession((*session).tokens),
	}
}

func (s *session) tokens() error {
	if err := s.resolveNames(); err != nil {
		return err
	}
	costs, err := s.costs()
	if err != nil {
		return err
	}
	switch s.flags.String("format") {
	case "json":
		return costs.JSON(s.Out)
	case "markdown":
		return costs.Markdown(s.Out)
	}
	return costs.Text(s.Out, terminalOf(s.Out))
}

func (s *session) costs() (*report.Costs, error) {
	type measured struct {
		summary  *lint.Summary
		cost     *report.Cost
		passages []passage
	}
	skills, err := eachSkill(s, func(at discover.Location, alone bool) measured {
		sk := s.Load(at)
		m := measured{summary: s.Summarize(sk), cost: s.cost(sk, alone)}
		if m.cost.Counted && !alone && s.changes == nil {
			m.passages = passagesOf(sk, m.cost)
		}
		return m
	})
	if err != nil {
		return nil, err
	}
	costs := &report.Costs{Since: s.flags.String("changed-since")}
	var summaries []*lint.Summary
	var passages []passage
	for _, m := range skills {
		costs.Skills, summaries = append(costs.Skills, m.cost), append(summaries, m.summary)
		passages = append(passages, m.passages...)
	}
	costs.Repeats = repeatsAmong(passages)
	costs.Skills = append(costs.Skills, s.deletedCosts()...)
	costs.Catalogs = s.catalogCosts(summaries)
	return costs, nil
}

func (s *session) catalogCosts(skills []*lint.Summary) (costs []report.CatalogCost) {
	for _, scope := range s.Scopes(skills) {
		for _, use := range scope.Budgets() {
			costs = append(costs, report.CatalogCost{
				Scope: s.Relative(scope.Dir), Client: use.Label(), Unit: use.Unit, Used: use.Used, Available: use.Room(),
				Amount: use.Amount(), Effect: use.Effect, Losers: append([]string{}, use.Losers...),
			})
		}
	}
	return costs
}

func (s *session) emptyCost(at discover.Location) *report.Cost {
	budget := s.settings(at.Path()).MaxTokens
	return &report.Cost{Path: s.Relative(at.Path()), Folder: at.Folder(), Budget: budget, Files: []report.Part{}}
}

func (s *session) cost(sk *skill.Skill, withSections bool) *report.Cost {
	cost, counts := s.emptyCost(sk.Location), lint.CountTokens(sk)
	if counts == nil {
		return cost
	}
	cost.Counted, cost.Catalog, cost.Body = true, counts.Catalog, counts.Body
	s.countResources(cost, sk)
	slices.SortStableFunc(cost.Files, func(a, b report.Part) int { return b.Tokens - a.Tokens })
	if withSections {
		cost.Sections = sectionCosts(sk)
	}
	s.addChange(cost, sk.Location)
	return cost
}

// countResources counts each bundled text file, and names those that it cannot.
func (s *session) countResources(cost *report.Cost, sk *skill.Skill) {
	for _, name := range sk.Bundle().Names {
		d := sk.Open(name)
		if d == nil {
			continue
		}
		if count, err := tokens.Count(d.Content()); err == nil {
			cost.Files, cost.Resources = append(cost.Files, report.Part{Name: name, Tokens: count}), cost.Resources+count
		} else {
			cost.Uncounted = append(cost.Uncounted, name)
		}
	}
	for _, file := range sk.Unread() {
		cost.Uncounted = append(cost.Uncounted, file.Name)
	}
	for _, name := range sk.Bundle().Links {
		target, err := sk.Project.Follow(filepath.Join(sk.Dir, name))
		if errors.Is(err, tree.ErrOutside) || target.Kind == tree.Dir {
			cost.Uncounted = append(cost.Uncounted, name)
		}
	}
	cost.Uncounted = append(cost.Uncounted, sk.Bundle().Unlisted...)
	if sk.Bundle().Truncated {
		cost.Uncounted = append(cost.Uncounted, "(the files past the first "+phrase.Thousands(skill.MaxFiles)+")")
	}
}

func (s *session) addChange(cost *report.Cost, at discover.Location) {
	if s.changes == nil {
		return
	}
	cost.Change = &report.CostChange{Catalog: cost.Catalog, Body: cost.Body}
	if text, existed := s.earlierText(s.Files().Follow(at.Path()).Path); existed {
		earlier := skill.Load(at.Through(s.Files().With(tree.Overlay{at.Path(): tree.Text(text)})))
		before := cmp.Or(lint.CountTokens(earlier), &lint.Tokens{})
		cost.Change.Catalog -= before.Catalog
		cost.Change.Body -= before.Body
	}
}

// deletedCosts shows what was saved by removing skills from under the named paths.
func (s *session) deletedCosts() []*report.Cost {
	if s.changes == nil {
		return nil
	}
	var deleted []string
	for path := range s.changes.All() {
		isNamed := func(argument string) bool { return tree.Within(s.Finder.Absolute(argument), path) }
		isDeletedSkill := filepath.Base(path) == discover.FileName && s.Files().Follow(path).Kind == tree.Missing
		if isDeletedSkill && slices.ContainsFunc(s.paths, isNamed) && !s.settings(path).Excluded {
			deleted = append(deleted, path)
		}
	}
	slices.Sort(deleted)
	return lint.Parallel(deleted, func(path string) *report.Cost {
		cost := s.emptyCost(s.Finder.At(path))
		cost.Counted = true
		s.addChange(cost, s.Finder.At(path))
		return cost
	})
}
