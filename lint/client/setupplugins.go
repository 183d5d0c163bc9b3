package client

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/tree"
)

// pluginSettings holds, by id, each plugin that `enabledPlugins` names: nil if it is on, or what turns it off.
type pluginSettings map[string]*Override

func (s *pluginSettings) add(enabled map[string]bool, file string) {
	if *s == nil {
		*s = pluginSettings{}
	}
	for id, on := range enabled {
		(*s)[id] = offUnless(on, "enabledPlugins", file)
	}
}

func offUnless(on bool, setting, file string) *Override {
	if on {
		return nil
	}
	return &Override{Exposure: Off, Setting: setting, File: file}
}

// pluginEntry is a plugin.json, or an entry of a marketplace.json.
type pluginEntry struct {
	Name           string
	Source, Skills any
}

// listed returns the paths in `skills`, which is one or a list.
func (e pluginEntry) listed(dir string) (paths []string) {
	items, isList := e.Skills.([]any)
	if !isList {
		items = []any{e.Skills}
	}
	for _, item := range items {
		if written, ok := item.(string); ok {
			paths = append(paths, filepath.Join(dir, written))
		}
	}
	return paths
}

// listedOrDefault is for the clients in which `skills` replaces the folder of that name.
func (e pluginEntry) listedOrDefault(dir string) []string {
	if paths := e.listed(dir); paths != nil {
		return paths
	}
	return []string{filepath.Join(dir, "skills")}
}

// manifest reads the first plugin.json that one of these folders of a plugin has.
func (r *settingsReader) manifest(dir string, folders ...string) (entry pluginEntry, found bool) {
	found = slices.ContainsFunc(folders, func(folder string) bool { return r.decode(filepath.Join(dir, folder, "plugin.json"), &entry) })
	return entry, found
}

// offer returns a plugin's entry in the marketplace at top, and its folder there if it has one.
func (r *settingsReader) offer(top, name string, folders ...string) (entry pluginEntry, dir string) {
	var marketplace struct{ Plugins []pluginEntry }
	for _, folder := range folders {
		if top != "" && r.decode(filepath.Join(top, folder, "marketplace.json"), &marketplace) {
			break
		}
	}
	if i := slices.IndexFunc(marketplace.Plugins, func(e pluginEntry) bool { return e.Name == name }); i >= 0 {
		entry = marketplace.Plugins[i]
	}
	if written, isLocal := entry.Source.(string); isLocal {
		dir = filepath.Join(top, written)
	}
	return entry, dir
}

type knownMarketplace struct {
	Source          struct{ Source, Path string }
	InstallLocation string
}

// isLive is true of a marketplace in a local folder, whose plugins are read where they are.
func (m knownMarketplace) isLive() bool { return m.Source.Source == "directory" }

func claudePlugins(r *settingsReader, settings pluginSettings) {
	var installed struct {
		Plugins map[string][]struct{ InstallPath, ProjectPath string }
	}
	var marketplaces map[string]knownMarketplace
	r.decode(r.inHome(".claude/plugins/installed_plugins.json"), &installed)
	r.decode(r.inHome(".claude/plugins/known_marketplaces.json"), &marketplaces)
	for _, id := range slices.Sorted(maps.Keys(installed.Plugins)) {
		name, market, _ := strings.Cut(id, "@")
		off, isNamed := settings[id]
		if !isNamed {
			off = offUnless(false, "enabledPlugins", r.inHome(".claude/settings.json"))
		}
		entry, source := r.offer(marketplaces[market].InstallLocation, name, r.client.PluginFolder)
		for _, install := range installed.Plugins[id] {
			if install.ProjectPath != "" && !tree.Within(install.ProjectPath, r.WorkDir) {
				continue
			}
			dir := install.InstallPath
			if marketplaces[market].isLive() {
				dir = cmp.Or(source, dir)
			}
			sharesRoot := source != "" && source == filepath.Clean(marketplaces[market].InstallLocation)
			r.Plugins = append(r.Plugins, claudePlugin(r, name, dir, entry, sharesRoot, off))
		}
	}
	// A plugin that is dropped into a skills folder needs no installing. A project's waits until the folder is trusted.
	for _, dir := range slices.Concat(r.folders(r.inHome(".claude/skills")), r.folders(filepath.Join(r.WorkDir, ".claude", "skills"))) {
		if manifest, isPlugin := r.manifest(dir, r.client.PluginFolder); isPlugin {
			r.Plugins = append(r.Plugins, claudePlugin(r, manifest.Name, dir, pluginEntry{}, false, settings[manifest.Name+"@skills-dir"]))
		}
	}
}

// claudePlugin adds what is listed to skills/, except that the plugins which share a marketplace's root get only what they list.
func claudePlugin(r *settingsReader, name, dir string, entry pluginEntry, sharesRoot bool, off *Override) InstalledPlugin {
	manifest, _ := r.manifest(dir, r.client.PluginFolder)
	plugin := InstalledPlugin{Name: cmp.Or(manifest.Name, name), Roots: slices.Concat(manifest.listed(dir), entry.listed(dir)), Off: off}
	switch usual := filepath.Join(dir, "skills"); {
	case sharesRoot && entry.listed(dir) != nil:
	case plugin.Roots == nil && r.Files.Follow(usual).Kind == tree.Missing:
		plugin.Roots = []string{dir}
	default:
		plugin.Roots = append(plugin.Roots, usual)
	}
	return plugin
}

func codexPlugin(r *settingsReader, id string, off *Override) {
	name, market, _ := strings.Cut(id, "@")
	// Codex removes a plugin's other versions as it installs one.
	for _, dir := range r.folders(r.inHome(path.Join(".codex/plugins/cache", market, name))) {
		manifest, _ := r.manifest(dir, r.client.PluginFolder, ".claude-plugin", ".cursor-plugin")
		r.Plugins = append(r.Plugins, InstalledPlugin{name, manifest.listedOrDefault(dir), off})
	}
}

var copilotManifestFolders = []string{".plugin", ".", ".github/plugin", ".claude-plugin"}

func copilotPlugins(r *settingsReader, settings pluginSettings, marketplaces map[string]knownMarketplace) {
	add := func(name, dir string, off *Override) {
		manifest, _ := r.manifest(dir, copilotManifestFolders...)
		r.Plugins = append(r.Plugins, InstalledPlugin{name, manifest.listedOrDefault(dir), off})
	}
	var config struct {
		InstalledPlugins []struct {
			Name, Marketplace string
			CachePath         string `json:"cache_path"`
		}
	}
	r.decode(r.inHome(".copilot/config.json"), &config)
	for _, plugin := range config.InstalledPlugins {
		add(plugin.Name, plugin.CachePath, settings[plugin.Name+"@"+plugin.Marketplace])
	}
	for _, id := range slices.Sorted(maps.Keys(settings)) {
		name, market, _ := strings.Cut(id, "@")
		if _, dir := r.offer(marketplaces[market].Source.Path, name, copilotManifestFolders...); dir != "" {
			add(name, dir, settings[id])
		}
	}
}

func geminiExtensions(r *settingsReader) {
	var enablement map[string]struct{ Overrides []string }
	file := r.inHome(".gemini/extensions/extension-enablement.json")
	r.decode(file, &enablement)
	for _, dir := range r.folders(r.inHome(".gemini/extensions")) {
		var install struct{ Source, Type string }
		if r.decode(filepath.Join(dir, ".gemini-extension-install.json"), &install); install.Type == "link" {
			dir = install.Source
		}
		var manifest struct{ Name string }
		if !r.decode(filepath.Join(dir, "gemini-extension.json"), &manifest) {
			continue
		}
		// Each override is a folder with a * after it, and a ! before it if the extension is off there. The last that fits wins.
		on := true
		for _, override := range enablement[manifest.Name].Overrides {
			folder, turnsOff := strings.CutPrefix(strings.TrimSuffix(override, "*"), "!")
			if tree.Within(filepath.Clean(folder), r.WorkDir) {
				on = !turnsOff
			}
		}
		r.Plugins = append(r.Plugins, InstalledPlugin{manifest.Name, []string{filepath.Join(dir, "skills")}, offUnless(on, "overrides", file)})
	}
}
