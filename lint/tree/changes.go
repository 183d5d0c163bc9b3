package tree

import (
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Changes is how a tree differs from an earlier state of it.
type Changes struct {
	// moved holds every changed path: true if it appeared or went away, and false if it was only edited.
	moved map[string]bool
	// movedFolded holds the first kind again, and their names, since a path in another letter case is looked for too.
	movedFolded map[string]bool
	// relisted holds the folders whose names have changed, and above every folder with a change below it.
	relisted, above map[string]bool
	// formerTargets holds where the links led that have gone or changed.
	formerTargets []string
}

// NewChanges returns no changes yet.
func NewChanges() *Changes {
	return &Changes{moved: map[string]bool{}, movedFolded: map[string]bool{}, relisted: map[string]bool{}, above: map[string]bool{}}
}

// Edit notes that a file has other content or another mode.
func (c *Changes) Edit(path string) {
	if _, known := c.moved[path]; !known {
		c.moved[path] = false
	}
	for dir := filepath.Dir(path); !c.above[dir]; dir = filepath.Dir(dir) {
		c.above[dir] = true
	}
}

// Move notes that a path, with all that is below it, has appeared, gone away or been replaced.
func (c *Changes) Move(path string) {
	c.Edit(path)
	c.moved[path], c.relisted[filepath.Dir(path)] = true, true
	c.movedFolded[fold(path)], c.movedFolded[fold(filepath.Base(path))] = true, true
}

// Unlink is Move for a path that was a symbolic link, which held written.
func (c *Changes) Unlink(path, written string) {
	c.Move(path)
	top, names := splitAbsolute(written, filepath.Dir(path))
	c.formerTargets = append(c.formerTargets, filepath.Join(top, filepath.Join(names...)))
}

// FormerTargets returns where the links that were given to Unlink used to lead.
func (c *Changes) FormerTargets() []string { return c.formerTargets }

// Redirects reports whether following the links in a path may end otherwise than it did before the changes.
func (c *Changes) Redirects(now *Tree, path string) bool {
	var way Trace
	now.Traced(&way).Follow(path)
	return way.Sees(c)
}

// AddFolders notes the folders below root that came or went with their files, which git does not report.
// now is the tree after the changes.
func (c *Changes) AddFolders(now *Tree, root string) {
	var folders []string
	for dir := range c.above {
		if dir != root && Within(root, dir) {
			folders = append(folders, dir)
		}
	}
	// The deepest come first, since a folder is new only if those in it are.
	slices.SortFunc(folders, func(a, b string) int { return len(b) - len(a) })
	for _, dir := range folders {
		if !c.relisted[dir] {
			continue
		}
		entries, _ := now.entries(dir)
		if !slices.ContainsFunc(entries, func(e Entry) bool { return !c.moved[Join(dir, e.Name)] }) {
			c.Move(dir)
		}
	}
}

// All yields each changed path, and whether it has moved rather than been edited.
func (c *Changes) All() iter.Seq2[string, bool] { return maps.All(c.moved) }

// Len is the number of changed paths.
func (c *Changes) Len() int { return len(c.moved) }

// OnlyEdits reports whether every path that was there still is, and no other.
func (c *Changes) OnlyEdits() bool { return len(c.movedFolded) == 0 }

// Touch reports whether an aspect of a path has changed.
func (c *Changes) Touch(path string, aspect Aspect) bool {
	if aspect == Anywhere {
		return c.movedFolded[fold(path)]
	}
	if _, edited := c.moved[path]; edited && aspect&Content != 0 {
		return true
	}
	if aspect&Listing != 0 && c.relisted[path] {
		return true
	}
	if c.OnlyEdits() {
		return false
	}
	for path = fold(path); !c.movedFolded[path]; {
		end := strings.LastIndexByte(path, filepath.Separator)
		if end <= 0 {
			return false
		}
		path = path[:end]
	}
	return true
}

// Within reports whether anything at or below a path has changed.
func (c *Changes) Within(path string) bool { return c.above[path] || c.Touch(path, Content) }
