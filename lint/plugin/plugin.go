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
	// Source is its folder.
	Source struct{ Path string }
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

	// The rest is worked out when it is first needed.
	style         func() style
	hasOtherParts func() bool
	found         func() *found
	later         func() []*Problem
}

func (f *Folder) readPlugins() (all []*Plugin) {
	for _, in := range Installers {
		p := &Plugin{Installer: in, folder: f, reach: in.reach, listings: map[string]*listing{}}
		p.Source.Path, p.Entries = f.Dir, f.entriesFor(in)
		name := f.manifestFor(in)
		p.isPortable = name == rootManifest && in.readsPortable && f.isPortable()
		isInOwnMarketplace := slices.ContainsFunc(p.Entries, func(e *Entry) bool { return e.Marketplace.IsOwn })
		p.IsMeant = isInOwnMarketplace || f.isMeantFor(in)
		// A client that it is not meant for can still be pointed at a plugin that is a whole repository.
		isWithinReach := name != "" && len(f.above) == 0 && f.first(in.marketplaces) == "" && f.first(known().unmistakable) != ""
		if isBorrowed := len(p.Entries) > 0 || isWithinReach; p.IsMeant || isBorrowed {
			p.read(name)
			all = append(all, p)
		}
	}
	return all
}

func (f *Folder) entriesFor(in *Installer) (entries []*Entry) {
	for _, top := range append(slices.Clip(f.above), f) {
		for _, m := range top.Marketplaces() {
			if m.Installer == in {
				entries = append(entries, m.byDir[f.Dir]...)
			}
		}
	}
	return entries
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
	isThere := func(item *value) bool { return isString(item) && f.isDir(item.Text) }
	hasSkillsKey := f.Dir == f.Repository && root.Get("skills") != nil
	return hasSkillsKey || f.isDir(defaultFolder) || slices.ContainsFunc(itemsOf(root.Get("skills")), isThere)
}

func (p *Plugin) read(manifest string) {
	p.own = &checker{Folder: p.folder, installer: p.Installer, effect: RefusesPlugin, into: &p.problems}
	if manifest != "" {
		opener := p.own
		if p.Installer.ignoresUnreadable && len(p.Entries) > 0 {
			opener = opener.leadingTo(LosesPart)
		}
		p.Manifest = opener.open(manifest, Unreadable).doc
		p.own.doc = p.Manifest
	}
	p.style, p.hasOtherParts = sync.OnceValue(p.readStyle), sync.OnceValue(p.findOtherParts)
	p.found, p.later = sync.OnceValue(p.find), sync.OnceValue(p.checkDelivery)
	p.Installer.plugin(p)
}

// fields returns the manifest's object, or nil.
func (p *Plugin) fields() *value { return rootOf(p.Manifest) }

// through checks an entry against the folder. A grave problem stops that entry, and not the others that lead here.
func (p *Plugin) through(e *Entry, check func(c *checker)) {
	var problems []*Problem
	check(&checker{Folder: p.folder, installer: p.Installer, doc: e.Marketplace.Document, effect: RefusesPlugin, into: &problems})
	e.isStopped = e.isStopped || worst(problems) >= LoadsNothing
	p.ofEntries = append(p.ofEntries, problems...)
}

// Problems returns what is wrong in the plugin's folder, or between it and its entries.
func (p *Plugin) Problems() []*Problem { return slices.Concat(p.problems, p.ofEntries, p.later()) }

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

// at returns a checker and a place for a problem with the plugin as a whole: its `skills`, its manifest, or its first entry.
func (p *Plugin) at(into *[]*Problem) (*checker, source.Span) {
	c := &checker{Folder: p.folder, installer: p.Installer, doc: p.Manifest, effect: LosesSkills, into: into}
	if skills := p.fields().Field("skills"); skills.Value != nil {
		return c, skills.KeySpan
	}
	for _, e := range p.Entries {
		if skills := e.fields.Field("skills"); skills.Value != nil {
			return c.in(e.Marketplace.Document), skills.KeySpan
		}
	}
	switch {
	case p.fields() != nil:
		return c, opening(p.fields())
	case len(p.Entries) > 0:
		return c.in(p.Entries[0].Marketplace.Document), opening(p.Entries[0].fields)
	}
	return c, source.Span{}
}
