// Package tree is the one view of the files that everything lints through: the disk, an archive or memory,
// with unsaved changes laid over it. Paths are absolute and clean.
//
// A folder is read once, and questions about paths are answered from those listings,
// so that letter case counts on every operating system and a lookup costs no system call.
package tree

import (
	"io/fs"
	"slices"
	"strings"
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

// Info describes a path, without following a link.
type Info struct {
	Kind       Kind
	Size       int64
	Executable bool
	// MadeExecutable is set when an overlay has set that bit.
	MadeExecutable bool
}

// backend is where a tree's files come from.
type backend interface {
	list(dir string) ([]Entry, error)
	kind(dir, name string) Kind
	stat(path string) (Info, error)
	readLink(path string) (string, error)
	// read returns at most limit bytes of a regular file, and its whole size.
	read(path string, limit int64) (data string, size int64, err error)
	onDisk(path string) bool
}

// Tree is a view of files. It is safe for concurrent use.
type Tree struct {
	backend backend
	cache   *cache
	trace   *Trace
}

type cache struct {
	listings Memo[listing]
	folded   Memo[map[string]int]
}

type listing struct {
	entries []Entry
	err     error
}

func newTree(b backend) *Tree { return &Tree{backend: b, cache: &cache{}} }

// Traced returns the same view, which notes in trace each path that is looked at. With nil it notes nothing.
func (t *Tree) Traced(trace *Trace) *Tree {
	if trace == t.trace {
		return t
	}
	return &Tree{t.backend, t.cache, trace}
}

// Forget drops the listings that have been read.
func (t *Tree) Forget() {
	t.cache.listings.Clear()
	t.cache.folded.Clear()
}

// OnDisk reports whether a path is one that other programs see too.
func (t *Tree) OnDisk(path string) bool { return t.backend.onDisk(path) }

// List returns the entries of dir, sorted by name. The caller must not change them.
func (t *Tree) List(dir string) ([]Entry, error) {
	t.trace.Add(dir, Listing)
	return t.entries(dir)
}

func (t *Tree) entries(dir string) ([]Entry, error) {
	l := t.cache.listings.Get(dir, func() listing {
		entries, err := t.backend.list(dir)
		return listing{entries, Reason(err)}
	})
	return l.entries, l.err
}

// Kind tells what dir holds under exactly this name, without following a link.
func (t *Tree) Kind(dir, name string) Kind {
	t.trace.addName(dir, name)
	return t.listedKind(dir, name)
}

func (t *Tree) listedKind(dir, name string) Kind {
	entries, err := t.entries(dir)
	if err != nil {
		return t.backend.kind(dir, name) // a folder can be closed to listing and still let paths through
	}
	if i, ok := findEntry(entries, name); ok {
		return entries[i].Kind
	}
	return Missing
}

func findEntry(sorted []Entry, name string) (int, bool) {
	return slices.BinarySearchFunc(sorted, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
}

// Peek is Kind for a folder that may be large and is not otherwise needed, so it is not listed.
func (t *Tree) Peek(dir, name string) Kind {
	t.trace.addName(dir, name)
	if t.cache.listings.Has(dir) {
		return t.listedKind(dir, name)
	}
	return t.backend.kind(dir, name)
}

// HoldsAny reports whether Peek would find one of the names in dir. It looks for the listing once.
func (t *Tree) HoldsAny(dir string, names []string) bool {
	if t.cache.listings.Has(dir) {
		if entries, err := t.entries(dir); err == nil {
			return slices.ContainsFunc(names, func(name string) bool {
				t.trace.addName(dir, name)
				_, found := findEntry(entries, name)
				return found
			})
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return t.Peek(dir, name) != Missing })
}

// NoteSearchFor tells the trace that the work depends on every path with this name, wherever it is.
func (t *Tree) NoteSearchFor(name string) { t.trace.Add(name, Anywhere) }

// Stat describes a path, without following a link.
func (t *Tree) Stat(path string) (Info, error) {
	t.trace.Add(path, Content)
	info, err := t.backend.stat(path)
	return info, Reason(err)
}

// ReadLink returns what a symbolic link holds.
func (t *Tree) ReadLink(path string) (string, error) {
	t.trace.Add(path, Content)
	target, err := t.backend.readLink(path)
	return target, Reason(err)
}
