package plugin

import (
	"maps"
	"path/filepath"
	"strings"

	"github.com/skilllint/skilllint/lint/tree"
)

const (
	skillFile     = "SKILL.md"
	defaultFolder = "skills"
)

// reach is how an installer searches a folder for skills.
type reach struct {
	// depth is how many levels it goes down.
	depth int
	// entersSkills is set when a SKILL.md does not end the search below it.
	entersSkills bool
	dropsLinks   bool
}

// anyDepth is more than any real plugin has.
const anyDepth = 12

// scan returns the folder of each skill at or below root, with links followed.
func (f *Folder) scan(r reach, root string) map[string]bool {
	skills, entered := map[string]bool{}, map[string]bool{}
	var visit func(dir string, depth int)
	visit = func(dir string, depth int) {
		kind := f.FS.Peek(dir, skillFile)
		if isKeptLink := kind == tree.Link && !r.dropsLinks; isKeptLink || kind == tree.File {
			skills[dir] = true
			if !r.entersSkills {
				return
			}
		}
		if depth == r.depth {
			return
		}
		entries, _ := f.FS.List(dir)
		for _, e := range entries {
			switch child := tree.Join(dir, e.Name); {
			case strings.HasPrefix(e.Name, "."), e.Name == "node_modules":
			case e.Kind == tree.Dir:
				visit(child, depth+1)
			case e.Kind == tree.Link && !r.dropsLinks:
				if target := f.resolve(tree.Relative(f.Dir, child)); target.Kind == tree.Dir && !entered[target.Path] {
					entered[target.Path] = true
					visit(target.Path, depth+1)
				}
			}
		}
	}
	visit(root, 0)
	return skills
}

// useDefault has the installer look in skills/.
func (p *Plugin) useDefault() {
	isDropped := p.reach.dropsLinks && p.folder.FS.Peek(p.folder.Dir, defaultFolder) == tree.Link
	if p.folder.isDir(defaultFolder) && !isDropped {
		p.roots = append(p.roots, p.folder.resolve(defaultFolder).Path)
	}
}

func (f *Folder) isSkill() bool { return f.FS.Peek(f.Dir, skillFile) != tree.Missing }

// useDefaultOrSelf is useDefault for an installer that takes a plugin without skills/ for one skill.
func (p *Plugin) useDefaultOrSelf() {
	p.useDefault()
	if len(p.roots) == 0 && p.folder.isSkill() {
		p.roots = []string{p.folder.Dir}
	}
}

// found is what the installer comes upon in a plugin, whether or not it refuses the plugin.
type found struct {
	roots, skills map[string]bool
	// names holds the name of each skill's folder.
	names map[string]bool
}

// rootsThrough returns where the installer looks if the user installs the entries that pass a test.
func (p *Plugin) rootsThrough(passes func(*Entry) bool) map[string]bool {
	roots, usesOwn := map[string]bool{}, len(p.Entries) == 0
	add := func(dirs []string) {
		for _, dir := range dirs {
			roots[dir] = true
		}
	}
	for _, e := range p.Entries {
		if passes(e) {
			add(e.roots)
			usesOwn = usesOwn || !e.replacesSkills
		}
	}
	if usesOwn {
		add(p.roots)
	}
	return roots
}

func (p *Plugin) allRoots() map[string]bool { return p.rootsThrough(func(*Entry) bool { return true }) }

func (p *Plugin) skillsIn(roots map[string]bool) map[string]bool {
	skills := map[string]bool{}
	for root := range roots {
		maps.Copy(skills, p.folder.scan(p.reach, root))
	}
	return skills
}

func (p *Plugin) find() *found {
	f := &found{roots: p.allRoots(), names: map[string]bool{}}
	f.skills = p.skillsIn(f.roots)
	for dir := range f.skills {
		f.names[filepath.Base(dir)] = true
	}
	return f
}

// Finds reports whether the installer comes upon the skill in dir.
func (p *Plugin) Finds(dir string) bool { return p.found().skills[dir] }

// FindsNamesake reports whether it comes upon a skill in a folder of the same name, such as a copy that is made for it.
func (p *Plugin) FindsNamesake(dir string) bool { return p.found().names[filepath.Base(dir)] }

// TooDeep returns the folder that the installer searches above a skill, if the skill is deeper than it goes, or "".
func (p *Plugin) TooDeep(dir string) (root string) {
	levels := 0
	for above := range tree.Upward(dir, p.folder.Dir) {
		// What lies inside a listed skill is that skill's own.
		isBeyond := levels > p.reach.depth && above != p.folder.Dir
		if isBeyond && p.found().roots[above] && !p.Finds(above) && !p.Finds(dir) {
			return above
		}
		levels++
	}
	return ""
}
