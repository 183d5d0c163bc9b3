package linttest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skilllint/skilllint/lint/tree"
)

// Archive returns the files of a txtar archive as they would lie in root, without writing them. "a -> b" names a link.
func Archive(t testing.TB, path, root string) tree.Overlay {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	Must(t, err)
	files := tree.Overlay{}
	for _, file := range archive.Files {
		if name, target, isLink := strings.Cut(file.Name, " -> "); isLink {
			files[filepath.Join(root, name)] = tree.Node{Kind: tree.Link, Content: target}
		} else {
			files[filepath.Join(root, name)] = tree.Text(Expand(string(file.Data)))
		}
	}
	return files
}
