package lint

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// impact is the one answer to what some changes can affect, for partial runs, the watcher, the editor and the fixer.
type impact struct {
	*tree.Changes
	// governed holds the folders in which everything is affected.
	governed map[string]bool
}

func (l *Linter) impactOf(changes *tree.Changes) *impact {
	dirs := l.Finder.Governed(changes)
	if l.Configured != nil {
		dirs = append(dirs, l.Configured(changes)...)
	}
	governed := map[string]bool{}
	for _, dir := range dirs {
		governed[dir] = true
	}
	return &impact{changes, governed}
}

func (i *impact) governs(path string) bool {
	if len(i.governed) == 0 {
		return false
	}
	for dir := range tree.Upward(path, "") {
		if i.governed[dir] {
			return true
		}
	}
	return false
}

// regrouped returns the folders in which a SKILL.md may have come, gone or changed, at any depth.
func (i *impact) regrouped(files *tree.Tree) map[string]bool {
	paths := slices.Collect(maps.Keys(i.governed))
	for path := range i.All() {
		if name := filepath.Base(path); discover.IsSkillFile(name) || files.Peek(filepath.Dir(path), name) != tree.File {
			paths = append(paths, path)
		}
	}
	folders := map[string]bool{}
	for _, path := range paths {
		for dir := path; !folders[dir]; dir = filepath.Dir(dir) {
			folders[dir] = true
		}
	}
	return folders
}

// affects reports whether a skill's check depends on a path that has changed.
func (i *impact) affects(s *Summary) bool {
	if s.Trace == nil || i.governs(s.Dir) || s.Trace.Sees(i.Changes) {
		return true
	}
	if len(i.governed) == 0 {
		return false
	}
	// A file that it points at has its own folder's settings and ignore files.
	for path := range s.Trace.Paths() {
		if i.governs(path) {
			return true
		}
	}
	return false
}

// With returns a linter that sees unsaved files in place of this one's. It keeps the results that they cannot affect.
func (l *Linter) With(unsaved tree.Overlay) *Linter {
	next, impact := l.On(l.files.With(unsaved)), l.impactOf(unsaved.Changes(l.files))
	if impact.OnlyEdits() && len(impact.governed) == 0 {
		next.Finder = l.Finder
	}
	next.keep(l, impact)
	return next
}

// On returns a linter like this one for another tree. It has read nothing yet.
func (l *Linter) On(files *tree.Tree) *Linter {
	next := *l
	next.Finder, next.files = l.Finder.On(files), files
	next.checked, next.siblings = &tree.Memo[*Summary]{}, &tree.Memo[*Summary]{}
	return &next
}

// IsAffected reports whether some changes can affect a skill that has been checked.
func (l *Linter) IsAffected(changes *tree.Changes) bool {
	impact := l.impactOf(changes)
	for _, summary := range l.checked.All() {
		if impact.affects(summary) {
			return true
		}
	}
	return len(impact.governed) > 0
}

// Traced returns each path that the checks of what was found have looked at. found may be nil.
func (l *Linter) Traced(found *discover.Found) map[string]tree.Aspect {
	paths := map[string]tree.Aspect{}
	add := func(trace *tree.Trace) {
		for path, aspect := range trace.Paths() {
			if aspect != tree.Anywhere {
				paths[path] |= aspect
			}
		}
	}
	for _, summary := range l.checked.All() {
		add(summary.Trace)
	}
	for _, m := range cmp.Or(found, &discover.Found{}).Manifests {
		add(m.Trace)
	}
	return paths
}

// ForgetSiblings drops what is known of the skills that were read but not checked.
func (l *Linter) ForgetSiblings() { l.siblings.Clear() }

// Keep takes over the results of an earlier linter that still hold after some changes.
func (l *Linter) Keep(earlier *Linter, changes *tree.Changes) {
	l.keep(earlier, earlier.impactOf(changes))
}

func (l *Linter) keep(earlier *Linter, impact *impact) {
	keepUnaffected(l.checked, earlier.checked, impact)
	keepUnaffected(l.siblings, earlier.siblings, impact)
}

func keepUnaffected(to, from *tree.Memo[*Summary], impact *impact) {
	for path, summary := range from.All() {
		if !impact.affects(summary) {
			to.Get(path, func() *Summary { return summary })
		}
	}
}
