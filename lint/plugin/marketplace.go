package plugin

import (
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
)

// Marketplace is a list of plugins, as one installer reads it.
type Marketplace struct {
	Installer *Installer
	*jsonfile.Document
	// IsOwn is set when the file is one for this installer, and not another's that it falls back on.
	IsOwn   bool
	Entries []*Entry
	// Problems holds its own. Those that cost one plugin are in that entry.
	Problems []*Problem

	folder *Folder
	byDir  map[string][]*Entry
	byName map[string]*Entry
}

// Entry is one plugin of a marketplace.
type Entry struct {
	Marketplace *Marketplace
	Name        string
	// Dir is the folder that its author means, or "" if that is not in the project.
	Dir      string
	Problems []*Problem

	fields *value
	// roots holds the folders in which the entry has the installer look for skills.
	roots []string
	// replacesSkills is set when it looks nowhere else.
	replacesSkills bool
	// isStopped is set, when its folder is read, if something there keeps this entry's plugin from loading.
	isStopped bool
}

// isRefused reports whether the installer will not add the marketplace.
func (m *Marketplace) isRefused() bool { return worst(m.Problems) == RefusesMarketplace }

func (f *Folder) readMarketplaces() (all []*Marketplace) {
	for _, in := range installers {
		if m := f.readMarketplace(in); m != nil {
			all = append(all, m)
		}
	}
	return all
}

// readMarketplace returns nil if the installer finds none in the folder.
func (f *Folder) readMarketplace(in *Installer) *Marketplace {
	name := f.first(in.marketplaces)
	if name == rootMarketplace && !f.hasRootMarketplace() {
		name = f.first(in.marketplaces[1:])
	}
	if name == "" {
		return nil
	}
	m := &Marketplace{Installer: in, folder: f, byDir: map[string][]*Entry{}, byName: map[string]*Entry{}}
	m.IsOwn = slices.Contains(in.own, name)
	// Beside Claude Code's, a marketplace.json at the root is as likely a copy for some website.
	if name == rootMarketplace {
		isSure := func(own string) bool { return f.has(own) && slices.Contains(known().unmistakable, own) }
		m.IsOwn = !f.has(claudeMarketplace) || slices.ContainsFunc(in.own, isSure)
	}
	m.read(f.checker(in, nil, RefusesMarketplace, &m.Problems).open(name, Unreadable))
	return m
}

func (f *Folder) hasRootMarketplace() bool {
	isAtTop := f.Repository == "" || f.Repository == f.Dir
	return isAtTop && f.looksLikeMarketplace(rootMarketplace)
}

func (m *Marketplace) read(c *checker) {
	m.Document = c.doc
	m.Installer.marketplaceFields.check(c, m.Root, "the marketplace")
	plugins := m.Root.Get("plugins")
	if plugins == nil {
		return
	}
	if !plugins.Is(frontmatter.List) {
		c.report(Unreadable, source.At(plugins.Span.Start),
			"`plugins` is %s, and has to be a list of objects, each with a `name` and a `source`", describe(plugins))
		return
	}
	count := 0
	for _, fields := range plugins.Items {
		if count > maxProblems {
			c.reportRest(opening(fields))
			return
		}
		e := &Entry{Marketplace: m, Name: fields.Get("name").Scalar(), fields: fields}
		var problems []*Problem
		e.read(m.folder.checker(m.Installer, m.Document, m.Installer.badEntry, &problems))
		count += len(problems)
		for _, problem := range problems {
			if problem.Effect == RefusesMarketplace {
				m.Problems = append(m.Problems, problem)
			} else {
				e.Problems = append(e.Problems, problem)
			}
		}
		m.Entries = append(m.Entries, e)
		if e.Dir != "" {
			m.byDir[e.Dir] = append(m.byDir[e.Dir], e)
		}
	}
}

func (e *Entry) read(c *checker) {
	if !e.fields.Is(frontmatter.Map) {
		c.report(Unreadable, source.At(e.fields.Span.Start),
			"this entry is %s, and has to be an object with a `name` and a `source`", describe(e.fields))
		return
	}
	c.installer.entryFields.check(c, e.fields, "this entry")
	if e.Marketplace.byName[e.Name] == nil {
		e.Marketplace.byName[e.Name] = e
	} else if e.Name != "" {
		c.leadingTo(c.installer.duplicateEntry).report(BadField, e.fields.Get("name").Span,
			"an earlier entry has the name %s too; give each its own", phrase.Quote(e.Name))
	}
	if e.fields.Get("source") != nil {
		c.installer.source(c.leadingTo(RefusesPlugin), e)
	} else if mistaken := e.fields.Get("path"); isString(mistaken) {
		e.Dir = c.folderAt(mistaken.Text)
	}
}
