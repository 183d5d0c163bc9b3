package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/tree"
)

var (
	// workFolders hold what tests and evaluations read or write, and templates to make skills from.
	workFolders = []string{
		"e2e", "evals", "fixture", "fixtures", "golden", "snapshots", "template", "templates", "test", "testdata", "tests",
	}
	// materialFolders do so within a skill.
	materialFolders = []string{"assets", "examples"}
	// retiredFolders hold skills that are no longer offered.
	retiredFolders = []string{"archive", "archived", "deprecated"}
	// templateNames are those of a skill that is only there to be copied.
	templateNames = []string{"skill-template", "skill_template", "template", "template-skill"}
)

// IsRetired reports whether a folder's name says that its skills are no longer offered.
func IsRetired(name string) bool { return slices.Contains(retiredFolders, strings.Trim(name, "_.")) }

// IsUnshipped reports whether an absolute path that a walk came to is no part of what the repository offers:
// a test fixture, an evaluation's workspace, a template, an archived skill, a draft that the manifest leaves out,
// or a marketplace inside another.
// Nothing is that is named outright, or lies in a named folder with no such sign between them.
func (f *Finder) IsUnshipped(found *Found, at Location) bool {
	if found.Named[at.Path()] {
		return false
	}
	if f.isInnerMarketplace(found, at) {
		return true
	}
	isMarked := !found.Named[at.Dir] && IsSkillFile(at.Name) && f.Place(at.Project, at.Dir).LeftOut()
	for dir := range tree.Upward(at.Dir, "") {
		marks := dir != at.Project.top() && f.marksUnshipped(dir, at)
		if found.Named[dir] {
			return isMarked && !marks
		}
		if marks && !isMarked {
			isMarked = !isInstalledFromAbove(dir, f.Place(at.Project, at.Dir))
		}
	}
	return false
}

// isInnerMarketplace reports whether a marketplace lies below another. A repository offers its outermost,
// and one further in has usually come along with a folder that was copied there.
func (f *Finder) isInnerMarketplace(found *Found, at Location) bool {
	if at.Name != marketplaceName {
		return false
	}
	top := plugin.Top(at.Path())
	if top == "" || found.Named[top] || found.Named[at.Dir] {
		return false
	}
	isOuter := func(m *Manifest) bool { return m.Name == marketplaceName && m.Top != top }
	return slices.ContainsFunc(f.Place(at.Project, top).Manifests, isOuter)
}

const marketplaceName = "marketplace.json"

func (f *Finder) marksUnshipped(dir string, at Location) bool {
	name := strings.ToLower(filepath.Base(dir))
	if dir == at.Dir && IsSkillFile(at.Name) {
		isLoneTemplate := name == "templates" && !isRootName(filepath.Base(filepath.Dir(dir)))
		return slices.Contains(templateNames, strings.Trim(name, "_.")) || strings.HasPrefix(name, "{{") || isLoneTemplate
	}
	if IsRetired(name) {
		// A client that comes to one loads it, whatever the folder is called.
		place := f.Place(at.Project, at.Dir)
		return place.Root == "" && !slices.ContainsFunc(place.Plugins, func(p *Plugin) bool { return p.Finds(at.Dir) })
	}
	// Straight below a skills folder, a name such as "test" is a category or a skill's own.
	parent := filepath.Dir(dir)
	if isRootName(filepath.Base(parent)) && parent != at.Project.Root {
		return false
	}
	isMaterial := slices.Contains(materialFolders, name) && f.FS.Peek(parent, FileName) != tree.Missing
	return isMaterial || isIteration(name) || slices.Contains(workFolders, strings.Trim(name, "_."))
}

// isIteration reports whether a folder is one round of an evaluation, such as iteration-2.
func isIteration(name string) bool {
	number, ok := strings.CutPrefix(name, "iteration-")
	return ok && strings.Trim(number, "0123456789") == ""
}

// isInstalledFromAbove reports whether a manifest outside dir offers a plugin that is dir or lies in it.
func isInstalledFromAbove(dir string, place *Place) bool {
	return slices.ContainsFunc(place.Plugins, func(p *Plugin) bool { return p.IsOfferedFromAbove(dir) })
}
