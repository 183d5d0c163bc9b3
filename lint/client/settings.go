package client

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

var claudeExposures = map[string]Exposure{"on": Full, "name-only": NameOnly, "user-invocable-only": UserOnly, "off": Off}

func claudeSettings(r *settingsReader) {
	files := []string{
		r.inHome(".claude/settings.json"),
		filepath.Join(r.WorkDir, ".claude", "settings.json"), filepath.Join(r.WorkDir, ".claude", "settings.local.json"),
	}
	plugins := pluginSettings{}
	for _, file := range slices.Compact(files) {
		var settings struct {
			SkillOverrides map[string]string
			EnabledPlugins map[string]bool
		}
		r.decode(file, &settings)
		for name, value := range settings.SkillOverrides {
			o := Override{Exposure: claudeExposures[value], Setting: "skillOverrides", File: file, name: name}
			r.overrides = append(r.overrides, o)
		}
		plugins.add(settings.EnabledPlugins, file)
	}
	claudePlugins(r, plugins)
}

func codexSettings(r *settingsReader) {
	var settings struct {
		Skills struct {
			Config []struct {
				Path, Name string
				Enabled    bool
			}
		}
		Plugins map[string]struct{ Enabled *bool }
	}
	file := r.inHome(".codex/config.toml")
	r.decode(file, &settings)
	for _, entry := range settings.Skills.Config {
		o := Override{Setting: "skills.config", File: file, name: entry.Name}
		if entry.Path != "" {
			o.name, o.path = "", r.absolute(filepath.Dir(file), entry.Path)
		}
		if !entry.Enabled {
			o.Exposure = Off
		}
		r.overrides = append(r.overrides, o)
	}
	for _, id := range slices.Sorted(maps.Keys(settings.Plugins)) {
		enabled := settings.Plugins[id].Enabled
		codexPlugin(r, id, offUnless(enabled == nil || *enabled, "plugins", file))
	}
}

func copilotSettings(r *settingsReader) {
	var settings struct {
		DisabledSkills, SkillDirectories []string
		EnabledPlugins                   map[string]bool
		ExtraKnownMarketplaces           map[string]knownMarketplace
	}
	file := r.inHome(".copilot/settings.json")
	r.decode(file, &settings)
	r.turnOff(settings.DisabledSkills, "disabledSkills", file)
	for _, dir := range append(strings.Split(r.Getenv("COPILOT_SKILLS_DIRS"), ","), settings.SkillDirectories...) {
		if dir != "" {
			r.ExtraRoots = append(r.ExtraRoots, r.absolute(r.WorkDir, dir))
		}
	}
	plugins := pluginSettings{}
	plugins.add(settings.EnabledPlugins, file)
	copilotPlugins(r, plugins, settings.ExtraKnownMarketplaces)
}

func geminiSettings(r *settingsReader) {
	skillsDisabled(".gemini/settings.json")(r)
	geminiExtensions(r)
}

func openCodeSettings(r *settingsReader) {
	dirs := []string{r.inHome(".config/opencode")}
	for _, dir := range slices.Backward(r.client.Reach.Folders(r.Machine)) {
		dirs = append(dirs, dir, filepath.Join(dir, ".opencode"))
	}
	for _, dir := range dirs {
		if dir != "" {
			openCodeFile(r, filepath.Join(dir, "opencode.json"))
			openCodeFile(r, filepath.Join(dir, "opencode.jsonc"))
		}
	}
	if dir := r.Getenv("OPENCODE_CONFIG_DIR"); dir != "" {
		r.ExtraRoots = append(r.ExtraRoots, filepath.Join(r.absolute(r.WorkDir, dir), "skills"))
	}
}

func openCodeFile(r *settingsReader, file string) {
	var settings struct {
		Skills     struct{ Paths []string }
		Permission struct{ Skill any }
	}
	r.decode(file, &settings)
	for _, dir := range settings.Skills.Paths {
		r.ExtraRoots = append(r.ExtraRoots, r.absolute(r.WorkDir, dir))
	}
	actions, isMap := settings.Permission.Skill.(map[string]any)
	if !isMap && settings.Permission.Skill != nil {
		actions = map[string]any{"*": settings.Permission.Skill}
	}
	// The last pattern that matches wins, and authors write the general ones first.
	byLength := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	for _, pattern := range slices.SortedFunc(maps.Keys(actions), byLength) {
		o := Override{Setting: "permission.skill", File: file, name: pattern}
		if actions[pattern] == "deny" {
			o.Exposure = Off
		}
		r.overrides = append(r.overrides, o)
	}
}

func piSettings(r *settingsReader) {
	for _, file := range []string{r.inHome(".pi/agent/settings.json"), filepath.Join(r.WorkDir, ".pi", "settings.json")} {
		var settings struct{ Skills []string }
		r.decode(file, &settings)
		for _, entry := range settings.Skills {
			o := Override{Exposure: Off, Setting: "skills", File: file}
			switch base := filepath.Dir(file); {
			case strings.HasPrefix(entry, "-"):
				o.path = r.absolute(base, entry[1:])
			case strings.HasPrefix(entry, "+"):
				o.Exposure, o.path = Full, r.absolute(base, entry[1:])
			case strings.HasPrefix(entry, "!"):
				o.name = entry[1:]
			default:
				r.ExtraRoots = append(r.ExtraRoots, r.absolute(base, entry))
				continue
			}
			r.overrides = append(r.overrides, o)
		}
	}
}

func openClawSettings(r *settingsReader) {
	var settings struct {
		Skills struct {
			Entries map[string]struct{ Enabled *bool }
			Load    struct{ ExtraDirs []string }
		}
	}
	file := r.inHome(".openclaw/openclaw.json")
	r.decode(file, &settings)
	for name, entry := range settings.Skills.Entries {
		if entry.Enabled != nil && !*entry.Enabled {
			r.turnOff([]string{name}, "skills.entries", file)
		}
	}
	for _, dir := range settings.Skills.Load.ExtraDirs {
		r.ExtraRoots = append(r.ExtraRoots, r.absolute(r.WorkDir, dir))
	}
}

// disabledSkills reads the list of that name, which several clients have, from the user's file and the project's.
func disabledSkills(relative string) func(*settingsReader) {
	return func(r *settingsReader) {
		for _, file := range r.layers(relative) {
			var settings struct{ DisabledSkills []string }
			r.decode(file, &settings)
			r.turnOff(settings.DisabledSkills, "disabledSkills", file)
		}
	}
}

// skillsDisabled is disabledSkills for the clients that call it skills.disabled.
func skillsDisabled(relative string) func(*settingsReader) {
	return func(r *settingsReader) {
		for _, file := range r.layers(relative) {
			var settings struct{ Skills struct{ Disabled []string } }
			r.decode(file, &settings)
			r.turnOff(settings.Skills.Disabled, "skills.disabled", file)
		}
	}
}
