package discover

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/skilllint/skilllint/lint/git"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/tree"
)

// Finder finds skills in a tree, and remembers what it has read.
type Finder struct {
	FS *tree.Tree
	// WorkDir is the folder that relative paths start from.
	WorkDir string
	// NoIgnore makes the walk enter what .gitignore excludes.
	NoIgnore bool
	// Boundary, if set, is how far links are followed from a path in it that is in no repository.
	// Otherwise they are followed only within that path.
	Boundary string

	gits          *tree.Memo[*git.Repository]
	repositories  tree.Memo[string]
	projects      tree.Memo[*Project]
	manifests     tree.Memo[[]*Manifest]
	pluginFolders tree.Memo[*pluginFolder]
	members       tree.Memo[[]Location]
	surroundings  tree.Memo[*surroundings]
}

// NewFinder returns a finder that has read nothing yet.
func NewFinder(files *tree.Tree, workDir string) *Finder {
	return &Finder{FS: files, WorkDir: workDir, gits: &tree.Memo[*git.Repository]{}}
}

// On returns a finder like this one for another view of its files. It keeps only what git has said.
func (f *Finder) On(files *tree.Tree) *Finder {
	return &Finder{FS: files, WorkDir: f.WorkDir, NoIgnore: f.NoIgnore, Boundary: f.Boundary, gits: f.gits}
}

// ErrNoSkill is wrapped by the error for a folder that holds no skill.
var ErrNoSkill = errors.New("no skill found")

// Find resolves paths: a tree, a skill folder, or any file inside a skill.
func (f *Finder) Find(paths ...string) (*Found, error) {
	found := &Found{Named: map[string]bool{}}
	for _, path := range paths {
		if err := f.add(found, path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	found.sort()
	return found, nil
}

// Again returns what another finder has found as this one sees it, without a walk.
func (f *Finder) Again(earlier *Found) *Found {
	found := &Found{Named: earlier.Named}
	found.merge(earlier)
	for i, at := range found.Skills {
		if entry, ok := f.skillFile(at.Dir); ok && f.FS.Kind(at.Dir, at.Name) == tree.Missing {
			found.Skills[i].Name = entry.Name // it has been renamed
		}
	}
	for _, list := range found.lists() {
		*list = slices.DeleteFunc(*list, func(at Location) bool { return f.FS.Peek(at.Dir, at.Name) == tree.Missing })
		for i, at := range *list {
			(*list)[i].Project = f.project(at.Project.Root)
		}
	}
	// A rename may have left a link with nothing to lead to.
	found.OtherLinks = slices.DeleteFunc(found.OtherLinks, func(link Location) bool {
		isNowForSkill := f.standsForSkill(link, f.FS.Follow(link.Path()))
		if isNowForSkill {
			found.Links = append(found.Links, link)
		}
		return isNowForSkill
	})
	found.Manifests = nil
	for _, m := range earlier.Manifests {
		found.Manifests = append(found.Manifests, f.manifestsAt(m.Path())...)
	}
	return found
}

// Absolute returns a path's absolute form with the links in its folders followed. It need not exist.
func (f *Finder) Absolute(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(f.WorkDir, path)
	}
	path = filepath.Clean(path)
	dir := filepath.Dir(path)
	if dir == path {
		return path
	}
	if target := f.FS.Follow(dir); target.Kind != tree.Missing {
		return tree.Join(target.Path, filepath.Base(path))
	}
	return tree.Join(f.Absolute(dir), filepath.Base(path))
}

func (f *Finder) add(found *Found, path string) error {
	absolute := f.Absolute(path)
	if _, err := f.FS.Stat(absolute); err != nil {
		return err
	}
	target := f.FS.Follow(absolute)
	if target.Kind != tree.Dir {
		found.Named[absolute] = true
		if !f.addFile(found, absolute) {
			found.PassedOver = append(found.PassedOver, path)
		}
		return nil
	}
	dir := f.asSpelled(target.Path)
	found.Named[dir] = true
	below := f.walk(dir, !f.NoIgnore)
	below.Manifests = append(below.Manifests, f.manifestsAt(dir)...)
	if !below.isEmpty() {
		found.merge(below)
		return nil
	}
	if !f.NoIgnore && !f.walk(dir, false).isEmpty() {
		return fmt.Errorf("%w; .gitignore hides some, which --no-ignore includes", ErrNoSkill)
	}
	return fmt.Errorf("%w; a skill is a folder with a %s", ErrNoSkill, FileName)
}

// asSpelled corrects the letter case of a skill's folder, which on macOS and Windows can be typed in any.
func (f *Finder) asSpelled(dir string) string {
	if _, isSkill := f.skillFile(dir); !isSkill || dir == f.WorkDir {
		return dir
	}
	if spelled := f.FS.Resolve(filepath.Dir(dir), filepath.Base(dir)); spelled.Respelled != "" {
		return spelled.Path
	}
	return dir
}

func (f *Finder) addFile(found *Found, path string) bool {
	manifests := f.manifestsAt(path)
	found.Manifests = append(found.Manifests, manifests...)
	if skill, ok := f.Enclosing(path); ok {
		found.addSkill(skill)
		found.Named[skill.Path()] = true
		return true
	}
	if loose := f.Existing(filepath.Dir(path), filepath.Base(path)); isLoose(loose) {
		found.Loose = append(found.Loose, loose)
		return true
	}
	return len(manifests) > 0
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

// At returns the location of a file at an absolute path, whether or not it is there.
func (f *Finder) At(path string) Location {
	dir := filepath.Dir(path)
	return Location{dir, filepath.Base(path), tree.File, f.project(dir)}
}

// Existing returns the location of a name in a folder. If there is none, its Kind is Missing.
func (f *Finder) Existing(dir, name string) Location {
	if kind := f.FS.Peek(dir, name); kind != tree.Missing {
		return Location{dir, name, kind, f.project(dir)}
	}
	return Location{}
}

// skillFile returns the SKILL.md of a folder, or failing that a file that is meant as one.
func (f *Finder) skillFile(dir string) (tree.Entry, bool) {
	entries, _ := f.FS.List(dir)
	var misspelled tree.Entry
	for _, e := range entries {
		switch {
		case e.Kind == tree.Dir || !IsSkillFile(e.Name):
		case e.Name == FileName:
			return e, true
		case misspelled.Name == "":
			misspelled = e
		}
	}
	return misspelled, misspelled.Name != "" && meantAsSkill(f.FS, dir, misspelled)
}

// Repository returns the root of the repository that holds dir, or "".
func (f *Finder) Repository(dir string) string {
	return f.repositories.Get(dir, func() string {
		if f.FS.Peek(dir, ".git") != tree.Missing {
			return dir
		}
		if parent := filepath.Dir(dir); parent != dir {
			return f.Repository(parent)
		}
		return ""
	})
}

// Git returns git's view of the repository at root.
func (f *Finder) Git(root string) *git.Repository {
	return f.gits.Get(root, func() *git.Repository { return git.Open(root) })
}

// project returns the repository that holds dir, or else dir as a tree of its own.
func (f *Finder) project(dir string) *Project {
	if archive := f.archiveProject(dir); archive != nil {
		return archive
	}
	repository := f.Repository(dir)
	root := cmp.Or(repository, dir)
	return f.projects.Get(root, func() *Project {
		p := &Project{Root: root, IsRepository: repository != "", Boundary: root, FS: f.FS}
		if !p.IsRepository && tree.Within(f.Boundary, root) {
			p.Boundary = f.Boundary
		}
		if p.IsRepository && f.FS.OnDisk(root) {
			p.Git = f.Git(root)
		}
		p.ignores, p.names = newIgnores(p), sync.OnceValue(func() map[string][]string { return indexNames(p) })
		return p
	})
}

// Governed returns the folders whose skills all depend on a changed file: an ignore file, a manifest,
// or the SKILL.md of a skill that they are inside. Those are read once for all, and so are in no skill's trace.
func (f *Finder) Governed(changes *tree.Changes) (dirs []string) {
	for path, moved := range changes.All() {
		name := filepath.Base(path)
		isNewParent := moved && IsSkillFile(name)
		if isNewParent || name == ignoreFileName || name == attributesFileName {
			dirs = append(dirs, filepath.Dir(path))
		}
		if top := plugin.Top(path); top != "" {
			dirs = append(dirs, top)
		}
	}
	for top, manifests := range f.manifests.All() {
		for _, m := range manifests {
			if m.Kind != tree.Link {
				continue
			}
			if changes.Redirects(f.FS, m.Path()) || changes.Touch(f.FS.Follow(m.Path()).Path, tree.Content) {
				dirs = append(dirs, top)
			}
		}
	}
	return append(dirs, f.pluginsReading(changes)...)
}
