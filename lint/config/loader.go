package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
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
	// Fixed, if set, is used for every path, and no file is looked for.
	Fixed *Config

	nearest tree.Memo[*Config]
	failure atomic.Pointer[error]
}

// None is the configuration that changes nothing.
func None() *Config { return &Config{base: *lint.Defaults(), FailOn: lint.Error} }

// Read reads the configuration file at an absolute path.
func (l *Loader) Read(path string) (*Config, error) {
	var trace tree.Trace
	files := l.Finder.FS.Traced(&trace)
	raw, _, err := files.Read(files.Follow(path).Path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.relative(path), err)
	}
	c, err := Parse(source.Decode(path, raw), l.RuleIDs)
	if mistake, ok := errors.AsType[*Error](err); ok {
		mistake.Path = l.relative(path)
		return nil, mistake
	}
	if c.Baseline != "" {
		trace.Add(files.Follow(c.Baseline).Path, tree.Content)
	}
	c.trace = &trace
	return c, nil
}

func (l *Loader) relative(path string) string { return tree.Relative(l.Finder.WorkDir, path) }

// For returns the configuration for an absolute path. A file with a mistake gives None, and sets Err.
func (l *Loader) For(path string) *Config {
	if l.Fixed != nil {
		return l.Fixed
	}
	return l.forFolder(filepath.Dir(path))
}

// Err returns the first mistake in the files that have been read.
func (l *Loader) Err() error {
	if err := l.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Configured returns the folders whose configuration, or its baseline, has changed.
// everywhere is set when it is the fixed one.
func (l *Loader) Configured(changes *tree.Changes) (dirs []string, everywhere bool) {
	if l.Fixed != nil {
		return nil, l.Fixed.trace.Sees(changes)
	}
	for path := range changes.All() {
		if slices.Contains(FileNames, filepath.Base(path)) {
			dirs = append(dirs, filepath.Dir(path))
		}
	}
	for dir, c := range l.nearest.All() {
		if dir == c.dir && c.trace.Sees(changes) {
			dirs = append(dirs, dir)
		}
	}
	return dirs, false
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
	c, err := l.readInProject(at)
	if err != nil {
		l.failure.CompareAndSwap(nil, &err)
		return None()
	}
	return c
}

// readInProject is Read that follows no link out of the project.
func (l *Loader) readInProject(at discover.Location) (*Config, error) {
	if _, err := at.Project.Follow(at.Path()); err != nil {
		return nil, fmt.Errorf("%s: %w", l.relative(at.Path()), err)
	}
	return l.Read(at.Path())
}
