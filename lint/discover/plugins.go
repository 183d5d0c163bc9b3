package discover

import (
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/tree"
)

// Plugin is a folder as one client installs it.
type Plugin = plugin.Plugin

// pluginsHolding returns the plugins that have a skill in dir and are meant for their client, the innermost first.
// manifests holds those above it.
func (f *Finder) pluginsHolding(project *Project, dir string, manifests []*Manifest) (holding []*Plugin) {
	if len(manifests) == 0 {
		return nil
	}
	tops := foldersOf(manifests)
	for above := range tree.Upward(dir, tops[0].Dir) {
		if !slices.ContainsFunc(tops, func(top *plugin.Folder) bool { return top.Dir == above || top.Lists(above) }) {
			continue
		}
		for _, p := range f.pluginFolder(project, above).Plugins() {
			if p.IsMeant && p.Holds(dir) {
				holding = append(holding, p)
			}
		}
	}
	return holding
}

// PluginDir returns the folder of the innermost plugin that the skill is part of, or "".
func (p *Place) PluginDir() string {
	if len(p.Plugins) == 0 {
		return ""
	}
	return p.Plugins[0].Dir
}

// isInPluginFor reports whether the skill is in a plugin that is meant for a client.
func (p *Place) isInPluginFor(c *client.Client) bool {
	return slices.ContainsFunc(p.Plugins, func(holder *Plugin) bool { return holder.Installer.Client == c })
}

// IsInstalledBy reports whether a client finds the skill in some plugin.
func (p *Place) IsInstalledBy(c *client.Client) bool {
	return slices.ContainsFunc(p.Plugins, func(holder *Plugin) bool { return holder.Installer.Client == c && holder.Finds(p.dir) })
}

// Omitting returns a plugin that lists its skills one by one and leaves this one out for its client, or nil.
func (p *Place) Omitting() *Plugin {
	for _, holder := range p.Plugins {
		isAmongSkills := tree.Within(holder.DefaultRoot(), p.dir) && !tree.Within(holder.DefaultRoot(), p.Parent)
		if isAmongSkills && !holder.Lists(p.dir) && holder.ListsOneByOne() && !p.IsInstalledBy(holder.Installer.Client) {
			return holder
		}
	}
	return nil
}

// LeftOut reports whether the skill is kept from every plugin on purpose: skills are listed one by one,
// no client installs this one, and it is in a sub-folder from which none is listed.
func (p *Place) LeftOut() bool {
	omitting := p.Omitting()
	if omitting == nil || slices.ContainsFunc(p.Plugins, func(holder *Plugin) bool { return holder.Finds(p.dir) }) {
		return false
	}
	group := filepath.Dir(p.dir)
	return group != omitting.DefaultRoot() && !omitting.ListsFrom(group)
}

// IsListedApartFrom reports whether some manifest or entry lists this skill, and not the other.
func (p *Place) IsListedApartFrom(other *Place) bool {
	return slices.ContainsFunc(p.Plugins, func(holder *Plugin) bool { return holder.ListsWithout(p.dir, other.dir) })
}

// Installs returns what each installer makes of the folders that the manifests describe.
func (f *Finder) Installs(manifests []*Manifest) (installs []*plugin.Install) {
	isDone := map[*plugin.Folder]bool{}
	for _, m := range manifests {
		if isDone[m.Folder] {
			continue
		}
		isDone[m.Folder] = true
		listed := map[*pluginFolder]bool{}
		installs = append(installs, m.Folder.Installs(func(dir string) *plugin.Folder {
			folder := f.pluginFolder(m.Project.Through(f.FS), dir)
			listed[folder] = true
			return folder.Folder
		})...)
		// What is wrong in a marketplace can follow from any folder that it lists.
		for folder := range listed {
			for path, aspect := range folder.trace.Paths() {
				m.Trace.Add(path, aspect)
			}
		}
	}
	return installs
}
