package discover

import (
	"path/filepath"
	"sync"

	"github.com/skilllint/skilllint/lint/archive"
	"github.com/skilllint/skilllint/lint/tree"
)

// archiveProject returns the mounted archive that dir is in as a project of its own, or nil.
// What lies around an archive says nothing about what is in it.
func (f *Finder) archiveProject(dir string) *Project {
	root := ""
	for above := range tree.Upward(dir, "") {
		if f.FS.OnDisk(above) {
			break
		}
		if archive.IsNamed(filepath.Base(above)) {
			root = above
		}
	}
	if root == "" {
		return nil
	}
	return f.projects.Get(root, func() *Project {
		p := &Project{Root: root, Boundary: root, IsArchive: true, FS: f.FS}
		// Everything in an archive ships, whatever an ignore file in it says.
		p.ignores = newIgnores(p.Through(tree.Empty()))
		p.names = sync.OnceValue(func() map[string][]string { return indexNames(p) })
		return p
	})
}
