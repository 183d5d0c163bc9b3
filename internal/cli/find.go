package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// repositoryOf returns the root of the repository that an argument is in, or "".
func (s *session) repositoryOf(argument string) string {
	return s.Finder.Repository(s.follow(argument).Path)
}

// root is the repository that paths in reports and patches start from, or "". It is that of the working folder,
// which also holds its submodules, unless nothing in it is named.
func (s *session) root() string {
	here := s.Finder.Repository(s.Finder.WorkDir)
	isHere := func(argument string) bool { return tree.Within(here, s.Finder.Absolute(argument)) }
	if slices.ContainsFunc(s.paths, isHere) {
		return here
	}
	outermost := s.repositoryOf(s.paths[0])
	for _, argument := range s.paths {
		if other := s.repositoryOf(argument); tree.Within(other, outermost) {
			outermost = other
		}
	}
	return outermost
}

// find returns the skills that the arguments, the configuration and git say to work on.
func (s *session) find() (*discover.Found, error) {
	found, err := s.findAll()
	if err != nil {
		return nil, err
	}
	before := len(found.Skills)
	found.Skills = slices.DeleteFunc(found.Skills, func(at discover.Location) bool { return s.settings(at.Path()).Excluded })
	if err := cmp.Or(s.configs.Err(), s.readChanges()); err != nil {
		return nil, err
	}
	if before > 0 && len(found.Skills) == 0 && s.changes == nil {
		return nil, fmt.Errorf("%w; `exclude` in the configuration hides %s", discover.ErrNoSkill, phrase.Plural(before, "skill"))
	}
	return found, nil
}

func (s *session) findAll() (*discover.Found, error) {
	if s.flags.Bool("pre-commit") {
		return s.findForCommit()
	}
	if err := s.mountArchives(); err != nil {
		return nil, err
	}
	found, err := s.Finder.Find(s.paths...)
	if err != nil {
		return nil, err
	}
	s.includeNamed(found)
	for _, path := range found.PassedOver {
		s.say("%s is not in a skill, so it is passed over", path)
	}
	return found, nil
}

// includeNamed lifts the exclusion of what was named outright.
func (s *session) includeNamed(found *discover.Found) {
	s.named = map[string]bool{}
	for path := range found.Named {
		inside := tree.Join(path, discover.FileName)
		if !s.configs.For(inside).Settings(inside).Excluded {
			continue
		}
		if skill, ok := s.Finder.Enclosing(inside); ok {
			path = skill.Dir
		}
		s.named[path] = true
	}
}

// eachSkill returns what view makes of each skill that the arguments name. It works on every core.
func eachSkill[T any](s *session, view func(at discover.Location, alone bool) T) ([]T, error) {
	progress := s.startProgress()
	defer progress.stop()
	found, err := s.find()
	if err != nil {
		return nil, err
	}
	for _, link := range found.Links {
		if _, err := link.Project.Follow(link.Path()); err != nil && !discover.IsSkillFile(link.Name) {
			s.say("%s is left out: %v", s.Relative(link.Path()), err)
		}
	}
	for _, folder := range found.Unreadable {
		s.say("%s is left out: it cannot be read", s.Relative(folder.Path()))
	}
	// A view has no findings that a change elsewhere could bring about.
	if s.changes != nil {
		found.Skills = slices.DeleteFunc(found.Skills, func(at discover.Location) bool {
			return !s.changes.Within(at.Dir) && !s.changes.Touch(s.Files().Follow(at.Path()).Path, tree.Content)
		})
	}
	progress.expect(len(found.Skills))
	s.Progress = nil // a view that lints would count each skill twice
	return lint.Parallel(found.Skills, func(at discover.Location) T {
		defer progress.advance()
		return view(at, len(found.Skills) == 1)
	}), nil
}

// follow returns where a path from the command line leads.
func (s *session) follow(argument string) tree.Target {
	return s.Files().Follow(s.Finder.Absolute(argument))
}

// summary describes a skill without running any rule.
func (s *session) summary(at discover.Location) *lint.Summary { return s.Summarize(s.Load(at)) }
