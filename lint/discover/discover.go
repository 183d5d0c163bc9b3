// Package discover turns the paths a user names into skills, and knows what surrounds each one:
// its repository, ignore files, skills root, plugin and siblings.
package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/tree"
)

// FileName is the one spelling that clients accept.
const FileName = "SKILL.md"

// IsSkillFile reports whether name is SKILL.md in any letter case.
func IsSkillFile(name string) bool { return strings.EqualFold(name, FileName) }

// Location is a file or folder in a project. Its folder has no links in its path.
type Location struct {
	Dir, Name string
	Kind      tree.Kind
	Project   *Project
}

// Path is the absolute path.
func (l Location) Path() string { return tree.Join(l.Dir, l.Name) }

// Folder is the name of the folder that it is in.
func (l Location) Folder() string { return filepath.Base(l.Dir) }

// IsRepository reports whether that folder is the root of a repository.
func (l Location) IsRepository() bool { return l.Project.IsRepository && l.Dir == l.Project.Root }

// Through returns the same location, read through another view of the files.
func (l Location) Through(files *tree.Tree) Location {
	l.Project = l.Project.Through(files)
	return l
}

// Found is everything of interest under the named paths, sorted and without repeats.
type Found struct {
	// Skills holds each SKILL.md, in whatever letter case.
	Skills []Location
	// Links holds links where a skill, a skills folder or a SKILL.md would be, and OtherLinks the rest.
	Links, OtherLinks []Location
	// Loose holds Markdown files that are written as skills but not placed as one.
	Loose []Location
	// Unreadable holds folders that could not be listed.
	Unreadable []Location
	Manifests  []*Manifest
	// PassedOver holds the named files that belong to no skill, as they were spelled.
	PassedOver []string
	// Named holds the absolute form of each path that was named.
	Named map[string]bool
}

func (found *Found) lists() []*[]Location {
	return []*[]Location{&found.Skills, &found.Links, &found.OtherLinks, &found.Loose, &found.Unreadable}
}

func (found *Found) isEmpty() bool {
	return len(found.Skills)+len(found.Loose)+len(found.Links)+len(found.Unreadable)+len(found.Manifests) == 0
}

func (found *Found) merge(other *Found) {
	added := other.lists()
	for i, list := range found.lists() {
		*list = append(*list, *added[i]...)
	}
	found.Manifests = append(found.Manifests, other.Manifests...)
}

func (found *Found) sort() {
	for _, list := range found.lists() {
		slices.SortFunc(*list, func(a, b Location) int {
			return cmp.Or(strings.Compare(a.Dir, b.Dir), strings.Compare(a.Name, b.Name), len(a.Project.Root)-len(b.Project.Root))
		})
		*list = slices.CompactFunc(*list, func(a, b Location) bool { return a.Dir == b.Dir && a.Name == b.Name })
	}
	slices.SortFunc(found.Manifests, func(a, b *Manifest) int { return strings.Compare(a.Path(), b.Path()) })
	found.Manifests = slices.Compact(found.Manifests)
}

// addSkill records a SKILL.md. One that is a link to another skill's is that skill.
func (found *Found) addSkill(l Location) {
	if l.Kind == tree.Link {
		found.Links = append(found.Links, l)
		if target, err := l.Project.Follow(l.Path()); err == nil && filepath.Base(target.Path) == FileName {
			l.Dir, l.Name, l.Kind = filepath.Dir(target.Path), FileName, target.Kind
		}
	}
	found.Skills = append(found.Skills, l)
}
