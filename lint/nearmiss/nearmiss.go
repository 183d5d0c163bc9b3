// Package nearmiss works out what a dead path or anchor was meant to be.
//
// A link to the wrong document is worse than a dead one, and a file that was deleted often has a namesake
// or a near namesake. So each way of searching comes with the signs that it has found another file.
package nearmiss

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// Guess is what a path may have been meant to lead to.
type Guess struct {
	// Targets holds absolute paths. With several, the evidence does not decide.
	Targets []string
	// Certain is set when there is one, and no other reading. It is not for a target that was picked by likeness.
	Certain bool
	// Misspelled is set when a name in the path is not the target's.
	Misspelled bool
}

// Finder searches for the paths of one skill.
type Finder struct {
	skill *skill.Skill
	// byName and bySquash hold the bundle's files and folders by their last name, and by their squashed path.
	byName, bySquash map[string][]string
	guesses          map[question]Guess
	// comparisons is how many more names may be compared for likeness, which bounds the work on thousands of dead links.
	comparisons int
}

type question struct {
	from, path, label string
	anchor            skill.Anchor
}

// NewFinder returns a finder for the documents of a skill.
func NewFinder(s *skill.Skill) *Finder {
	return &Finder{skill: s, guesses: map[question]Guess{}, comparisons: 500_000}
}

// miss is one dead path.
type miss struct {
	skill.Reference
	// from is the absolute folder that it starts from, and tail the path without its leading ./ and ../ parts.
	from, tail string
	// label is the words of a link's text, unless that only repeats the path.
	label []string
}

// Path searches for what a reference that leads nowhere was meant to lead to.
func (f *Finder) Path(ref skill.Reference) Guess {
	m := miss{Reference: ref, from: ref.Document.Dir(), tail: strings.Trim(path.Clean("/"+ref.Path), "/")}
	if ref.Anchor != skill.Relative {
		m.from = f.skill.Dir
	}
	label := ref.Label()
	if !strings.Contains(label, path.Base(m.tail)) {
		m.label = wordsOf(label)
	}
	asked := question{m.from, ref.Path, strings.Join(m.label, " "), ref.Anchor}
	guess, known := f.guesses[asked]
	if !known && m.tail != "" {
		guess = f.search(m)
		f.guesses[asked] = guess
	}
	return guess
}

// search tries the strongest evidence first.
func (f *Finder) search(m miss) Guess {
	for _, way := range []func(miss) Guess{f.climbed, f.moved, f.elsewhere, f.respelled, f.misspelled, f.above} {
		if guess := way(m); len(guess.Targets) > 0 {
			guess.Certain = guess.Certain && len(guess.Targets) == 1
			return guess
		}
	}
	return Guess{}
}

// leavesSkill reports whether the path is meant for something outside the skill's folder.
func (f *Finder) leavesSkill(m miss) bool {
	if m.Anchor == skill.SiteRoot || !tree.Within(f.skill.Dir, filepath.Join(m.from, m.Path)) {
		return true
	}
	// A way down to another skill lacks only its way up.
	return m.Anchor == skill.Relative && strings.Contains(m.tail, "/") && path.Base(m.tail) == f.skill.Name
}

// climbed tries the path from each folder above, for a wrong number of ../ parts.
func (f *Finder) climbed(m miss) Guess {
	if f.leavesSkill(m) || strings.HasPrefix(m.Path, "../") || !tree.Within(f.skill.Dir, m.from) {
		return f.climbedTo(f.skill.Project.Boundary, m)
	}
	return f.climbedTo(f.skill.Dir, m)
}

// above is climbed for a path with no ../ at all, which may as well name a file of the skill that is gone.
func (f *Finder) above(m miss) Guess {
	isOwnFolder := strings.Contains(m.tail, "/") && f.hasFolder(m)
	if isOwnFolder || isCommonName(m.tail) || m.Anchor == skill.InstallPath {
		return Guess{}
	}
	return Guess{Targets: f.climbedTo(f.skill.Project.Boundary, m).Targets}
}

func (f *Finder) climbedTo(top string, m miss) Guess {
	s := f.skill
	var inside, outside []string
	for dir := range tree.Upward(m.from, top) {
		target := s.Project.FS.Resolve(dir, m.tail)
		switch {
		case !target.Exists() || target.Path == m.Document.Path || !tree.Within(s.Project.Boundary, target.Path):
		case tree.Within(s.Dir, target.Path):
			inside = append(inside, target.Path)
		default:
			outside = append(outside, f.skillOfPlugin(target))
		}
	}
	if isCommonName(m.tail) {
		return Guess{Targets: slices.Compact(append(inside, outside...))}
	}
	if inside != nil {
		return Guess{Targets: inside, Certain: outside == nil}
	}
	return Guess{Targets: slices.Compact(outside), Certain: true}
}

// skillOfPlugin takes a folder that wraps a skill of its own name, as a plugin often does, for that skill.
func (f *Finder) skillOfPlugin(target tree.Target) string {
	if target.Kind != tree.Dir {
		return target.Path
	}
	wrapped := f.skill.Project.FS.Resolve(target.Path, path.Join("skills", filepath.Base(target.Path), discover.FileName))
	if !wrapped.Exists() {
		return target.Path
	}
	return filepath.Dir(wrapped.Path)
}

// commonNames are those of which any folder may have one.
var commonNames = []string{"agents", "changelog", "claude", "index", "license", "overview", "readme", "skill"}

func isCommonName(name string) bool {
	return slices.Contains(commonNames, strings.ToLower(strings.TrimSuffix(name, path.Ext(name))))
}

func (f *Finder) index() {
	if f.byName != nil {
		return
	}
	f.byName, f.bySquash = map[string][]string{}, map[string][]string{}
	seen := map[string]bool{".": true}
	for _, file := range f.skill.Bundle().Names {
		for name := file; !seen[name]; name = path.Dir(name) {
			seen[name] = true
			base := strings.ToLower(path.Base(name))
			f.byName[base] = append(f.byName[base], name)
		}
		for _, key := range slices.Compact([]string{squash(file), squash(path.Base(file))}) {
			f.bySquash[key] = append(f.bySquash[key], file)
		}
	}
}

// Ending returns the bundled files whose path ends in this one, below some other folder.
func (f *Finder) Ending(written string) []string {
	f.index()
	written = path.Clean(written)
	return slices.DeleteFunc(slices.Clone(f.byName[strings.ToLower(path.Base(written))]), func(name string) bool {
		return !strings.HasSuffix(name, "/"+written)
	})
}

// absolute returns the targets of names in the skill, without the document that points at them.
func (f *Finder) absolute(m miss, names []string) (targets []string) {
	for _, name := range names {
		if name != m.Document.Name && f.skill.Resolve(name).Exists() {
			targets = append(targets, filepath.Join(f.skill.Dir, name))
		}
	}
	return targets
}
