package plugin

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// isNearMiss reports whether dir is in a folder that was plainly taken for skills/.
func (p *Plugin) isNearMiss(dir string) bool {
	home := filepath.ToSlash(filepath.Dir(tree.Relative(p.folder.Dir, dir)))
	isMisspelled := home != defaultFolder && strings.EqualFold(strings.TrimSuffix(home, "s"), "skill")
	return isMisspelled || slices.Contains(known().homes, strings.TrimSuffix(home, "/"+defaultFolder))
}

// Folders whose skills are not for the plugin's users.
var sampleFolder = search.Pattern(`(?i)^_*(?:tests?|testdata|fixtures?|examples?|samples?|templates?|evals?|docs?|vendor|third.party)_*$`)

// checkElsewhere reports the skills that lie where the installer does not look, if that leaves none or the place is a slip.
func (p *Plugin) checkElsewhere(c *checker, at source.Span) {
	findsNone := len(p.found().skills) == 0 && !c.isSkill()
	lost := p.unfound(p.strays(findsNone))
	if slips := slices.DeleteFunc(slices.Clone(lost), func(dir string) bool { return !p.isNearMiss(dir) }); len(slips) > 0 {
		c.report(SkillLost, at, "skills are looked for in skills/, which leaves out %s; move the folder there", p.naming(slips))
		return
	}
	if !findsNone {
		return
	}
	if len(lost) == 0 {
		p.checkEmpty(c, at)
		return
	}
	problem := c.report(SkillLost, at, "the plugin has no skill in skills/, and leaves out %s; move the folder there", p.naming(lost))
	if p.isPartOfListed() {
		problem.Doubt = LikelyMeant
		return
	}
	// A plugin of commands or servers may share a repository with skills that are no part of it.
	if p.hasOtherParts() {
		problem.Doubt = MaybeMeant
		if strings.HasPrefix(tree.Relative(c.Dir, lost[0]), ".") {
			problem.Doubt = LikelyMeant
		}
	}
}

// isPartOfListed reports whether no marketplace offers the plugin by itself, and one offers a plugin that it lies in.
// What becomes of its skills is then that plugin's matter.
func (p *Plugin) isPartOfListed() bool {
	isListedPlugin := func(top *Folder) bool { return top.Dir != top.Repository && p.folder.isListed(top.Dir) }
	return !p.folder.isListed(p.Dir) && slices.ContainsFunc(p.folder.above, isListedPlugin)
}

// checkEmpty reports a plugin that holds nothing, where that shows its source or its manifest to be in the wrong place.
func (p *Plugin) checkEmpty(c *checker, at source.Span) {
	if p.hasOtherParts() || c.FS.Peek(c.Dir, defaultFolder) != tree.Missing {
		return
	}
	parent := filepath.Dir(c.Dir)
	isBesideSkills := parent == c.Repository && c.FS.Peek(parent, defaultFolder) == tree.Dir && len(ManifestsIn(c.FS, parent)) == 0
	switch isHome := slices.Contains(known().homes, filepath.Base(c.Dir)); {
	case isHome:
		c.report(BadPath, at, "the source is the manifest's folder, and has to be the plugin's, which is the one above")
	case p.Manifest == nil:
		c.report(SkillLost, at, "the source has no manifest, skill or other part of a plugin; point it at the plugin's folder")
	case len(p.Entries) == 0 && isBesideSkills:
		c.report(SkillLost, at,
			"the manifest is for this folder, which has no skills; move it to the top of the repository, beside skills/")
	}
}

// checkListed reports a plugin for which the marketplace above it has no entry.
func (p *Plugin) checkListed(c *checker) {
	if len(p.Entries) > 0 || p.fields() == nil || !p.IsMeant {
		return
	}
	for _, m := range c.marketplacesFor(p.Installer) {
		// An entry of its name may fetch this very repository.
		if !m.IsOwn || m.byName[p.Name()] != nil || len(m.Problems) > 0 {
			continue
		}
		problem := c.in(p.Manifest).leadingTo(notOffered).report(SkillLost, opening(p.fields()),
			"%s has no entry for this plugin", tree.Relative(m.folder.Dir, m.Path))
		if len(m.Entries) > 0 {
			problem.Doubt = LikelyMeant
		}
		return
	}
}

// strayDepth is how far into a plugin a skill is still taken to be meant for it.
const strayDepth = 3

// strays finds the skills outside skills/ that belong to no other plugin.
// Unless everywhere is set, it looks only for near misses.
func (p *Plugin) strays(everywhere bool) map[string]bool {
	f, skills := p.folder, map[string]bool{}
	var visit func(dir string, depth int)
	visit = func(dir string, depth int) {
		entries, _ := f.FS.List(dir)
		for _, e := range entries {
			child := tree.Join(dir, e.Name)
			isPassedOver := e.Kind != tree.Dir || e.Name == ".git" || e.Name == "node_modules" || sampleFolder().MatchString(e.Name)
			switch {
			case isPassedOver, child == p.DefaultRoot(), p.found().roots[child]:
			case !everywhere && depth == 1 && !p.isNearMiss(tree.Join(child, "skill")):
			case f.isListed(child), len(ManifestsIn(f.FS, child)) > 0, f.Ignores(child):
			case f.FS.Peek(child, skillFile) != tree.Missing:
				skills[child] = true
			case depth < strayDepth:
				visit(child, depth+1)
			}
		}
	}
	visit(f.Dir, 1)
	return skills
}

// What a plugin can have besides skills, as files and as keys of its manifest or entry.
var (
	partNames = []string{
		"commands", "agents", "hooks", "rules", "output-styles", "themes", "bin", "monitors", "settings.json", geminiContextFile,
		".mcp.json", "mcp.json", ".lsp.json", ".app.json",
	}
	partKeys = []string{"commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles", "contextFileName", "dependencies"}
)

func (p *Plugin) findOtherParts() bool {
	declares := func(object *value) bool {
		return slices.ContainsFunc(partKeys, func(key string) bool { return object.Get(key) != nil })
	}
	return declares(p.fields()) || slices.ContainsFunc(p.Entries, func(e *Entry) bool { return declares(e.fields) }) ||
		slices.ContainsFunc(partNames, func(name string) bool { return p.folder.resolve(name).Exists() })
}
