// Package tree reads folders once and answers questions about paths from those listings,
// so that letter case counts on every operating system and a lookup costs no system call.
package tree

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Kind is what a path names.
type Kind uint8

// The kinds. Special covers pipes, sockets and devices.
const (
	Missing Kind = iota
	File
	Dir
	Link
	Special
)

func kindOf(mode fs.FileMode) Kind {
	switch {
	case mode.IsRegular():
		return File
	case mode&fs.ModeSymlink != 0:
		return Link
	case mode.IsDir():
		return Dir
	}
	return Special
}

// Entry is one name in a folder.
type Entry struct {
	Name string
	Kind Kind
}

// FS caches folder listings by absolute path. The zero value is ready, and safe for concurrent use.
type FS struct {
	listings Memo[listing]
	folded   Memo[map[string]int]
}

type listing struct {
	entries []Entry
	err     error
}

// List returns the entries of dir, sorted by name.
func (t *FS) List(dir string) ([]Entry, error) {
	l := t.listings.Get(dir, func() listing {
		found, err := os.ReadDir(dir)
		entries := make([]Entry, len(found))
		for i, e := range found {
			entries[i] = Entry{e.Name(), kindOf(e.Type())}
		}
		return listing{entries, Reason(err)}
	})
	return l.entries, l.err
}

// Kind tells what dir holds under exactly this name, without following a link.
func (t *FS) Kind(dir, name string) Kind {
	entries, err := t.List(dir)
	if err != nil {
		return lstat(dir, name) // a folder can be closed to listing and still let paths through
	}
	if i, ok := slices.BinarySearchFunc(entries, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) }); ok {
		return entries[i].Kind
	}
	return Missing
}

// Peek is Kind for a folder that may be large and is not otherwise needed, so it is not listed.
func (t *FS) Peek(dir, name string) Kind {
	if t.listings.Has(dir) {
		return t.Kind(dir, name)
	}
	return lstat(dir, name)
}

func lstat(dir, name string) Kind {
	info, err := os.Lstat(Join(dir, name))
	if err != nil {
		return Missing
	}
	return kindOf(info.Mode())
}

// Target is where a relative path leads.
type Target struct {
	// Path is absolute, with the links on the way followed.
	Path string
	// Kind is never Link: a link that leads nowhere is Missing.
	Kind Kind
	// Respelled is the relative path as the disk spells it, when only its letter case was wrong.
	Respelled string
}

// Exists reports whether the path leads somewhere exactly as it was written.
func (t Target) Exists() bool { return t.Kind != Missing && t.Respelled == "" }

// Resolve follows a slash-separated relative path from dir.
func (t *FS) Resolve(dir, relative string) Target {
	target := Target{Path: dir, Kind: Dir}
	names, respelled := strings.Split(relative, "/"), false
	for i, name := range names {
		switch {
		case name == "" || name == ".":
			continue
		case name == "..":
			target.Path, target.Kind = filepath.Dir(target.Path), Dir
			continue
		case target.Kind != Dir:
			return Target{Path: filepath.Join(target.Path, strings.Join(names[i:], "/"))}
		}
		kind := t.Kind(target.Path, name)
		if kind == Missing {
			if near, ok := t.otherSpelling(target.Path, name); ok {
				// Git and macOS disagree on composed characters, so only a change of case counts.
				respelled = respelled || norm.NFC.String(near.Name) != norm.NFC.String(name)
				names[i], name, kind = near.Name, near.Name, near.Kind
			}
		}
		target.Path, target.Kind = Join(target.Path, name), kind
		if kind == Link {
			target = Follow(target.Path)
		}
	}
	if respelled && target.Kind != Missing {
		target.Respelled = strings.Join(names, "/")
	}
	return target
}

func (t *FS) otherSpelling(dir, name string) (Entry, bool) {
	fold := func(name string) string { return strings.ToLower(norm.NFC.String(name)) }
	entries, _ := t.List(dir)
	// Thousands of skills may each look in the one folder that holds them all.
	i, ok := t.folded.Get(dir, func() map[string]int {
		index := make(map[string]int, len(entries))
		for i, e := range slices.Backward(entries) {
			index[fold(e.Name)] = i
		}
		return index
	})[fold(name)]
	if !ok {
		return Entry{}, false
	}
	return entries[i], true
}

// Follow resolves every link in an absolute path.
func Follow(path string) Target {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return Target{Path: path}
	}
	info, err := os.Stat(resolved)
	if err != nil {
		return Target{Path: path}
	}
	return Target{Path: resolved, Kind: kindOf(info.Mode())}
}

// Listed returns every folder that has been listed.
func (t *FS) Listed() (dirs []string) {
	t.listings.slots.Range(func(dir, _ any) bool {
		dirs = append(dirs, dir.(string))
		return true
	})
	return dirs
}
