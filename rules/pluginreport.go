package rules

import (
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// cause is one mistake in one place, with the problem that each installer has with it.
type cause struct {
	// counting holds the problems of the clients that the plugin is meant for, and others the rest.
	counting, others []*plugin.Problem
}

// causes gathers the problems of every plugin and marketplace that was found.
func causes(s *lint.Survey) (all []*cause) {
	type place struct {
		path    string
		span    source.Span
		message string
	}
	byPlace := map[place]*cause{}
	for _, install := range s.Installs() {
		isNamed := s.NamedClients(tree.Join(install.Dir, "plugin.json")).Has(install.Installer.Client)
		for _, problem := range install.Problems {
			at := place{problem.File.Path, problem.Span, problem.Message}
			if byPlace[at] == nil {
				byPlace[at] = &cause{}
				all = append(all, byPlace[at])
			}
			if c := byPlace[at]; problem.IsMeant || isNamed {
				c.counting = append(c.counting, problem.Problem)
			} else {
				c.others = append(c.others, problem.Problem)
			}
		}
	}
	return all
}

func severityOf(problem *plugin.Problem) lint.Severity {
	switch {
	case problem.Effect <= plugin.Ignores, problem.Doubt == plugin.LikelyMeant:
		return lint.Note
	case problem.Effect == plugin.LosesPart, problem.Doubt == plugin.MaybeMeant:
		return lint.Warning
	}
	// A path that leads nowhere is wrong in any client. For the rest, documentation does not say what is fatal.
	isPlain := problem.Kind == plugin.MissingPath || problem.Kind == plugin.Unreadable
	if !problem.Installer.IsMeasured && !isPlain {
		return lint.Warning
	}
	return lint.Error
}

// reportsProblems returns the check of a rule on one kind of problem, in the clients that count.
func reportsProblems(kind plugin.Kind) func(*lint.Survey) {
	return func(s *lint.Survey) {
		for _, c := range causes(s) {
			if len(c.counting) == 0 || c.counting[0].Kind != kind {
				continue
			}
			worst := slices.MaxFunc(c.counting, func(a, b *plugin.Problem) int { return int(severityOf(a)) - int(severityOf(b)) })
			f := reportProblem(s, worst, slices.Concat(c.counting, c.others)).At(severityOf(worst))
			if worst.Fix != nil {
				f.WithFix(fixOf(worst, c.counting))
			}
		}
	}
}

func reportOtherClients(s *lint.Survey) {
	for _, c := range causes(s) {
		// What another client merely ignores is no news.
		others := slices.DeleteFunc(c.others, func(problem *plugin.Problem) bool { return problem.Effect < plugin.LosesSkills })
		if len(c.counting) == 0 && len(others) > 0 {
			reportProblem(s, others[0], others)
		}
	}
}

func reportProblem(s *lint.Survey, problem *plugin.Problem, all []*plugin.Problem) *lint.Finding {
	f := s.ReportIn(problem.File, problem.Span, "%s", problem.Message)
	f.Consequence = plugin.Consequence(all)
	return f
}

func fixOf(problem *plugin.Problem, all []*plugin.Problem) lint.Fix {
	fix := lint.Fix{Title: problem.Fix.Title, Changes: lint.Edit(problem.File, problem.Fix.Edits...)}
	fix.Safe = !slices.ContainsFunc(all, func(other *plugin.Problem) bool { return other.Fix == nil || !other.Fix.Safe })
	if problem.Fix.Rename != "" {
		fix.Changes = lint.Rename(problem.File.Path, problem.Fix.Rename)
	}
	fix.Replaces = replacedBy(problem.File, problem.Fix.Edits)
	return fix
}
