package plugin

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// SetupOn reads a client's settings on a machine, and where each plugin that it has been given keeps its skills.
func SetupOn(c *client.Client, m *client.Machine) *client.Setup {
	setup := c.SetupOn(m)
	i := slices.IndexFunc(installers, func(in *Installer) bool { return in.Client == c })
	if i < 0 {
		return setup
	}
	r := &installedReader{machine: m, installer: installers[i], setup: setup}
	for i := range setup.Plugins {
		r.complete(&setup.Plugins[i])
	}
	return setup
}

// installedReader reads the plugins that one client has installed.
type installedReader struct {
	machine   *client.Machine
	installer *Installer
	setup     *client.Setup
	// marketplaces holds, by its top folder, each that has been read.
	marketplaces tree.Memo[*Marketplace]
}

func (r *installedReader) complete(installed *client.InstalledPlugin) {
	dir := installed.Dir
	var entries []*Entry
	if e := r.entryOf(installed); e != nil {
		entries = []*Entry{e}
		if installed.IsLive {
			dir = cmp.Or(e.Dir, dir)
		}
	}
	if dir == "" {
		return
	}
	p := r.folder(dir).readPlugin(r.installer, entries, true)
	r.noteUnparsed(p.Manifest)
	installed.Roots = slices.Sorted(maps.Keys(p.allRoots()))
	if r.installer.PrefixesPlugins {
		installed.Name = cmp.Or(p.fields().Get("name").Scalar(), installed.Name)
	}
}

// entryOf returns nil if the plugin's marketplace is not on the machine, or no longer lists it.
func (r *installedReader) entryOf(installed *client.InstalledPlugin) *Entry {
	top := installed.Marketplace
	if top == "" {
		return nil
	}
	m := r.marketplaces.Get(top, func() *Marketplace { return r.folder(top).readMarketplace(r.installer) })
	if m == nil {
		return nil
	}
	r.noteUnparsed(m.Document)
	return m.byName[installed.Name]
}

func (r *installedReader) noteUnparsed(doc *jsonfile.Document) {
	if doc != nil && doc.Root == nil {
		r.setup.NoteUnparsed(r.machine, doc.Path)
	}
}

// folder prepares to read dir as the client does, which follows links wherever they lead.
func (r *installedReader) folder(dir string) *Folder {
	files := r.machine.Files
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(r.machine.WorkDir, dir)
	}
	dir = files.Follow(filepath.Clean(dir)).Path
	open := func(path string) (*source.File, error) {
		text, _, err := files.ReadUpTo(files.Follow(path).Path, MaxManifestSize)
		return source.Decode(path, text), err
	}
	project := Project{
		FS: files, Boundary: filepath.VolumeName(dir) + string(filepath.Separator),
		Open: open, Ignores: func(string) bool { return false },
	}
	return NewFolder(project, dir, ManifestsIn(files, dir), nil)
}
