package plugin

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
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
	// Open reads a file of up to MaxManifestSize.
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

// NewFolder prepares to read a folder. manifests is what ManifestsIn has found, and above holds the folders above it that have some.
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

// open reads a JSON object, and reports what keeps the installer from reading it.
// The checker that it returns has a nil root if nothing can be made of the file.
func (c *checker) open(name string, kind Kind) *checker {
	d := c.read(name)
	c = c.in(d.Document)
	base := path.Base(name)
	if d.err != nil {
		problem := c.report(kind, source.Span{}, "%s cannot be read: %v", base, d.err)
		switch {
		case errors.Is(d.err, tree.ErrOutside):
			problem.Effect, problem.Doubt = unknown, MaybeMeant
		case errors.Is(d.err, ErrTooLarge), errors.Is(d.err, errTooMany):
			problem.Effect = unknown
		}
		return c
	}
	c.checkEncoding(kind, base)
	if d.Err != nil {
		problem := c.report(kind, d.Err.At, "%s cannot be read: %v", base, d.Err)
		switch {
		case d.HasComments:
			problem.withFix("remove the comments", false, d.Repairs...)
		case d.Repairs != nil:
			problem.withFix("remove the trailing comma", true, d.Repairs...)
		}
	}
	if d.Root != nil && !d.Root.Is(frontmatter.Map) {
		c.report(kind, source.At(d.Root.Span.Start), "%s is %s, and has to be an object", base, describe(d.Root))
		return c.in(&jsonfile.Document{File: d.File})
	}
	return c
}

func (c *checker) checkEncoding(kind Kind, base string) {
	mark := source.Span{End: len(source.BOM)}
	switch {
	case c.doc.IsUTF16():
		c.report(kind, source.Span{}, "%s is UTF-16, not UTF-8", base).withFix("save it as UTF-8", true, source.Delete(mark))
	case strings.HasPrefix(c.doc.Text, source.BOM) && !c.installer.acceptsBOM:
		c.report(kind, source.Span{}, "%s starts with a byte order mark (BOM)", base).
			withFix("remove the byte order mark", true, source.Delete(mark))
	}
}
