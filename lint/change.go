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

// affects reports whether a skill's check depends on a path that has changed.
func (i *impact) affects(s *Summary) bool {
	return s.Trace == nil || i.governs(s.Dir) || s.Trace.Sees(i.Changes)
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
	next.Finder, next.files, next.checked, next.siblings = l.Finder.On(files), files, &tree.Memo[*Summary]{}, &tree.Memo[*Summary]{}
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
	for to, from := range map[*tree.Memo[*Summary]]*tree.Memo[*Summary]{l.checked: earlier.checked, l.siblings: earlier.siblings} {
		for path, summary := range from.All() {
			if !impact.affects(summary) {
				to.Get(path, func() *Summary { return summary })
			}
		}
	}
}

// Reach is the part of what was found that some changes can affect.
type Reach struct {
	// Found has only the affected skills. The rest is whole, since the rules on those skills consult it.
	Found *discover.Found

	impact *impact
	// manifests holds the path of each manifest, and whether it is affected.
	manifests map[string]bool
	// tops holds the folders of the affected manifests.
	tops []string
}

// Reach works out what to lint after some changes, so that no finding that they bring about is missed.
// It turns Tracing on, so call it before anything has been checked.
func (l *Linter) Reach(found *discover.Found, changes *tree.Changes) *Reach {
	l.Tracing = true
	impact, narrowed := l.impactOf(changes), *found
	screen := l.newScreen(found, impact)
	isAffected := Parallel(found.Skills, func(at discover.Location) bool { return screen.passes(at) && impact.affects(l.Check(at)) })
	affected := map[string]bool{}
	for i, at := range found.Skills {
		if isAffected[i] {
			affected[at.Path()] = true
		}
	}
	maps.Copy(affected, l.affectedThroughOthers(found, affected, changes))
	narrowed.Skills = slices.DeleteFunc(slices.Clone(found.Skills), func(at discover.Location) bool { return !affected[at.Path()] })
	reach := &Reach{Found: &narrowed, impact: impact, manifests: map[string]bool{}}
	for _, m := range found.Manifests {
		if reach.manifests[m.Path()] = impact.governs(m.Top) || m.Trace.Sees(changes); reach.manifests[m.Path()] {
			reach.tops = append(reach.tops, m.Top)
		}
	}
	return reach
}

// affectedThroughOthers runs the rules on collections, and returns the skills with a finding that rests on a change,
// such as one whose name another has just taken. That also leaves each manifest's trace complete.
func (l *Linter) affectedThroughOthers(found *discover.Found, affected map[string]bool, changes *tree.Changes) map[string]bool {
	skills := found.Skills
	if changes.OnlyEdits() {
		// An edit reaches other skills only within its scope.
		scopes := map[string]bool{}
		scopeOf := func(at discover.Location) string { return l.Finder.Place(at.Project, at.Dir).Scope }
		for _, at := range skills {
			if affected[at.Path()] {
				scopes[scopeOf(at)] = true
			}
		}
		skills = slices.DeleteFunc(slices.Clone(skills), func(at discover.Location) bool { return len(scopes) == 0 || !scopes[scopeOf(at)] })
	}
	others := map[string]bool{}
	for _, f := range l.survey(found, Parallel(skills, l.sibling)).run(false) {
		if f.Skill != "" && f.basis.Sees(changes) {
			others[f.Skill] = true
		}
	}
	return others
}

// Concerns reports whether a finding from a run on Found is one that the changes can have brought about.
func (r *Reach) Concerns(f *Finding) bool {
	if f.Skill != "" || r.impact.Within(f.AbsolutePath) || r.impact.governs(f.AbsolutePath) || f.basis.Sees(r.impact.Changes) {
		return true
	}
	if isAffected, isManifest := r.manifests[f.AbsolutePath]; isManifest {
		return isAffected
	}
	// A manifest's rules also report in the files that it leads to.
	return slices.ContainsFunc(r.tops, func(top string) bool { return tree.Within(top, filepath.Dir(f.AbsolutePath)) })
}
