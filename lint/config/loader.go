package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// FileNames are the names that a configuration file may have.
var FileNames = []string{".skilllint.yaml", ".skilllint.yml"}

// Loader finds the configuration for each path: the nearest file at or above it, up to the root of its repository.
type Loader struct {
	RuleIDs []string
	Finder  *discover.Finder
	// WorkDir is the folder that the paths in errors are relative to.
	WorkDir string
	// Fixed, if set, is used for every path, and no file is looked for.
	Fixed *Config

	nearest tree.Memo[*Config]
	failure atomic.Pointer[error]
}

// None is the configuration that changes nothing.
func None() *Config { return &Config{base: *lint.Defaults()} }

// Read reads the configuration file at an absolute path.
func (l *Loader) Read(path string) (*Config, error) {
	raw, _, err := tree.Read(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", tree.Relative(l.WorkDir, path), err)
	}
	c, err := Parse(source.Decode(path, raw), l.RuleIDs)
	if mistake, ok := errors.AsType[*Error](err); ok {
		mistake.Path = tree.Relative(l.WorkDir, path)
	}
	return c, err
}

// Settings returns the settings for an absolute path. A file with a mistake gives the defaults, and sets Err.
func (l *Loader) Settings(path string) *lint.Settings {
	if l.Fixed != nil {
		return l.Fixed.Settings(path)
	}
	return l.forFolder(filepath.Dir(path)).Settings(path)
}

// Err returns the first mistake in the files that have been read.
func (l *Loader) Err() error {
	if err := l.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (l *Loader) forFolder(dir string) *Config {
	return l.nearest.Get(dir, func() *Config {
		for _, name := range FileNames {
			if at := l.Finder.Existing(dir, name); at.Kind != tree.Missing {
				return l.load(at)
			}
		}
		if parent := filepath.Dir(dir); parent != dir && l.Finder.Repository(dir) != dir {
			return l.forFolder(parent)
		}
		return None()
	})
}

func (l *Loader) load(at discover.Location) *Config {
	var c *Config
	_, err := tree.FollowWithin(at.Project.Root, at.Path())
	if err != nil {
		err = fmt.Errorf("%s: %w", tree.Relative(l.WorkDir, at.Path()), err)
	} else if c, err = l.Read(at.Path()); err == nil {
		return c
	}
	l.failure.CompareAndSwap(nil, &err)
	return None()
}
