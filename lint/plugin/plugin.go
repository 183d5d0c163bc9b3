package plugin

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// Plugin is a folder as one installer sees it, through every entry that leads to it.
type Plugin struct {
	Installer *Installer
	// Dir is its folder.
	Dir string
	// IsMeant is set when it has a manifest or an entry that is for this installer.
	IsMeant bool
	// Entries is empty for a plugin that no marketplace lists, which is installed directly.
	Entries []*Entry
	// Manifest is nil if the installer finds none.
	Manifest *jsonfile.Document

	folder *Folder
	// own checks the manifest, and puts what it finds in problems.
	own      *checker
	problems []*Problem
	// ofEntries holds the problems that concern one entry alone.
	ofEntries  []*Problem
	isPortable bool
	// roots holds the folders in which the installer looks for skills, unless an entry says otherwise.
	roots []string
	reach reach
	// listings holds each path that the manifest or an entry lists, whether or not the installer heeds it.
	listings map[string]*listing
	// inContext holds the folders of the skills whose SKILL.md the model always has, as a context file.
	inContext []string

	// The rest is worked out when it is first needed.
	style         func() style
	hasOtherParts func() bool
	found         func() *found
	ofDelivery    func() []*Problem
}

func (f *Folder) readPlugins() (all []*Plugin) {
	for _, in := range installers {
		var entries []*Entry
		for _, m := range f.marketplacesFor(in) {
			entries = append(entries, m.byDir[f.Dir]...)
		}
		isInOwnMarketplace := slices.ContainsFunc(entries, func(e *Entry) bool { return e.Marketplace.IsOwn })
		if isMeant := isInOwnMarketplace || f.isMeantFor(in); isMeant || len(entries) > 0 || f.canBePointedAt(in) {
			all = append(all, f.readPlugin(in, entries, isMeant))
		}
	}
	return all
}

// canBePointedAt reports whether the folder is a whole repository that is one plugin, which any client may be asked to install.
func (f *Folder) canBePointedAt(in *Installer) bool {
	isAlone := len(f.above) == 0 && f.first(in.marketplaces) == ""
	return isAlone && f.manifestFor(in) != "" && f.first(known().unmistakable) != ""
}

func (f *Folder) manifestFor(in *Installer) string {
	if in.readsPortable && f.isPortable() {
		return rootManifest
	}
	return f.first(in.manifests)
}

func (f *Folder) isMeantFor(in *Installer) bool {
	for _, name := range in.manifests {
		if name != rootManifest && f.has(name) && slices.Contains(in.own, name) {
			return true
		}
	}
	if in.readsPortable && in.IsMeasured && f.isPortable() {
		return true
	}
	return slices.Contains(in.own, rootManifest) && f.has(rootManifest) && f.isRootManifestOwn()
}

// isRootManifestOwn tells a plugin.json for Copilot from one for any of the other programs that use the name.
func (f *Folder) isRootManifestOwn() bool {
	// As in .kimi-plugin/, which holds another client's manifest of the folder above.
	isAnothersHome := strings.HasPrefix(filepath.Base(f.Dir), ".") && f.Dir != f.Repository
	if isAnothersHome || f.isListed(f.Dir) || f.first(known().unmistakable) != "" {
		return false
	}
	root := f.read(rootManifest).Root
	if root.Get("$schema") != nil || root.Get("id") != nil {
		return false
	}
	isThere := func(item *value) bool { return f.isDir(item.Text) }
	hasSkillsKey := f.Dir == f.Repository && root.Get("skills") != nil
	return hasSkillsKey || f.isDir(defaultFolder) || slices.ContainsFunc(stringsOf(root.Get("skills")), isThere)
}

func (f *Folder) readPlugin(in *Installer, entries []*Entry, isMeant bool) *Plugin {
	p := &Plugin{Installer: in, IsMeant: isMeant, Entries: entries, folder: f, reach: in.reach, listings: map[string]*listing{}}
	p.Dir, p.isPortable = f.Dir, in.readsPortable && f.isPortable()
	if name := f.manifestFor(in); name != "" {
		unreadable := RefusesPlugin
		if in.ignoresUnreadable && len(entries) > 0 {
			unreadable = LosesPart
		}
		p.Manifest = f.checker(in, nil, unreadable, &p.problems).open(name, Unreadable).doc
	}
	p.own = f.checker(in, p.Manifest, RefusesPlugin, &p.problems)
	p.style, p.hasOtherParts = sync.OnceValue(p.readStyle), sync.OnceValue(p.findOtherParts)
	p.found, p.ofDelivery = sync.OnceValue(p.find), sync.OnceValue(p.checkDelivery)
	in.plugin(p)
	return p
}

// fields returns the manifest's object, or nil.
func (p *Plugin) fields() *value {
	if p.Manifest == nil {
		return nil
	}
	return p.Manifest.Root
}

// through checks an entry against the folder. A grave problem stops that entry, and not the others that lead here.
func (p *Plugin) through(e *Entry, check func(c *checker)) {
	var problems []*Problem
	check(p.folder.checker(p.Installer, e.Marketplace.Document, RefusesPlugin, &problems))
	e.isStopped = e.isStopped || worst(problems) >= LoadsNothing
	p.ofEntries = append(p.ofEntries, problems...)
}

// Problems returns what is wrong in the plugin's folder, or between it and its entries.
func (p *Plugin) Problems() []*Problem { return slices.Concat(p.problems, p.ofEntries, p.ofDelivery()) }

// IsOfferedFromAbove reports whether a marketplace outside dir lists the plugin, which is dir or lies in it.
func (p *Plugin) IsOfferedFromAbove(dir string) bool {
	// The entries of the outermost marketplace come first.
	return len(p.Entries) > 0 && !tree.Within(dir, p.Entries[0].Marketplace.folder.Dir) && tree.Within(dir, p.folder.Dir)
}

// Name is what the plugin's manifest calls it, or else its first entry or its folder.
func (p *Plugin) Name() string {
	if name := p.fields().Get("name").Scalar(); name != "" {
		return name
	}
	if len(p.Entries) > 0 {
		return p.Entries[0].Name
	}
	return filepath.Base(p.folder.Dir)
}

// DefaultRoot is the folder that a client scans without being told to.
func (p *Plugin) DefaultRoot() string { return tree.Join(p.folder.Dir, defaultFolder) }

// place returns where to point at a problem with the plugin as a whole: its `skills`, its manifest, or its first entry.
func (p *Plugin) place() (*jsonfile.Document, source.Span) {
	if skills := p.fields().Field("skills"); skills.Value != nil {
		return p.Manifest, skills.KeySpan
	}
	for _, e := range p.Entries {
		if skills := e.fields.Field("skills"); skills.Value != nil {
			return e.Marketplace.Document, skills.KeySpan
		}
	}
	switch {
	case p.fields() != nil:
		return p.Manifest, opening(p.fields())
	case len(p.Entries) > 0:
		return p.Entries[0].Marketplace.Document, opening(p.Entries[0].fields)
	}
	return p.Manifest, source.Span{}
}
