package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/git"
	"github.com/skilllint/skilllint/lint/tree"
)

// findForCommit finds all that a commit's files could affect, which is the whole repository.
func (s *session) findForCommit() (*discover.Found, error) {
	files := slices.Clone(s.flags.Args().Slice())
	// A broken configuration fails its commit, even with no skill yet.
	s.configs.For(tree.Join(s.Finder.WorkDir, discover.FileName))
	root := s.root()
	if root == "" {
		return s.Finder.Find(files...)
	}
	// A staged submodule or link to a folder need hold no skill, and the walk comes to it anyway.
	files = slices.DeleteFunc(files, func(file string) bool { return s.Files().Follow(s.Finder.Absolute(file)).Kind == tree.Dir })
	found, err := s.Finder.Find(append([]string{root}, files...)...)
	if errors.Is(err, discover.ErrNoSkill) {
		found, err = s.Finder.Find(files...)
	}
	if err == nil {
		found.Named = map[string]bool{root: true} // nobody has asked for a commit's files outright
	}
	return found, err
}

// sayIfGitRefused keeps a tracked skill that .gitignore matches from being passed over without a word.
func (s *session) sayIfGitRefused() {
	if root := s.root(); root != "" && s.Finder.Git(root).Refusal() != nil {
		s.say("all that .gitignore matches counts as ignored, tracked or not; %v", s.Finder.Git(root).Refusal())
	}
}

// readChanges asks git what has changed, if only that is to be looked at.
func (s *session) readChanges() error {
	switch ref := s.flags.String("changed-since"); {
	case s.flags.Bool("pre-commit"):
		return s.readCommit()
	case ref != "":
		return s.readChangesSince(ref)
	}
	s.sayIfGitRefused()
	return nil
}

func (s *session) readCommit() error {
	s.changes = tree.NewChanges()
	for _, argument := range s.flags.Args().Slice() {
		if path := s.Finder.Absolute(argument); s.Files().Follow(path).Kind == tree.Dir {
			s.changes.Move(path)
		} else {
			s.changes.Edit(path)
		}
	}
	root := s.root()
	if root == "" {
		return nil
	}
	// pre-commit passes no deleted file, and does not say which of the others are new.
	repository := s.Finder.Git(root)
	err := repository.AddStaged(s.changes)
	if from, to := os.Getenv("PRE_COMMIT_FROM_REF"), os.Getenv("PRE_COMMIT_TO_REF"); err == nil && from != "" && to != "" {
		err = repository.AddRange(s.changes, from, to)
	}
	s.changes.AddFolders(s.Files(), root)
	return err
}

func (s *session) readChangesSince(ref string) error {
	s.changes, s.bases = tree.NewChanges(), map[string]*git.Base{}
	for _, argument := range s.paths {
		root := s.repositoryOf(argument)
		if root == "" {
			return fmt.Errorf("--changed-since needs a git repository, and %s is in none", argument)
		}
		if s.bases[root] != nil {
			continue
		}
		base, err := s.Finder.Git(root).BranchPoint(ref)
		if err != nil {
			return err
		}
		if base.IsTip {
			s.say("%s and HEAD have no history in common here, as in a shallow clone, "+
				"so all that differs from %[1]s counts as changed", ref)
		}
		if err := base.AddChanges(s.changes); err != nil {
			return err
		}
		s.bases[root] = base
		s.changes.AddFolders(s.Files(), root)
	}
	return nil
}

// earlierText returns a file as it was at the revision of --changed-since, or false if it was not there.
func (s *session) earlierText(path string) (string, bool) {
	for dir := range tree.Upward(path, "") {
		if base := s.bases[dir]; base != nil {
			return base.Read(path)
		}
	}
	return "", false
}
