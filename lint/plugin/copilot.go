package plugin

import (
	"slices"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

var copilot = &Installer{
	Client: client.Copilot, IsMeasured: true,
	marketplaces: []string{rootMarketplace, ".plugin/marketplace.json", ".github/plugin/marketplace.json", claudeMarketplace},
	manifests:    []string{".plugin/plugin.json", rootManifest, ".github/plugin/plugin.json", claudeManifest},
	own: []string{
		".github/plugin/marketplace.json", ".github/plugin/plugin.json", ".plugin/marketplace.json", ".plugin/plugin.json",
		rootMarketplace, rootManifest,
	},
	misplaced:     []string{".github/marketplace.json", ".github/plugins/marketplace.json", ".github/plugins/plugin.json"},
	readsPortable: true, ignoresUnreadable: true,
	badEntry: RefusesMarketplace, duplicateEntry: RefusesMarketplace,
	reach: reach{depth: anyDepth},
	parts: parts{serversFile: ".mcp.json", rootVariables: []string{"PLUGIN_ROOT", "COPILOT_PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"}},
	marketplaceFields: schema{
		required: []string{"name", "owner", "plugins"},
		shapes:   map[string]shape{"name": copilotName, "owner": person, "metadata": marketplaceMetadata},
	},
	entryFields: schema{
		required: []string{"name", "source"},
		shapes:   metadata(map[string]shape{"name": copilotName, "category": text, "tags": texts, "strict": boolean, "skills": paths}),
	},
	source: copilotSource,
	plugin: copilotPlugin,
}

var copilotName = matching(search.Pattern(`^[A-Za-z0-9.-]{1,64}$`), "at most 64 letters, digits, `.` and `-`")

func paths(c *checker, f field) {
	if slices.ContainsFunc(itemsOf(f.Value), isNotString) {
		c.report(BadField, f.Value.Span, notPaths)
	}
}

var copilotRemotes = remotes{"github": {"repo"}, "url": {"url"}, "git-subdir": {"url", "path"}}

func copilotSource(c *checker, e *Entry) {
	switch written := e.fields.Get("source"); {
	case !isString(written):
		copilotRemotes.check(c.leadingTo(RefusesMarketplace), e)
	case !isURL(written.Text):
		e.locateBelowRoot(c, written)
	}
}

func copilotPlugin(p *Plugin) {
	if p.isPortable {
		p.readPortable(LoadsNothing)
		return
	}
	for _, e := range p.Entries {
		p.through(e, func(c *checker) {
			p.listIgnored(c, e.fields, "an entry's `skills` is not read; list the paths in the plugin.json")
		})
	}
	skills := p.fields().Get("skills")
	if worst(p.problems) >= LosesPart && len(p.Entries) > 0 {
		// The file could not be read as it stands, so what it lists does not count.
		p.noteAll(p.fields(), p.problems[0])
		skills = nil
	}
	if skills.Is(frontmatter.Absent, frontmatter.Null) {
		p.useDefaultOrSelf()
		return
	}
	if skills.Get("paths") != nil {
		copilotPathsObject(p, skills)
		return
	}
	climbing := LoadsNothing
	if len(p.Entries) == 0 {
		climbing = RefusesPlugin
	}
	p.roots, _ = p.list(p.own, p.fields(), pathRules{climbing: climbing, notPath: LosesSkills})
}

// copilotPathsObject reads a `skills` of the form {"paths": […]}, which adds to skills/ unless it is `exclusive`.
func copilotPathsObject(p *Plugin, skills *value) {
	if !skills.Get("exclusive").IsTrue() {
		p.useDefault()
	}
	for _, item := range stringsOf(skills.Get("paths")) {
		if leaves(item.Text) {
			continue
		}
		if root := p.listPath(p.own.leadingTo(LosesSkills), p.fields(), item); root != "" {
			p.roots = append(p.roots, root)
		}
	}
}
