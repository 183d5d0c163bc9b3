package fixer

import (
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
)

// state is the files at one step, with what is wrong in them.
type state struct {
	linter *lint.Linter
	found  *discover.Found
	result *lint.Result
	// findings and skills are by owner.
	findings map[string][]*lint.Finding
	skills   map[string]*lint.Summary
}

func byOwner(findings []*lint.Finding) map[string][]*lint.Finding {
	owned := map[string][]*lint.Finding{}
	for _, f := range findings {
		owned[f.Owner()] = append(owned[f.Owner()], f)
	}
	return owned
}

func newState(linter *lint.Linter, found *discover.Found) *state {
	s := &state{linter: linter, found: found, result: linter.Run(found), skills: map[string]*lint.Summary{}}
	s.findings = byOwner(s.result.Findings)
	for _, summary := range s.result.Skills {
		s.skills[summary.Dir] = summary
	}
	return s
}

// next lints with a linter that was made from this state's.
func (s *state) next(linter *lint.Linter) *state {
	if linter.Finder == s.linter.Finder {
		return newState(linter, s.found)
	}
	return newState(linter, linter.Finder.Again(s.found))
}

// unlinted returns the skills among some that are no part of this state.
func (s *state) unlinted(found *discover.Found) []discover.Location {
	return slices.DeleteFunc(slices.Clone(found.Skills), func(at discover.Location) bool { return s.skills[at.Dir] != nil })
}

// load reads the skill in a folder.
func (s *state) load(dir string) *skill.Skill { return s.linter.Load(s.skills[dir].Location) }
