package plugin

import (
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/client"
)

// cursor follows its documentation, which does not say what is fatal. So none of its problems is certain.
var cursor = &Installer{
	Client:       &client.Client{ID: "cursor", Name: "Cursor"},
	marketplaces: []string{cursorMarketplace},
	manifests:    []string{cursorManifest},
	own:          []string{cursorMarketplace, cursorManifest},
	acceptsBOM:   true,
	badEntry:     RefusesPlugin, duplicateEntry: RefusesPlugin,
	reach: reach{depth: anyDepth},
	marketplaceFields: schema{
		required: []string{"name", "plugins"},
		shapes: map[string]shape{"plugins": func(c *checker, f field) {
			if len(f.Value.Items) > cursorMaxPlugins {
				c.report(BadField, f.KeySpan, "the marketplace has more than %d plugins", cursorMaxPlugins)
			}
		}},
	},
	entryFields: schema{required: []string{"name", "source"}},
	source: func(c *checker, e *Entry) {
		if written := e.fields.Get("source"); isString(written) && !isURL(written.Text) {
			e.locateBelowRoot(c, written)
		}
	},
	plugin: cursorPlugin,
}

const cursorMaxPlugins = 500

var cursorFields = schema{
	required: []string{"name"},
	shapes: map[string]shape{"name": matching(search.Pattern(`^[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?$`),
		"lower-case letters, digits, `.` and `-`, with a letter or digit at each end")},
}

func cursorPlugin(p *Plugin) {
	rules := pathRules{climbing: LosesSkills, notPath: LosesSkills}
	cursorFields.check(p.own, p.fields(), "the manifest")
	if p.fields().Get("skills") != nil {
		p.roots, _ = p.list(p.own, p.fields(), rules)
		return
	}
	p.useDefaultOrSelf()
	for _, e := range p.Entries {
		p.through(e, func(c *checker) { e.roots, e.replacesSkills = p.list(c, e.fields, rules) })
	}
}
