package plugin

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/lint/tree"
)

// places is where manifests are, or are put by mistake, as slash-separated paths from the folder that they describe.
type places struct {
	files []string
	// unmistakable holds those that no other software uses.
	unmistakable []string
	// homes holds the folders that are for manifests alone, and starts the first name of each path.
	homes, starts []string
}

var known = sync.OnceValue(func() (p places) {
	for _, in := range installers {
		p.files = slices.Concat(p.files, in.marketplaces, in.manifests, in.misplaced)
		for _, name := range in.own {
			if name != rootManifest && name != rootMarketplace {
				p.unmistakable = append(p.unmistakable, name)
			}
			if home := path.Dir(name); home != "." {
				p.homes = append(p.homes, home)
			}
		}
	}
	for _, name := range p.files {
		start, _, _ := strings.Cut(name, "/")
		p.starts = append(p.starts, start)
	}
	for _, list := range []*[]string{&p.files, &p.homes, &p.starts} {
		*list = slices.Compact(slices.Sorted(slices.Values(*list)))
	}
	return p
})

// ManifestsIn lists the files in dir that are manifests by their name or place.
func ManifestsIn(files *tree.Tree, dir string) (names []string) {
	if !files.HoldsAny(dir, known().starts) {
		return nil
	}
	for _, name := range known().files {
		// In a folder for manifests, a plugin.json describes the folder above and not that one.
		if kind := peek(files, dir, name); kind != tree.Missing && kind != tree.Dir && Top(filepath.Join(dir, name)) == dir {
			names = append(names, name)
		}
	}
	for _, home := range known().homes {
		if peek(files, dir, home) != tree.Dir {
			continue
		}
		entries, _ := files.List(filepath.Join(dir, home))
		for _, e := range entries {
			if name := home + "/" + e.Name; isJSON(e.Name) && e.Kind == tree.File && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func isJSON(name string) bool { return strings.Contains(strings.ToLower(name), ".json") }

// peek is Tree.Peek for a slash-separated path, which may lead through a linked folder.
func peek(files *tree.Tree, dir, name string) (kind tree.Kind) {
	kind = tree.Dir
	for part := range strings.SplitSeq(name, "/") {
		if kind != tree.Dir && kind != tree.Link {
			return tree.Missing
		}
		kind, dir = files.Peek(dir, part), tree.Join(dir, part)
	}
	return kind
}

// Top returns the folder that an absolute path would describe as a manifest, or as a folder of manifests, or "".
// The path need not exist.
func Top(absolute string) string {
	if !isJSON(filepath.Base(absolute)) {
		return cutLongest(absolute, known().homes)
	}
	return cmp.Or(cutLongest(filepath.Dir(absolute), known().homes), cutLongest(absolute, known().files))
}

// cutLongest returns what is left of a path without the longest of these endings, or "" if it has none.
func cutLongest(absolute string, endings []string) (top string) {
	for _, ending := range endings {
		rest, ok := strings.CutSuffix(absolute, filepath.FromSlash("/"+ending))
		if isShorter := top == "" || len(rest) < len(top); ok && isShorter {
			top = rest
		}
	}
	return top
}

// IsOfPlugins reports whether the folder's manifests are those of plugins, and not of other software that uses the same names.
func (f *Folder) IsOfPlugins() bool {
	return len(f.Marketplaces())+len(f.Plugins())+len(f.misplaced()) > 0
}

// looksLikeMarketplace tells a list of plugins from any other file of that name.
func (f *Folder) looksLikeMarketplace(name string) bool {
	d := f.read(name)
	if d.Root == nil {
		return strings.Contains(d.Text, `"plugins"`) && strings.Contains(d.Text, `"source"`)
	}
	hasSource := func(entry *value) bool { return entry.Get("source") != nil }
	return slices.ContainsFunc(itemsOf(d.Root.Get("plugins")), hasSource)
}
