package plugin

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/hooks"
)

var claudeCode = &Installer{
	Client: client.ClaudeCode, IsMeasured: true,
	marketplaces: []string{claudeMarketplace},
	manifests:    []string{claudeManifest, rootManifest},
	own:          []string{claudeMarketplace, claudeManifest},
	misplaced:    []string{".claude/marketplace.json", ".claude-plugins/marketplace.json", ".claude-plugins/plugin.json"},
	acceptsBOM:   true,
	badEntry:     RefusesPlugin, duplicateEntry: RefusesPlugin,
	reach: reach{depth: 1},
	parts: parts{
		hooksFile: defaultHooksFile, serversFile: ".mcp.json", rootVariables: []string{"CLAUDE_PLUGIN_ROOT"},
		events: append(slices.Clip(hooks.Events), "PreSkillShellCommand"),
		guards: []string{"PreToolUse", "PermissionRequest", "PreSkillShellCommand"},
	},
	marketplaceFields: schema{
		required: []string{"name", "owner", "plugins"},
		shapes: map[string]shape{
			"name": claudeMarketplaceName, "owner": person, "version": text, "description": text, "metadata": marketplaceMetadata,
		},
	},
	entryFields: schema{
		required: []string{"name", "source"},
		shapes: metadata(map[string]shape{
			"name": matching(claudeEntryName, "letters, digits, `.`, `_` and `-`"), "homepage": address,
			"category": text, "tags": texts, "strict": boolean,
		}),
	},
	source: claudeSource,
	plugin: claudePlugin,
}

var (
	claudeEntryName  = search.Pattern(`^[A-Za-z0-9][\w.-]*$`)
	claudePluginName = search.Pattern(`^[^ ]+$`)
	soundsOfficial   = search.Pattern(`(?i)official[^a-z0-9]*(?:anthropic|claude)|(?:anthropic|claude)[^a-z0-9]*official|` +
		`^(?:anthropic|claude)[^a-z0-9]*(?:marketplace|plugins)`)
	commit = search.Pattern(`^[0-9a-f]{40}$`)
)

// reservedNames are kept for Anthropic's own marketplaces, and for Claude Code itself.
var reservedNames = []string{
	"agent-skills", "anthropic-agent-skills", "anthropic-marketplace", "anthropic-plugins", "claude-code-marketplace",
	"claude-code-plugins", "claude-community", "claude-for-financial-services", "claude-for-legal", "claude-plugins-community",
	"claude-plugins-official", "financial-services-plugins", "first-party-plugins", "healthcare", "inline",
	"knowledge-work-plugins", "life-sciences",
}

func claudeMarketplaceName(c *checker, f field) {
	if text(c, f); !isString(f.Value) {
		return
	}
	name, at := f.Value.Text, f.Value.Span
	switch isReserved := slices.Contains(reservedNames, strings.ToLower(name)); {
	case name == "", strings.ContainsAny(name, ` /\`), strings.Contains(name, ".."), !chars.IsASCII(name):
		c.report(BadField, at, "the name %s has to be ASCII, with no space or slash", phrase.Quote(name))
	case isReserved && isAnthropics(c.doc.Root.Get("owner")):
		// It takes these from Anthropic's own repositories, which the files cannot prove.
	case isReserved:
		c.report(BadField, at, "the name %s is reserved for Anthropic; choose another", phrase.Quote(name))
	case soundsOfficial().MatchString(name):
		c.report(BadField, at, "the name %s sounds like one of Anthropic's own; choose another", phrase.Quote(name))
	}
}

func isAnthropics(owner *value) bool {
	return owner.Get("name").Scalar() == "Anthropic" || strings.HasSuffix(owner.Get("email").Scalar(), "@anthropic.com")
}

var claudeRemotes = remotes{
	"github": {"repo"}, "url": {"url"}, "git-subdir": {"url", "path"}, "npm": {"package"}, "archive": {"url"}, "command": {"command"},
}

func claudeSource(c *checker, e *Entry) {
	written := e.fields.Get("source")
	isBareName := !strings.ContainsAny(written.Text, `/\:`) && !strings.HasPrefix(written.Text, ".")
	switch {
	case !isString(written):
		claudeRemotes.check(c, e)
		if sha := written.Field("sha"); sha.Value != nil {
			matching(commit, "a whole commit hash, of 40 lower-case digits")(c, sha)
		}
	case isBareName && e.pluginRoot() != "":
		e.locate(c, written, path.Join(e.pluginRoot(), written.Text))
	default:
		e.locateDotted(c, written)
	}
}

var claudeManifestFields = schema{
	required: []string{"name"},
	shapes: map[string]shape{
		"name": matching(claudePluginName, "one word, with no spaces"), "version": text, "userConfig": claudeOptions,
		"description": tolerated(text), "author": tolerated(person), "homepage": tolerated(text),
		"repository": tolerated(text), "license": tolerated(text), "keywords": tolerated(texts),
	},
}

var claudePaths = pathRules{undotted: RefusesPlugin, climbing: LosesSkills, notPath: RefusesPlugin}

func claudePlugin(p *Plugin) {
	fields := p.fields()
	claudeManifestFields.check(p.own, fields, "the manifest")
	checkClaudeComponents(p.own, fields)
	hasOwnManifest := p.folder.has(claudeManifest)
	// A plugin.json at the root is checked like its own, and then its `skills` goes unused.
	listed, _ := p.list(p.own, fields, claudePaths)
	listsSkills := fields.Get("skills") != nil && hasOwnManifest
	for _, e := range p.Entries {
		p.through(e, func(c *checker) {
			checkClaudeComponents(c, e.fields)
			e.roots, _ = p.list(c, e.fields, claudePaths)
			e.replacesSkills = len(e.roots) > 0 && e.Dir == e.Marketplace.folder.Dir
			checkDependencies(c, e.fields, e.Marketplace)
			if inline := e.fields.Get("hooks"); inline.Is(frontmatter.Map) {
				p.checkInlineHooks(c.leadingTo(LosesPart), inline)
			}
			if hasOwnManifest {
				checkStrict(c, e)
				checkVersion(c, e, fields)
			}
		})
		listsSkills = listsSkills || e.fields.Get("skills") != nil
	}
	var marketplace *Marketplace
	if len(p.Entries) > 0 {
		marketplace = p.Entries[0].Marketplace
	}
	checkDependencies(p.own, fields, marketplace)
	if listsSkills {
		p.useDefault()
	} else {
		p.useDefaultOrSelf()
	}
	if hasOwnManifest {
		p.roots = append(p.roots, listed...)
	}
}

// checkStrict reports an entry that claims to be the whole manifest, beside a plugin.json.
func checkStrict(c *checker, e *Entry) {
	strict := e.fields.Get("strict")
	if !strict.Is(frontmatter.Bool) || strict.IsTrue() {
		return
	}
	for _, key := range []string{"skills", "commands", "agents", "hooks", "outputStyles"} {
		if e.fields.Get(key) != nil {
			c.leadingTo(LoadsNothing).report(BadField, strict.Span,
				"with `strict: false` the entry's `%s` conflicts with the plugin.json; make it true, or remove that file", key).
				rewrite(strict, "true", false)
			return
		}
	}
}

func checkVersion(c *checker, e *Entry, manifest *value) {
	listed, own := e.fields.Get("version"), manifest.Get("version")
	if isString(listed) && isString(own) && listed.Text != own.Text {
		c.leadingTo(Ignores).report(BadField, listed.Span, "the entry has the version %s, and its plugin.json has %s",
			phrase.Quote(listed.Text), phrase.Quote(own.Text))
	}
}
