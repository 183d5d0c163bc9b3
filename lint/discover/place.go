package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/tree"
)

// Place is where a skill folder stands among its surroundings.
type Place struct {
	// Root is the client's skills folder that holds it, such as .claude/skills, or "".
	Root string
	// Owner is the one client that Root belongs to. The shared .agents/skills has none.
	Owner *client.Client
	// Plugins holds each plugin that it is part of, once for each client that the plugin is meant for.
	Plugins []*Plugin
	// Manifests holds every manifest above it.
	Manifests []*Manifest
	// Parent is the folder of the skill that it is inside, or "".
	Parent string
	// Scope is the folder whose skills are installed together with it.
	Scope string

	dir string
}

// Targets returns the clients that the place says a skill is meant for.
func (p *Place) Targets() client.Set {
	targets := client.All.Where(func(c *client.Client) bool {
		return c == p.Owner || p.isInPluginFor(c)
	})
	if len(targets) == 0 {
		return client.Default
	}
	return targets
}

// surroundings is what a folder and those above it hold.
type surroundings struct {
	manifests []*Manifest
	skill     string
}

func (f *Finder) surroundingsOf(project *Project, dir string) *surroundings {
	return f.surroundings.Get(dir, func() *surroundings {
		var s surroundings
		if parent := filepath.Dir(dir); dir != project.top() && parent != dir {
			s = *f.surroundingsOf(project, parent)
		}
		s.manifests = append(slices.Clip(s.manifests), f.manifestsIn(project, dir)...)
		if f.FS.Peek(dir, FileName) != tree.Missing {
			s.skill = dir
		}
		return &s
	})
}

// Place works out the place of the skill folder dir.
func (f *Finder) Place(project *Project, dir string) *Place {
	place := &Place{Manifests: f.surroundingsOf(project, dir).manifests, Scope: dir, dir: dir}
	if !project.IsArchive {
		place.Root, place.Owner = clientRoot(dir)
	}
	place.Plugins = f.pluginsHolding(project, dir, place.Manifests)
	if dir == project.top() {
		return place
	}
	place.Parent = f.surroundingsOf(project, filepath.Dir(dir)).skill
	place.Scope = f.scopeAbove(project, filepath.Dir(dir), place.Parent)
	return place
}

// scopeAbove returns the skills folder that a group of skills is in, or else the group. It looks no higher than a plugin or a skill.
func (f *Finder) scopeAbove(project *Project, group, parentSkill string) string {
	levels := 0
	for above := range tree.Upward(group, project.top()) {
		levels++
		if above == parentSkill || above == project.top() || levels > scopeDepth {
			break
		}
		if above != group && len(f.manifestsIn(project, above)) > 0 {
			break
		}
		if isRootName(filepath.Base(above)) {
			return above
		}
	}
	return group
}

// scopeDepth is how far below a folder named "skills" its skills are taken to be installed together.
const scopeDepth = 3

// Members returns the skills that may share a scope. It does not look inside skills.
func (f *Finder) Members(project *Project, scope string) []Location {
	depth := 1
	if isRootName(filepath.Base(scope)) {
		depth = scopeDepth
	}
	return slices.Clone(f.members.Get(scope, func() []Location { return f.skillsBelow(project, scope, depth) }))
}

func (f *Finder) skillsBelow(project *Project, dir string, depth int) (skills []Location) {
	entries, _ := f.FS.List(dir)
	for _, e := range entries {
		child := tree.Join(dir, e.Name)
		if e.Kind != tree.Dir || IsSkipped(e.Name) {
			continue
		}
		switch at, isSkill := f.memberIn(project, child); {
		case !f.NoIgnore && project.Prunes(child, true) && !project.Prunes(dir, true):
		case isSkill:
			skills = append(skills, at)
		case depth > 1:
			skills = append(skills, f.skillsBelow(project, child, depth-1)...)
		}
	}
	return skills
}

// memberIn returns the skill that a walk would find in a folder. It lists the folder only if it has no plain SKILL.md.
func (f *Finder) memberIn(project *Project, dir string) (Location, bool) {
	if f.FS.Peek(dir, FileName) == tree.File {
		return Location{dir, FileName, tree.File, project}, true
	}
	entry, isSkill := f.skillFile(dir)
	if !isSkill {
		return Location{}, false
	}
	var found Found
	found.addSkill(Location{dir, entry.Name, entry.Kind, project})
	return found.Skills[0], true
}

// clientRoot returns the innermost client's skills folder at or above dir, and its owner if it has one.
func clientRoot(dir string) (root string, owner *client.Client) {
	path := filepath.ToSlash(dir) + "/"
	try := func(pattern string, c *client.Client) {
		start := strings.LastIndex(path, pattern)
		end := start + len(pattern)
		isWholeNames := start > 0 && path[start-1] == '/' && path[end] == '/'
		if isWholeNames && end > len(root) {
			root, owner = dir[:end], c
		}
	}
	if strings.Contains(path, "/.") {
		try(client.SharedRoot, nil)
		for _, c := range client.All {
			for _, pattern := range c.OwnRoots {
				try(pattern, c)
			}
		}
	}
	return root, owner
}
