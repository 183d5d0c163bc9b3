package linttest

import (
	"flag"
	"path/filepath"
	"testing/fstest"

	"github.com/skilllint/skilllint/lint/tree"
)

// Seeds multiplies the number of cases that the property tests try.
var Seeds = flag.Int("seeds", 1, "try this many times as many random cases")

// Absolute returns the path of a name below MemoryRoot.
func Absolute(name string) string { return filepath.Join(MemoryRoot, name) }

// Tree returns a tree in which MemoryRoot is a repository with these files.
// It does not mount them, since a MapFS follows a loop of links for ever.
func Tree(files fstest.MapFS) *tree.Tree {
	overlay := Overlay(files, nil)
	overlay[Absolute(".git")] = tree.Node{Kind: tree.Dir}
	return tree.Empty().With(overlay)
}

// Overlay returns what turns the earlier files into these, except that it takes no executable bit away.
func Overlay(files, earlier fstest.MapFS) tree.Overlay {
	overlay := tree.Overlay{}
	for name := range earlier {
		if files[name] == nil {
			overlay[Absolute(name)] = tree.Node{}
		}
	}
	for name, file := range files {
		node := tree.Node{Kind: tree.File, Content: string(file.Data), MakeExecutable: file.Mode&0o100 != 0}
		if !file.Mode.IsRegular() {
			node.Kind = tree.Link
		}
		if file != earlier[name] {
			overlay[Absolute(name)] = node
		}
	}
	return overlay
}
