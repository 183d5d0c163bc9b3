// Package config reads .skilllint.yaml.
package config

import (
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/tree"
)

// Config is one configuration file.
type Config struct {
	// Baseline is the absolute path of the baseline, or "".
	Baseline string
	// FailOn is the least severity that fails a run, or Off if none does.
	FailOn lint.Severity

	dir           string
	base          lint.Settings
	exclude       *patterns
	overrides     []override
	overrideIndex patternIndex
	// trace holds the files that it was read from or names.
	trace *tree.Trace
}

type override struct {
	paths   *patterns
	changes []change
}

// change is one setting, as what it does to the others.
type change func(*lint.Settings)

// SettingKeys are the keys that may stand at the top of the file, or in an override.
var SettingKeys = []string{"rules", "clients", "strict", "max-tokens", "max-lines", "extra-fields"}

// TopKeys are the keys that may stand only at the top of the file.
var TopKeys = []string{"exclude", "overrides", "baseline", "fail-on"}

// ParseFailOn reads the level at which a run fails: error, warning, note or never.
func ParseFailOn(name string) (level lint.Severity, ok bool) {
	if name == "never" {
		return lint.Off, true
	}
	level, err := lint.ParseSeverity(name)
	return level, err == nil
}

// Settings returns the settings for an absolute path.
func (c *Config) Settings(path string) *lint.Settings {
	settings := c.base
	if path == c.dir || !tree.Within(c.dir, path) {
		return &settings
	}
	relative := tree.Relative(c.dir, path)
	if c.exclude != nil {
		settings.Excluded, settings.Excludes = c.exclude.match(relative, false), c.excludes
	}
	for _, i := range c.overrideIndex.candidates(relative) {
		if o := c.overrides[i]; o.paths.match(relative, false) {
			for _, apply := range o.changes {
				apply(&settings)
			}
		}
	}
	return &settings
}

func (c *Config) excludes(path string, isDir bool) bool {
	return path != c.dir && tree.Within(c.dir, path) && c.exclude.match(tree.Relative(c.dir, path), isDir)
}
