package discover

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// Manifest is a file that describes a plugin or a marketplace, or is meant to.
type Manifest struct {
	Location
	// Top is the folder of its plugin or marketplace, and Folder that folder as installers see it.
	Top    string
	Folder *plugin.Folder
	// Trace holds all that has been looked at for the manifests of that folder, by the rules on them too.
	Trace *tree.Trace
}

// pluginFolder is a folder that has manifests, or that a marketplace lists.
type pluginFolder struct {
	*plugin.Folder
	trace     *tree.Trace
	manifests []*Manifest
}

// HasManifest reports whether dir has a file that is named and placed as some client's manifest.
func (p *Project) HasManifest(dir string) bool { return len(plugin.ManifestsIn(p.FS, dir)) > 0 }

// manifestsIn returns the manifests of the plugin or marketplace whose top folder is dir.
func (f *Finder) manifestsIn(project *Project, dir string) []*Manifest {
	if !project.Through(f.FS).HasManifest(dir) {
		return nil
	}
	return f.manifests.Get(dir, func() []*Manifest {
		if folder := f.pluginFolder(project, dir); folder.IsOfPlugins() {
			return folder.manifests
		}
		return nil
	})
}

func (f *Finder) pluginFolder(project *Project, dir string) *pluginFolder {
	return f.pluginFolders.Get(dir, func() *pluginFolder {
		var above []*plugin.Folder
		if parent := filepath.Dir(dir); dir != project.top() && parent != dir {
			above = foldersOf(f.surroundingsOf(project, parent).manifests)
		}
		trace := &tree.Trace{}
		traced := project.Through(f.FS.Traced(trace))
		folder := &pluginFolder{trace: trace}
		folder.Folder = plugin.NewFolder(traced.forInstallers(dir), dir, plugin.ManifestsIn(traced.FS, dir), above)
		for _, name := range folder.Manifests {
			home, base := filepath.Split(filepath.Join(dir, name))
			at := Location{filepath.Clean(home), base, f.FS.Peek(filepath.Clean(home), base), traced}
			folder.manifests = append(folder.manifests, &Manifest{at, dir, folder.Folder, trace})
		}
		return folder
	})
}

// foldersOf returns the folder of each run of manifests.
func foldersOf(manifests []*Manifest) (folders []*plugin.Folder) {
	for _, m := range manifests {
		folders = append(folders, m.Folder)
	}
	return slices.Compact(folders)
}

func (p *Project) forInstallers(dir string) plugin.Project {
	// Outside a repository, a project may be just the skill that was named, with its plugin around it.
	if !tree.Within(p.Boundary, dir) {
		p = p.bounded(dir)
	}
	return plugin.Project{
		FS: p.FS, Repository: p.top(), Boundary: p.Boundary, Open: p.openManifest,
		Ignores: func(dir string) bool { return p.Prunes(dir, true) },
	}
}

func (p *Project) bounded(boundary string) *Project {
	view := *p
	view.Boundary = boundary
	return &view
}

// openManifest is Open with a higher limit, since a marketplace can be far larger than a skill.
func (p *Project) openManifest(path string) (*source.File, error) {
	// The folder of a manifest may be a link too.
	if _, err := p.Follow(filepath.Dir(path)); errors.Is(err, tree.ErrOutside) {
		return &source.File{Path: path}, err
	}
	content, err := p.Read(path)
	switch {
	case content.Size > plugin.MaxManifestSize:
		err = plugin.ErrTooLarge
	case errors.Is(err, tree.ErrTooLarge):
		content.Raw, _, err = p.FS.ReadUpTo(content.Path, plugin.MaxManifestSize)
	}
	return source.Decode(path, content.Raw), err
}

// manifestsAt returns the manifests that an absolute path is, or is the folder of.
func (f *Finder) manifestsAt(path string) (manifests []*Manifest) {
	top := plugin.Top(path)
	if top == "" {
		return nil
	}
	for _, m := range f.manifestsIn(f.project(top), top) {
		if m.Path() == path || m.Dir == path {
			manifests = append(manifests, m)
		}
	}
	return manifests
}

// pluginsReading returns each plugin's folder of which a changed file has been read, such as its hooks.
// A SKILL.md that comes or goes at a listed path counts too, since it tells a listed skill from a listed group.
func (f *Finder) pluginsReading(changes *tree.Changes) (dirs []string) {
	var remade []string
	for path, moved := range changes.All() {
		if moved && filepath.Base(path) == FileName {
			remade = append(remade, filepath.Dir(path))
		}
	}
	hasChanged := func(path string) bool { return changes.Touch(path, tree.Content) }
	namesRemade := func(p *Plugin) bool { return slices.ContainsFunc(remade, p.Names) }
	for dir, folder := range f.pluginFolders.All() {
		isRelisted := remade != nil && slices.ContainsFunc(folder.Plugins(), namesRemade)
		if isRelisted || slices.ContainsFunc(folder.Documents(), hasChanged) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
