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
	for _, argument := range s.paths() {
		at := s.Finder.Absolute(argument)
		target := s.Files().Follow(at)
		if !archive.IsNamed(at) || target.Kind != tree.File {
			continue
		}
		files, err := openArchive(s.Files(), target.Path)
		if err != nil {
			return fmt.Errorf("%s is not checked: %w", argument, err)
		}
		holdsSkill := slices.ContainsFunc(files.Names, func(name string) bool { return discover.IsSkillFile(path.Base(name)) })
		if _, isInSkill := s.Finder.Enclosing(at); isInSkill && !holdsSkill {
			continue // it stands for the skill that bundles it, as any other file does
		}
		if i := slices.IndexFunc(notWithArchives, func(flag string) bool { return isGiven(s.flags, flag) }); i >= 0 {
			return fmt.Errorf("--%s does not work on the archive %s; use it on the skill's folder, and pack that again",
				notWithArchives[i], argument)
		}
		s.Linter = s.On(s.Files().Mount(at, files))
	}
	return nil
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
