package rules

import (
	"path/filepath"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// checkDepthInPlugins is skill-too-deep for a skill in a plugin, where each installer has its own reach.
func checkDepthInPlugins(s *lint.Survey, sk *lint.Summary) {
	var missing client.Set
	root, level := "", lint.Error
	for _, p := range sk.Place.Plugins {
		c, above := p.Installer.Client, p.TooDeep(sk.Dir)
		// A skill that a list of single skills leaves out is manifest-omits-skill's.
		if above == "" || p.ListsOneByOne() || missing.Has(c) || sk.Place.IsInstalledBy(c) || !p.Installer.IsMeasured {
			continue
		}
		missing, root = append(missing, c), above
		switch {
		case p.FindsNamesake(sk.Dir):
			level = lint.Note
		case p.ListsGroups():
			level = min(level, lint.Warning) // the other groups are listed, so this one may be held back
		}
	}
	if len(missing) == 0 || sk.Place.LeftOut() {
		return
	}
	// A skill inside another is often read from there as a plain document.
	isInSkill := tree.Within(root, sk.Place.Parent)
	if isInSkill || setAsideFolder().MatchString(filepath.Base(filepath.Dir(sk.Dir))) || !missing.Any(sk.Targets.Has) {
		level = lint.Note
	}
	s.Report(sk, source.Span{}, "the skill is %d levels below %s, where %s not look; move it up",
		depthBelow(root, sk.Dir), shortRoot(root), missing.Do("do")).At(level).RestsOn(root, tree.Listing).
		RestsOn(discover.FileName, tree.Anywhere) // another skill can be its namesake, or show how the plugin lists them
}

// checkLinkInPlugins is plugin-link for a link that stands for a skill or a skills folder.
func checkLinkInPlugins(s *lint.Survey, link discover.Location, plugins []*discover.Plugin) {
	target := link.Project.FS.Follow(link.Path()).Path
	for _, p := range plugins {
		if p.Installer.DropsPluginLinks && !p.Finds(target) {
			reportAtLink(s, link, "%s drops this symbolic link when it installs the plugin, and the skill with it; copy the folder instead",
				p.Installer.Name)
			return
		}
	}
	if !tree.Within(plugins[0].Source.Path, target) {
		reportAtLink(s, link, "this symbolic link leaves the plugin, so it breaks wherever the plugin is copied alone").At(lint.Note)
	}
}
