package skill

import (
	"slices"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// MaxFiles is the most files of one skill that are looked at.
const MaxFiles = 5000

// ConventionalFolders are those that the specification suggests, and a common spelling of one.
var ConventionalFolders = []string{"scripts", "references", "assets", "reference"}

// Bundle is the files that ship with a skill besides SKILL.md, as slash-separated paths from its folder.
type Bundle struct {
	// Names is sorted within each folder, and Links holds those of them that are symbolic links.
	Names, Links []string
	// Truncated is set when there are more than MaxFiles.
	Truncated bool
	// Unlisted holds the folders that could not be read.
	Unlisted []string
}

// Bundle lists the skill's files, leaving out excluded ones, ignored folders and skills inside it.
// A skill that is a whole repository is taken to bundle its top folder and the conventional ones.
func (s *Skill) Bundle() *Bundle {
	if s.bundle == nil {
		s.bundle = &Bundle{}
		s.list(s.bundle, s.Dir, "")
	}
	return s.bundle
}

func (s *Skill) list(into *Bundle, dir, prefix string) {
	entries, err := s.Project.FS.List(dir)
	if err != nil && prefix != "" {
		into.Unlisted = append(into.Unlisted, prefix)
	}
	for _, e := range entries {
		switch {
		case s.leavesOut(dir, e):
		case e.Kind == tree.Dir:
			s.list(into, tree.Join(dir, e.Name), prefix+e.Name+"/")
		case len(into.Names) == MaxFiles:
			into.Truncated = true
		default:
			into.Names = append(into.Names, prefix+e.Name)
			if e.Kind == tree.Link {
				into.Links = append(into.Links, prefix+e.Name)
			}
		}
		if into.Truncated {
			return
		}
	}
}

func (s *Skill) leavesOut(dir string, e tree.Entry) bool {
	atTop := dir == s.Dir
	if isMain := atTop && e.Name == s.Name; isMain || discover.IsSkipped(e.Name) {
		return true
	}
	if s.Excludes != nil && s.Excludes(tree.Join(dir, e.Name), e.Kind == tree.Dir) {
		return true
	}
	if e.Kind != tree.Dir {
		return false
	}
	if atTop && s.IsRepository() && !slices.Contains(ConventionalFolders, e.Name) {
		return true
	}
	folder := tree.Join(dir, e.Name)
	// In a skill that is ignored as a whole, and was named all the same, every folder would be.
	isIgnored := s.Project.Prunes(folder, true) && !s.Project.Prunes(s.Dir, true)
	return isIgnored || s.Project.FS.Kind(folder, discover.FileName) != tree.Missing
}

// behindLinks lists the files in the folders that the bundle's links lead to, which an installer copies too.
func (s *Skill) behindLinks() *Bundle {
	linked := &Bundle{}
	entered := map[string]bool{}
	pending := slices.Clone(s.Bundle().Links)
	for i := 0; i < len(pending); i++ {
		target := s.Resolve(pending[i])
		isOwnOrAbove := tree.Within(s.Dir, target.Path) || tree.Within(target.Path, s.Dir)
		if target.Kind != tree.Dir || isOwnOrAbove || entered[target.Path] || !s.mayRead(target.Path) {
			continue
		}
		entered[target.Path] = true
		s.list(linked, target.Path, pending[i]+"/")
		pending, linked.Links = append(pending, linked.Links...), nil
	}
	return linked
}
