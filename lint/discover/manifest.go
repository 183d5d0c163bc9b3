package discover

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/tree"
)

// Manifest is a plugin.json or marketplace.json.
type Manifest struct {
	Location
	Client *client.Client
	// Top is the folder of its plugin or marketplace.
	Top string
	// Trace holds all that has been looked at through its Project, by the rules on it too.
	Trace *tree.Trace
	// Err is set when the file could not be read or decoded.
	Err     error
	Plugins []*Plugin
}

// IsMarketplace tells a marketplace.json from a plugin.json.
func (m *Manifest) IsMarketplace() bool { return m.Name == "marketplace.json" }

// Plugin is a plugin whose files are in the project.
type Plugin struct {
	Manifest *Manifest
	Name     string
	// Source is its folder.
	Source DeclaredPath
	// Skills holds the skills, or folders of skills, that the manifest lists.
	Skills []DeclaredPath
}

// DeclaredPath is a relative path in a manifest.
type DeclaredPath struct {
	Written string
	// Base is the absolute folder that it starts from, and Path where it ends.
	Base, Path string
}

func declared(base, written string) DeclaredPath {
	return DeclaredPath{written, base, filepath.Join(base, filepath.FromSlash(written))}
}

// DefaultRoot is the folder that a client scans without being told to.
func (p *Plugin) DefaultRoot() string { return tree.Join(p.Source.Path, "skills") }

// Lists reports whether the manifest names the skill in dir, or the folder that holds it.
func (p *Plugin) Lists(dir string) bool {
	for _, listed := range p.Skills {
		if listed.Path == dir || listed.Path == filepath.Dir(dir) {
			return true
		}
	}
	return false
}

// Holds reports whether dir is among the plugin's skills, at whatever depth.
func (p *Plugin) Holds(dir string) bool {
	return tree.Within(p.Source.Path, dir) && (dir == p.Source.Path || tree.Within(p.DefaultRoot(), dir) || p.Lists(dir))
}

// HasManifest reports whether dir has some client's folder for a plugin's manifest.
func (p *Project) HasManifest(dir string) bool {
	return client.All.Any(func(c *client.Client) bool { return p.hasPluginFolder(dir, c) })
}

func (p *Project) hasPluginFolder(dir string, c *client.Client) bool {
	if c.PluginFolder == "" {
		return false
	}
	for name := range strings.SplitSeq(c.PluginFolder, "/") {
		if p.FS.Peek(dir, name) != tree.Dir {
			return false
		}
		dir = tree.Join(dir, name)
	}
	return true
}

// manifestsIn reads the manifests of the plugin or marketplace whose top folder is dir.
func (f *Finder) manifestsIn(project *Project, dir string) []*Manifest {
	var folders client.Set
	for _, c := range client.All {
		if project.hasPluginFolder(dir, c) {
			folders = append(folders, c)
		}
	}
	if folders == nil {
		return nil
	}
	return f.manifests.Get(dir, func() (manifests []*Manifest) {
		for _, c := range folders {
			folder := filepath.Join(dir, filepath.FromSlash(c.PluginFolder))
			for _, name := range manifestNames {
				if kind := f.FS.Peek(folder, name); kind != tree.Missing {
					m := &Manifest{Client: c, Top: dir, Trace: &tree.Trace{}}
					m.Location = Location{folder, name, kind, project}.Through(f.FS.Traced(m.Trace))
					m.Err = m.read(dir)
					manifests = append(manifests, m)
				}
			}
		}
		return manifests
	})
}

var manifestNames = []string{"marketplace.json", "plugin.json"}

// manifestTops returns the top folder of each plugin or marketplace that an absolute path would be
// the manifest of, or the folder of the manifest. The path need not exist.
func manifestTops(path string) (tops []string) {
	if slices.Contains(manifestNames, filepath.Base(path)) {
		path = filepath.Dir(path)
	}
	for _, c := range client.All {
		if top, ok := strings.CutSuffix(path, filepath.FromSlash("/"+c.PluginFolder)); ok && c.PluginFolder != "" {
			tops = append(tops, top)
		}
	}
	return tops
}

// manifestsAt returns the manifests that the file at an absolute path is.
func (f *Finder) manifestsAt(path string) (manifests []*Manifest) {
	for _, top := range manifestTops(path) {
		for _, m := range f.manifestsIn(f.project(top), top) {
			if m.Path() == path {
				manifests = append(manifests, m)
			}
		}
	}
	return manifests
}

// pluginJSON leaves the types open: the shape of a manifest is its client's business.
type pluginJSON struct{ Name, Source, Skills any }

func (m *Manifest) read(top string) error {
	file, err := m.Project.Open(m.Path())
	if err != nil {
		return err
	}
	var content struct {
		pluginJSON
		Metadata struct{ PluginRoot string }
		Plugins  []pluginJSON
	}
	if err := jsonfile.Decode(file, &content); err != nil {
		return err
	}
	if !m.IsMarketplace() {
		m.add(content.pluginJSON, declared(top, "."))
		return nil
	}
	for _, entry := range content.Plugins {
		if written, local := entry.Source.(string); local && !strings.Contains(written, ":") {
			base := top
			if !strings.HasPrefix(written, ".") {
				base = filepath.Join(top, filepath.FromSlash(path.Clean(content.Metadata.PluginRoot)))
			}
			m.add(entry, declared(base, written))
		}
	}
	return nil
}

func (m *Manifest) add(entry pluginJSON, source DeclaredPath) {
	plugin := &Plugin{Manifest: m, Source: source}
	plugin.Name, _ = entry.Name.(string)
	listed, isList := entry.Skills.([]any)
	if !isList {
		listed = []any{entry.Skills}
	}
	for _, item := range listed {
		if written, ok := item.(string); ok {
			plugin.Skills = append(plugin.Skills, declared(source.Path, written))
		}
	}
	m.Plugins = append(m.Plugins, plugin)
}
