package client

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/tree"
)

// pluginSettings holds, by id, each plugin that `enabledPlugins` names: nil if it is on, or what turns it off.
type pluginSettings map[string]*Override

func (s pluginSettings) add(enabled map[string]bool, file string) {
	for id, on := range enabled {
		s[id] = offUnless(on, "enabledPlugins", file)
	}
}

func offUnless(on bool, setting, file string) *Override {
	if on {
		return nil
	}
	return &Override{Exposure: Off, Setting: setting, File: file}
}

type knownMarketplace struct {
	Source          struct{ Source, Path string }
	InstallLocation string
}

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
		// The plugins of a marketplace in a local folder are read where they are.
		top, isLive := marketplaces[market].InstallLocation, marketplaces[market].Source.Source == "directory"
		for _, install := range installed.Plugins[id] {
			if install.ProjectPath == "" || tree.Within(install.ProjectPath, r.WorkDir) {
				plugin := InstalledPlugin{Name: name, Dir: install.InstallPath, Marketplace: top, IsLive: isLive, Off: off}
				r.Plugins = append(r.Plugins, plugin)
			}
		}
	}
	// A plugin that is dropped into a skills folder needs no installing. A project's waits until the folder is trusted.
	for _, dir := range slices.Concat(r.folders(r.inHome(".claude/skills")), r.folders(filepath.Join(r.WorkDir, ".claude", "skills"))) {
		var manifest struct{ Name string }
		if r.decode(filepath.Join(dir, r.client.PluginFolder, "plugin.json"), &manifest) {
			r.Plugins = append(r.Plugins, InstalledPlugin{Name: manifest.Name, Dir: dir, Off: settings[manifest.Name+"@skills-dir"]})
		}
	}
}

func codexPlugin(r *settingsReader, id string, off *Override) {
	name, market, _ := strings.Cut(id, "@")
	// Codex removes a plugin's other versions as it installs one.
	for _, dir := range r.folders(r.inHome(path.Join(".codex/plugins/cache", market, name))) {
		r.Plugins = append(r.Plugins, InstalledPlugin{Name: name, Dir: dir, Off: off})
	}
}

func copilotPlugins(r *settingsReader, settings pluginSettings, marketplaces map[string]knownMarketplace) {
	var config struct {
		InstalledPlugins []struct {
			Name, Marketplace string
			CachePath         string `json:"cache_path"`
		}
	}
	r.decode(r.inHome(".copilot/config.json"), &config)
	for _, plugin := range config.InstalledPlugins {
		off := settings[plugin.Name+"@"+plugin.Marketplace]
		r.Plugins = append(r.Plugins, InstalledPlugin{Name: plugin.Name, Dir: plugin.CachePath, Off: off})
	}
	for _, id := range slices.Sorted(maps.Keys(settings)) {
		name, market, _ := strings.Cut(id, "@")
		if top := marketplaces[market].Source.Path; top != "" {
			r.Plugins = append(r.Plugins, InstalledPlugin{Name: name, Marketplace: top, IsLive: true, Off: settings[id]})
		}
	}
}

func geminiExtensions(r *settingsReader) {
	var enablement map[string]struct{ Overrides []string }
	file := r.inHome(".gemini/extensions/extension-enablement.json")
	r.decode(file, &enablement)
	for _, dir := range r.folders(r.inHome(".gemini/extensions")) {
		var install struct{ Source, Type string }
		r.decode(filepath.Join(dir, ".gemini-extension-install.json"), &install)
		if install.Type == "link" {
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
		r.Plugins = append(r.Plugins, InstalledPlugin{Name: manifest.Name, Dir: dir, Off: offUnless(on, "overrides", file)})
	}
}
