package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/skilllint/skilllint/internal/gitdiff"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// paths returns the arguments, or "." if there are none.
func (s *session) paths() []string {
	if s.flags.NArg() == 0 {
		return []string{"."}
	}
	return s.flags.Args().Slice()
}

// root is the repository of the first path, or "".
func (s *session) root() string {
	path, _ := discover.Absolute(s.paths()[0])
	return s.Finder.Repository(tree.Follow(path).Path)
}

// find returns the skills that the arguments, the configuration and git say to work on.
func (s *session) find() (found *discover.Found, err error) {
	if s.flags.Bool("pre-commit") {
		found, err = s.findForCommit()
	} else if found, err = s.Finder.Find(s.paths()...); err == nil {
		s.includeNamed(found)
	}
	if err != nil {
		return nil, err
	}
	if ref := s.flags.String("changed-since"); ref != "" {
		if s.changes, err = gitdiff.Since(s.root(), ref); err != nil {
			return nil, err
		}
		found.Skills = s.changes.Touched(s.Finder, found.Skills)
	}
	before := len(found.Skills)
	found.Skills = slices.DeleteFunc(found.Skills, func(at discover.Location) bool { return s.settings(at.Path()).Excluded })
	if before > 0 && len(found.Skills) == 0 && s.changes == nil && !s.flags.Bool("pre-commit") {
		return nil, fmt.Errorf("%w; `exclude` in the configuration hides %s", discover.ErrNoSkill, phrase.Plural(before, "skill"))
	}
	return found, s.configs.Err()
}

// includeNamed lifts the exclusion of what was named outright.
func (s *session) includeNamed(found *discover.Found) {
	s.named = nil
	for path := range found.Named {
		inside := tree.Join(path, discover.FileName)
		if s.configs.Settings(inside).Excluded {
			if skill, ok := s.Finder.Enclosing(inside); ok {
				path = skill.Dir
			}
			s.named = append(s.named, path)
		}
	}
	for _, path := range found.PassedOver {
		s.say("%s is not in a skill, so it is passed over", path)
	}
}

func (s *session) findForCommit() (*discover.Found, error) {
	files := s.flags.Args().Slice()
	deletions, err := gitdiff.StagedDeletions(s.root())
	if err != nil {
		return nil, err
	}
	found, err := s.Finder.Find(files...)
	if err != nil || deletions.Deleted == nil {
		return found, err
	}
	all, err := s.Finder.Find(s.root())
	if errors.Is(err, discover.ErrNoSkill) {
		return found, nil
	} else if err != nil {
		return nil, err
	}
	for _, at := range deletions.Touched(s.Finder, all.Skills) {
		files = append(files, at.Path())
	}
	for _, manifest := range all.Manifests {
		if slices.ContainsFunc(deletions.Deleted, manifest.BrokenBy) {
			files = append(files, manifest.Path())
		}
	}
	return s.Finder.Find(files...)
}

// eachSkill loads the skills that the arguments name, on every core, and returns what view makes of each.
func eachSkill[T any](s *session, view func(sk *skill.Skill, alone bool) T) ([]T, error) {
	progress := s.startProgress()
	defer progress.stop()
	found, err := s.find()
	if err != nil {
		return nil, err
	}
	progress.expect(len(found.Skills))
	return lint.Parallel(found.Skills, func(at discover.Location) T {
		defer s.Progress()
		return view(skill.Load(at), len(found.Skills) == 1)
	}), nil
}
