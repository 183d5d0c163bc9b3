package plugin

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// The limits on a manifest, which are enough for ten thousand entries.
const (
	// MaxManifestSize is the most that is read of one.
	MaxManifestSize = 4 << 20
	// Each value can be a problem for each installer, so their number is bounded too.
	maxValues = 100_000
	maxItems  = 10_000
)

var (
	// ErrTooLarge is the error for a manifest past MaxManifestSize.
	ErrTooLarge = fmt.Errorf("it is over the limit of %d MB", MaxManifestSize>>20)
	errTooMany  = fmt.Errorf("it is over the limit of %s values, or of %s in one list or object",
		phrase.Thousands(maxValues), phrase.Thousands(maxItems))
)

// Project is the repository or tree that a folder is in.
type Project struct {
	FS *tree.Tree
	// Repository is the root of the repository, or "".
	Repository string
	// Boundary is the folder that no link is followed out of.
	Boundary string
	// Open reads a file of up to MaxManifestSize. With an error it still returns a file, which has the path.
	Open func(path string) (*source.File, error)
	// Ignores reports whether git leaves out a folder.
	Ignores func(dir string) bool
}

// Folder is a folder that has manifests, or that a marketplace lists. It reads only what is asked of it.
type Folder struct {
	Project
	Dir string
	// Manifests holds the slash-separated path of each manifest in it.
	Manifests []string
	// Marketplaces returns the one that each installer would read here, and Plugins the folder as each would install it.
	Marketplaces func() []*Marketplace
	Plugins      func() []*Plugin

	above     []*Folder
	documents tree.Memo[document]
}

type document struct {
	*jsonfile.Document
	err error
}

// NewFolder prepares to read a folder. manifests is what ManifestsIn has found in it,
// and above holds the folders above it that have some, the outermost first.
func NewFolder(project Project, dir string, manifests []string, above []*Folder) *Folder {
	f := &Folder{Project: project, Dir: dir, Manifests: manifests, above: above}
	f.Marketplaces, f.Plugins = sync.OnceValue(f.readMarketplaces), sync.OnceValue(f.readPlugins)
	return f
}

// Lists reports whether a marketplace in the folder has an entry for dir.
func (f *Folder) Lists(dir string) bool {
	return slices.ContainsFunc(f.Marketplaces(), func(m *Marketplace) bool { return m.byDir[dir] != nil })
}

// isListed reports whether a marketplace here or above has an entry for dir.
func (f *Folder) isListed(dir string) bool {
	return f.Lists(dir) || slices.ContainsFunc(f.above, func(top *Folder) bool { return top.Lists(dir) })
}

// Documents returns the path of each JSON file that has been read. Nothing may be reading the folder.
func (f *Folder) Documents() (paths []string) {
	for path := range f.documents.All() {
		paths = append(paths, path)
	}
	return paths
}

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

func (f *Folder) has(name string) bool { return slices.Contains(f.Manifests, name) }

// first returns the first of these manifests that the folder has, or "".
func (f *Folder) first(names []string) string {
	if i := slices.IndexFunc(names, f.has); i >= 0 {
		return names[i]
	}
	return ""
}

// resolve follows a path from the folder. It leads nowhere if it leaves the project.
func (f *Folder) resolve(written string) tree.Target {
	target := f.FS.Resolve(f.Dir, written)
	if !tree.Within(f.Dir, target.Path) && !tree.Within(f.Boundary, target.Path) {
		target.Kind, target.Respelled = tree.Missing, ""
	}
	return target
}

func (f *Folder) isDir(written string) bool {
	target := f.resolve(written)
	return target.Exists() && target.Kind == tree.Dir
}

// marketplacesFor returns those that an installer reads above the folder and in it, the outermost first.
func (f *Folder) marketplacesFor(in *Installer) (all []*Marketplace) {
	for _, top := range append(slices.Clip(f.above), f) {
		for _, m := range top.Marketplaces() {
			if m.Installer == in {
				all = append(all, m)
			}
		}
	}
	return all
}

func (f *Folder) read(name string) document {
	return f.documents.Get(f.path(name), func() document {
		file, err := f.Open(f.path(name))
		if err == nil && holdsTooMany(file) {
			err = errTooMany
		}
		if err != nil {
			return document{&jsonfile.Document{File: &source.File{Path: file.Path}}, err}
		}
		return document{Document: jsonfile.Parse(file)}
	})
}

func holdsTooMany(file *source.File) bool {
	size := jsonfile.Measure(file.Text)
	return size.Values > maxValues || size.Longest > maxItems
}
