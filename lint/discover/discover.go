// Package discover turns the paths a user names into skills, and knows what surrounds each one:
// its repository, ignore files, skills root, plugin and siblings.
package discover

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/tree"
)

// FileName is the one spelling that clients accept.
const FileName = "SKILL.md"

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

// Found is everything of interest under the named paths, sorted and without repeats.
type Found struct {
	// Skills holds each SKILL.md, in whatever letter case.
	Skills []Location
	// Links holds links where a skill, a skills folder or a SKILL.md would be.
	Links []Location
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

// Finder finds skills, and caches what it has read. The zero value is ready.
type Finder struct {
	// NoIgnore makes the walk enter what .gitignore excludes.
	NoIgnore bool

	fs           tree.FS
	repositories tree.Memo[string]
	projects     tree.Memo[*Project]
	manifests    tree.Memo[[]*Manifest]
	members      tree.Memo[[]Location]
	surroundings tree.Memo[*surroundings]
}

// Forget drops all that has been read, for the locations that were handed out too.
func (f *Finder) Forget() { *f = Finder{NoIgnore: f.NoIgnore} }

// ErrNoSkill is wrapped by the error for a folder that holds no skill.
var ErrNoSkill = errors.New("no skill found")

// Find resolves paths: a tree, a skill folder, or any file inside a skill.
func (f *Finder) Find(paths ...string) (*Found, error) {
	found := &Found{Named: map[string]bool{}}
	for _, path := range paths {
		if err := f.add(found, path); err != nil {
			return nil, err
		}
	}
	for _, list := range []*[]Location{&found.Skills, &found.Links, &found.Loose, &found.Unreadable} {
		slices.SortFunc(*list, func(a, b Location) int {
			return cmp.Or(strings.Compare(a.Dir, b.Dir), strings.Compare(a.Name, b.Name), len(a.Project.Root)-len(b.Project.Root))
		})
		*list = slices.CompactFunc(*list, func(a, b Location) bool { return a.Dir == b.Dir && a.Name == b.Name })
	}
	slices.SortFunc(found.Manifests, func(a, b *Manifest) int { return strings.Compare(a.Path(), b.Path()) })
	found.Manifests = slices.Compact(found.Manifests)
	return found, nil
}

// Absolute returns a path's absolute form with the links in its folders followed. The file need not exist.
func Absolute(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil || filepath.Dir(absolute) == absolute {
		return absolute, err
	}
	return tree.Join(tree.Follow(filepath.Dir(absolute)).Path, filepath.Base(absolute)), nil
}

func (f *Finder) add(found *Found, path string) error {
	absolute, err := Absolute(path)
	if err == nil {
		_, err = os.Lstat(absolute)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, tree.Reason(err))
	}
	target := tree.Follow(absolute)
	if target.Kind != tree.Dir {
		found.Named[absolute] = true
		if !f.addFile(found, absolute) {
			found.PassedOver = append(found.PassedOver, path)
		}
		return nil
	}
	found.Named[target.Path] = true
	w := f.walk(target.Path, !f.NoIgnore)
	if w.isEmpty() {
		if !f.NoIgnore && !f.walk(target.Path, false).isEmpty() {
			return fmt.Errorf("%s: %w; .gitignore hides some, which --no-ignore includes", path, ErrNoSkill)
		}
		return fmt.Errorf("%s: %w; a skill is a folder with a %s", path, ErrNoSkill, FileName)
	}
	found.merge(&w.found)
	return nil
}

func (found *Found) merge(other *Found) {
	found.Skills = append(found.Skills, other.Skills...)
	found.Links = append(found.Links, other.Links...)
	found.Loose = append(found.Loose, other.Loose...)
	found.Unreadable = append(found.Unreadable, other.Unreadable...)
	found.Manifests = append(found.Manifests, other.Manifests...)
}

func (f *Finder) addFile(found *Found, path string) bool {
	dir, name := filepath.Dir(path), filepath.Base(path)
	before := len(found.Manifests)
	for _, base := range []string{dir, filepath.Dir(dir), filepath.Dir(filepath.Dir(dir))} {
		if strings.HasSuffix(name, ".json") {
			found.Manifests = append(found.Manifests, slices.DeleteFunc(slices.Clone(f.manifestsIn(f.project(base), base)),
				func(m *Manifest) bool { return m.Path() != path })...)
		}
	}
	if skill, ok := f.Enclosing(path); ok {
		found.addSkill(skill)
		return true
	}
	if loose := (Location{dir, name, f.fs.Peek(dir, name), f.project(dir)}); isLoose(loose) {
		found.Loose = append(found.Loose, loose)
		return true
	}
	return len(found.Manifests) > before
}

// addSkill records a SKILL.md. One that is a link to another skill's is that skill.
func (found *Found) addSkill(l Location) {
	if l.Kind == tree.Link {
		found.Links = append(found.Links, l)
		target := tree.Follow(l.Path())
		if target.Kind != tree.Missing && tree.Within(l.Project.Root, target.Path) && filepath.Base(target.Path) == FileName {
			l.Dir, l.Name, l.Kind = filepath.Dir(target.Path), FileName, target.Kind
		}
	}
	found.Skills = append(found.Skills, l)
}

// Enclosing returns the nearest skill above an absolute path, which need not exist.
func (f *Finder) Enclosing(path string) (Location, bool) {
	start := filepath.Dir(path)
	for dir := range tree.Upward(start, f.Repository(start)) {
		if entry, ok := f.skillFile(dir); ok {
			return Location{dir, entry.Name, entry.Kind, f.project(dir)}, true
		}
	}
	return Location{}, false
}

// At returns the location of an absolute path that need not exist, for text that is not saved yet.
func (f *Finder) At(path string) Location {
	dir := filepath.Dir(path)
	return Location{dir, filepath.Base(path), tree.File, f.project(dir)}
}

// IsSkillFile reports whether name is SKILL.md in any letter case.
func IsSkillFile(name string) bool { return strings.EqualFold(name, FileName) }

func (f *Finder) skillFile(dir string) (entry tree.Entry, ok bool) {
	entries, _ := f.fs.List(dir)
	for _, e := range entries {
		if e.Kind != tree.Dir && IsSkillFile(e.Name) && (!ok || e.Name == FileName) {
			entry, ok = e, true
		}
	}
	if ok && entry.Name != FileName && !meantAsSkill(dir, entry) {
		return entry, false
	}
	return entry, ok
}

// Repository returns the root of the repository that holds dir, or "".
func (f *Finder) Repository(dir string) string {
	return f.repositories.Get(dir, func() string {
		if parent := filepath.Dir(dir); f.fs.Peek(dir, ".git") != tree.Missing {
			return dir
		} else if parent != dir {
			return f.Repository(parent)
		}
		return ""
	})
}

// project returns the repository that holds dir, or else dir as a tree of its own.
func (f *Finder) project(dir string) *Project {
	repository := f.Repository(dir)
	root := cmp.Or(repository, dir)
	return f.projects.Get(root, func() *Project { return &Project{Root: root, IsRepository: repository != "", FS: &f.fs} })
}

// Folders returns every folder that has been listed so far.
func (f *Finder) Folders() []string { return f.fs.Listed() }

// Existing returns the location of a name in a folder. If there is none, its Kind is Missing.
func (f *Finder) Existing(dir, name string) Location {
	if kind := f.fs.Peek(dir, name); kind != tree.Missing {
		return Location{dir, name, kind, f.project(dir)}
	}
	return Location{}
}
