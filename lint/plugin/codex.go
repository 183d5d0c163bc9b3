package plugin

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

const (
	codexMarketplace = ".agents/plugins/marketplace.json"
	codexManifest    = ".codex-plugin/plugin.json"
)

var codex = &Installer{
	Client: client.Codex, IsMeasured: true,
	marketplaces:  []string{codexMarketplace, ".agents/plugins/api_marketplace.json", claudeMarketplace, cursorMarketplace},
	manifests:     []string{codexManifest, claudeManifest, cursorManifest},
	own:           []string{codexMarketplace, ".agents/plugins/api_marketplace.json", codexManifest},
	misplaced:     []string{".agents/marketplace.json", ".agents/plugin/marketplace.json", ".codex/marketplace.json"},
	readsPortable: true,
	badEntry:      RefusesMarketplace, duplicateEntry: RefusesPlugin,
	reach: reach{depth: client.Codex.MaxDepth, entersSkills: true, dropsLinks: true},
	parts: parts{serversFile: ".mcp.json", rootVariables: []string{"PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"}},
	marketplaceFields: schema{
		required: []string{"name", "plugins"}, allowsNull: true, refusesRepeats: true,
		shapes: map[string]shape{
			"name":      matching(search.Pattern(`^[\w-]+$`), "ASCII letters, digits, `_` and `-`"),
			"interface": object(schema{allowsNull: true, shapes: map[string]shape{"displayName": text}}),
		},
	},
	entryFields: schema{
		required: []string{"name", "source"}, allowsNull: true, refusesRepeats: true,
		shapes: map[string]shape{"name": codexEntryName, "category": text, "policy": object(codexPolicy)},
	},
	source: codexSource,
	plugin: codexPlugin,
}

var codexName = matching(search.Pattern(`^[\w.-]+$`), "ASCII letters, digits, `.`, `_` and `-`")

func codexEntryName(c *checker, f field) {
	if isString(f.Value) {
		c = c.leadingTo(RefusesPlugin)
	}
	codexName(c, f)
}

var codexPolicy = schema{allowsNull: true, shapes: map[string]shape{
	"installation":   codexInstallation,
	"authentication": oneOf("ON_INSTALL", "ON_USE"),
	"products": func(c *checker, f field) {
		texts(c, f)
		for _, item := range f.Value.Items {
			oneOf("chatgpt", "codex", "atlas", "CHATGPT", "CODEX", "ATLAS")(c, field{Key: f.Key, Value: item})
		}
	},
}}

func codexInstallation(c *checker, f field) {
	oneOf("AVAILABLE", "NOT_AVAILABLE", "INSTALLED_BY_DEFAULT")(c, f)
	if f.Value.Text == "NOT_AVAILABLE" {
		c.leadingTo(RefusesPlugin).report(BadField, f.Value.Span, "the plugin is marked as not available").Doubt = LikelyMeant
	}
}

var codexRemotes = remotes{"local": {"path"}, "url": {"url"}, "git-subdir": {"url", "path"}, "npm": {"package"}}

func codexSource(c *checker, e *Entry) {
	written := e.fields.Get("source")
	if written.Get("source").Scalar() == "local" && isString(written.Get("path")) {
		written = written.Get("path")
	}
	switch isCursors := c.doc.Path == c.path(cursorMarketplace); {
	case !isString(written):
		codexRemotes.check(c, e)
	case isCursors && !isURL(written.Text):
		e.locate(c, written, written.Text)
	default:
		e.locateDotted(c, written)
	}
}

var codexManifestFields = schema{refusesRepeats: true, shapes: map[string]shape{
	"name": codexName, "version": nullOr(matching(search.Pattern(`^[\w.+-]+$`), "ASCII letters, digits, `.`, `+`, `_` and `-`")),
	"description": nullOr(text), "keywords": texts, "apps": nullOr(text), "skills": anything,
	"interface": nullOr(object(schema{allowsNull: true, shapes: map[string]shape{
		"displayName": text, "shortDescription": text, "longDescription": text, "developerName": text, "category": text,
		"brandColor": text, "logo": text, "composerIcon": text, "websiteURL": text, "capabilities": texts, "screenshots": texts,
	}})),
}}

func nullOr(s shape) shape {
	return func(c *checker, f field) {
		if !f.Value.Is(frontmatter.Null) {
			s(c, f)
		}
	}
}

func codexPlugin(p *Plugin) {
	fields := p.fields()
	switch {
	case p.isPortable:
		p.readPortable(RefusesPlugin)
		p.reach = reach{depth: 1, dropsLinks: true}
	case p.Manifest != nil:
		codexManifestFields.check(p.own, withoutEmptyName(fields), "the manifest")
		var isReplaced bool
		if p.roots, isReplaced = codexSkills(p, p.own, fields); !isReplaced {
			p.useDefault()
		}
	default:
		p.useDefault()
	}
	for _, e := range p.Entries {
		p.through(e, func(c *checker) {
			if p.Manifest == nil {
				checkStandsAlone(c, e)
				e.roots, e.replacesSkills = codexSkills(p, c, e.fields)
			} else if fields != nil {
				checkSameName(c, e, fields)
			}
		})
	}
}

// withoutEmptyName leaves out a name of "", which Codex takes for none.
func withoutEmptyName(fields *value) *value {
	if name := fields.Get("name"); !isString(name) || name.Text != "" {
		return fields
	}
	return frontmatter.NewMap(slices.DeleteFunc(slices.Clone(fields.Fields), func(f field) bool { return f.Key == "name" }))
}

// codexSkills reads a `skills`, which takes the place of skills/ if it has a path that Codex can use.
func codexSkills(p *Plugin, c *checker, object *value) (roots []string, isReplaced bool) {
	roots, isReplaced = p.list(c, object, pathRules{undotted: Ignores, climbing: Ignores, notPath: Ignores})
	// It does not take the plugin's own folder for a path.
	isOwnFolder := func(item *value) bool { return path.Clean(item.Scalar()) == "." }
	isUsable := func(item *value) bool { return hasDot(item.Scalar()) && !isOwnFolder(item) && !leaves(item.Scalar()) }
	roots = slices.DeleteFunc(roots, func(root string) bool { return root == c.Dir })
	return roots, isReplaced && slices.ContainsFunc(itemsOf(object.Get("skills")), isUsable)
}

// checkStandsAlone reports an entry that has nothing for Codex to make a manifest of.
func checkStandsAlone(c *checker, e *Entry) {
	describes := func(f field) bool { return !slices.Contains([]string{"name", "source", "policy"}, f.Key) }
	if !slices.ContainsFunc(e.fields.Fields, describes) {
		c.report(BadField, opening(e.fields),
			"the plugin has no %s, and its entry has no `description` to stand in for one", codexManifest)
	}
}

func checkSameName(c *checker, e *Entry, manifest *value) {
	name := cmp.Or(manifest.Get("name").Scalar(), filepath.Base(c.Dir))
	if listed := e.fields.Get("name"); listed != nil && e.Name != name {
		c.report(BadField, listed.Span, "the entry has the name %s, and the plugin's own name is %s; make them the same",
			phrase.Quote(e.Name), phrase.Quote(name))
	}
}
