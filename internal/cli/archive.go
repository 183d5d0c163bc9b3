package cli

import (
	"fmt"
	"path"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/archive"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// notWithArchives lists the flags that are about files on the disk.
var notWithArchives = []string{"fix", "diff", "watch", "changed-since"}

// mountArchives makes each archive among the arguments a folder in the linter's view.
// The configuration is still read from the disk, so an archive cannot bring its own.
func (s *session) mountArchives() error {
	for _, argument := range s.paths {
		files, err := s.archiveAt(argument)
		if err != nil {
			return err
		}
		if files == nil {
			continue
		}
		if i := slices.IndexFunc(notWithArchives, func(flag string) bool { return isGiven(s.flags, flag) }); i >= 0 {
			return notOnArchive("--"+notWithArchives[i], argument)
		}
		s.Linter = s.On(s.Files().Mount(s.Finder.Absolute(argument), files))
	}
	return nil
}

// refuseArchive is for the commands that need a skill's folder on the disk.
func (s *session) refuseArchive(argument string) error {
	files, err := s.archiveAt(argument)
	if files != nil {
		return notOnArchive(s.flags.Command.Name, argument)
	}
	return err
}

func notOnArchive(what, argument string) error {
	return fmt.Errorf("%s does not work on the archive %s; use it on the skill's folder", what, argument)
}

// archiveAt returns the files of the archive that an argument names, or nil if it names none.
func (s *session) archiveAt(argument string) (*archive.Archive, error) {
	target := s.follow(argument)
	if !archive.IsNamed(s.Finder.Absolute(argument)) || target.Kind != tree.File {
		return nil, nil
	}
	files, err := openArchive(s.Files(), target.Path)
	if err != nil {
		return nil, fmt.Errorf("%s is not checked: %w", argument, err)
	}
	holdsSkill := slices.ContainsFunc(files.Names, func(name string) bool { return discover.IsSkillFile(path.Base(name)) })
	if _, isInSkill := s.Finder.Enclosing(s.Finder.Absolute(argument)); isInSkill && !holdsSkill {
		return nil, nil // it stands for the skill that bundles it, as any other file does
	}
	return files, nil
}

func openArchive(files *tree.Tree, path string) (*archive.Archive, error) {
	if info, _ := files.Stat(path); info.Size > archive.MaxSize {
		return nil, archive.ErrTooLarge
	}
	raw, _, err := files.ReadUpTo(path, archive.MaxSize)
	if err != nil {
		return nil, err
	}
	return archive.Open(raw)
}

// withoutArchiveFixes takes away the fixes that --fix would refuse to make.
func (s *session) withoutArchiveFixes(result *lint.Result) *lint.Result {
	for _, f := range result.Findings {
		if f.Fix != nil && !s.Files().OnDisk(f.AbsolutePath) {
			f.Fix = nil
		}
	}
	return result
}
