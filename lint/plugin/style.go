package plugin

import (
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint/tree"
)

// style is how a plugin lists its skills, which tells whether one that it lacks was left out on purpose.
type style struct {
	// oneByOne is set when single skills in skills/ are listed, and grouped when folders of them are.
	oneByOne, grouped bool
	// listedFrom holds the folders that something is listed from.
	listedFrom map[string]bool
	listedIn   string
}

func (p *Plugin) readStyle() style {
	s := style{listedFrom: map[string]bool{}}
	for dir := range p.listings {
		s.listedFrom[filepath.Dir(dir)] = true
		if isPart := dir != p.DefaultRoot() && tree.Within(p.DefaultRoot(), dir); isPart {
			isSkill := p.folder.FS.Peek(dir, skillFile) != tree.Missing
			s.oneByOne, s.grouped = s.oneByOne || isSkill, s.grouped || !isSkill
		}
	}
	if doc, _ := p.place(); doc != nil {
		s.listedIn = doc.Path
	}
	return s
}

// ListsOneByOne reports whether single skills in skills/ are listed.
func (p *Plugin) ListsOneByOne() bool { return p.style().oneByOne }

// ListsGroups reports whether folders of skills in skills/ are listed.
func (p *Plugin) ListsGroups() bool { return p.style().grouped }

// ListsFrom reports whether something in dir is listed.
func (p *Plugin) ListsFrom(dir string) bool { return p.style().listedFrom[dir] }

// ListedIn returns the path of the manifest or marketplace that has the plugin's `skills`.
func (p *Plugin) ListedIn() string { return p.style().listedIn }

// Lists reports whether a manifest or an entry names the skill in dir, or the folder that holds it.
func (p *Plugin) Lists(dir string) bool {
	return p.listings[dir] != nil || p.listings[filepath.Dir(dir)] != nil
}

// Names reports whether a manifest or an entry names dir itself.
func (p *Plugin) Names(dir string) bool { return p.listings[dir] != nil }

// ListsWithout reports whether some manifest or entry lists the skill in dir, and not the one in other.
func (p *Plugin) ListsWithout(dir, other string) bool {
	listers := func(dir string) (objects []*value) {
		for _, named := range []string{dir, filepath.Dir(dir)} {
			if l := p.listings[named]; l != nil {
				objects = append(objects, l.by...)
			}
		}
		return objects
	}
	ofOther := map[*value]bool{}
	for _, object := range listers(other) {
		ofOther[object] = true
	}
	return slices.ContainsFunc(listers(dir), func(object *value) bool { return !ofOther[object] })
}
