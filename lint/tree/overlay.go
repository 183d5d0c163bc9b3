package tree

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Overlay is files that are not saved, by path: an editor's text, standard input, or a fix that is being tried.
// The folders above them need not exist.
type Overlay map[string]Node

// Node is what an overlay has at one path.
type Node struct {
	// Kind is Missing for a file that is taken away.
	Kind Kind
	// Content is the bytes of a file, or what a link holds.
	Content string
	// MakeExecutable sets that bit. Without it, the file has the mode of the one below.
	MakeExecutable bool
}

// Text is the node of a regular file.
func Text(content string) Node { return Node{Kind: File, Content: content} }

// With returns a tree that has the overlay's files in place of its own.
func (t *Tree) With(files Overlay) *Tree {
	o := &overlay{below: t.Traced(nil), nodes: Overlay{}, children: map[string]map[string]Kind{}}
	// One overlay on another becomes one, so that the rounds of a fix do not pile up.
	if earlier, ok := t.backend.(*overlay); ok {
		o.below, o.nodes = earlier.below, maps.Clone(earlier.nodes)
	}
	for path, node := range files {
		node.MakeExecutable = node.MakeExecutable || o.nodes[path].MakeExecutable
		o.nodes[path] = node
	}
	// What is there has the last word, since a file may have given way to a folder, or a folder to a file.
	for path, node := range o.nodes {
		if node.Kind == Missing {
			o.enter(path, Missing)
		}
	}
	for path, node := range o.nodes {
		if node.Kind != Missing {
			o.enter(path, node.Kind)
		}
	}
	return newTree(o)
}

type overlay struct {
	below *Tree
	nodes Overlay
	// children holds, for each folder, the entries that the overlay decides.
	children map[string]map[string]Kind
}

// enter lists a path in its folder, and that folder in those above.
func (o *overlay) enter(path string, kind Kind) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir == path {
		return
	}
	if o.children[dir] == nil {
		o.children[dir] = map[string]Kind{}
	}
	isListed := o.children[dir][name] != Missing
	o.children[dir][name] = kind
	if kind != Missing && !isListed {
		o.enter(dir, Dir)
	}
}

func (o *overlay) list(dir string) ([]Entry, error) {
	entries, err := o.below.entries(dir)
	own := o.children[dir]
	if own == nil {
		return entries, err
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool {
		_, replaced := own[e.Name]
		return replaced
	})
	for name, kind := range own {
		if kind != Missing {
			entries = append(entries, Entry{name, kind})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, nil
}

func (o *overlay) kind(dir, name string) Kind {
	if kind, ok := o.children[dir][name]; ok {
		return kind
	}
	return o.below.Peek(dir, name)
}

func (o *overlay) stat(path string) (Info, error) {
	node, ok := o.nodes[path]
	switch {
	case o.children[filepath.Dir(path)][filepath.Base(path)] == Dir, filepath.Dir(path) == path:
		return Info{Kind: Dir}, nil
	case !ok:
		return o.below.backend.stat(path)
	case node.Kind == Missing:
		return Info{}, fs.ErrNotExist
	}
	saved, _ := o.below.backend.stat(path)
	return Info{node.Kind, int64(len(node.Content)), saved.Executable || node.MakeExecutable, node.MakeExecutable}, nil
}

func (o *overlay) readLink(path string) (string, error) {
	if node := o.nodes[path]; node.Kind == Link {
		return node.Content, nil
	}
	return o.below.backend.readLink(path)
}

func (o *overlay) read(path string, limit int64) (string, int64, error) {
	node, ok := o.nodes[path]
	switch {
	case !ok:
		return o.below.backend.read(path, limit)
	case node.Kind == Missing:
		return "", 0, fs.ErrNotExist
	case node.Kind != File:
		return "", 0, ErrNotRegular
	}
	size := int64(len(node.Content))
	return node.Content[:min(size, limit)], size, nil
}

func (o *overlay) onDisk(path string) bool { return o.below.OnDisk(path) }

// Changes returns how the overlay makes a tree differ from below.
func (files Overlay) Changes(below *Tree) *Changes {
	changes := NewChanges()
	above := sync.OnceValue(func() *Tree { return below.With(files) })
	for path, node := range files {
		// What is behind a link is replaced whole.
		if node.Kind != Link && below.Peek(filepath.Dir(path), filepath.Base(path)) == node.Kind {
			changes.Edit(path)
			continue
		}
		changes.Move(path)
		// A folder may have come with the file, or gone with it.
		without := below
		if node.Kind == Missing {
			without = above()
		}
		for dir := range Upward(filepath.Dir(path), "") {
			if info, _ := without.Stat(dir); info.Kind == Dir {
				break
			}
			changes.Move(dir)
		}
	}
	return changes
}
