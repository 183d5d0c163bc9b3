package plugin

import (
	"strings"

	"github.com/skilllint/skilllint/internal/search"
)

const portableSchema = "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"

// isPortable reports whether the folder has a manifest of the Agent Plugins standard.
func (f *Folder) isPortable() bool {
	if !f.has(rootManifest) {
		return false
	}
	d := f.read(rootManifest)
	if d.Root == nil {
		return strings.Contains(d.Text, portableSchema)
	}
	return strings.Contains(d.Root.Get("$schema").Scalar(), "agent-plugins.org/")
}

var portableName = matching(search.Pattern(`^[a-z0-9](?:[a-z0-9.-]{0,62}[a-z0-9])?$`),
	"at most 64 lower-case letters, digits, `.` and `-`, with a letter or digit at each end")

var portableFields = schema{
	required: []string{"name"},
	shapes: metadata(map[string]shape{
		"name": portableName,
		// The standard asks for no name here.
		"author": func(c *checker, f field) {
			if f.Value.Entries() == nil {
				person(c, f)
			}
		},
		"$schema": func(c *checker, f field) {
			// A later version of the standard may be known to a later client.
			if f.Value.Text != portableSchema {
				c.report(BadField, f.Value.Span, "the one `$schema` of Agent Plugins that is known to work is %s",
					portableSchema).Doubt = MaybeMeant
			}
		},
	}),
}

// readPortable reads an Agent Plugins manifest, for an installer on which a mistake in it has this effect.
func (p *Plugin) readPortable(effect Effect) {
	portableFields.check(p.own.leadingTo(effect), p.fields(), "the manifest")
	p.listIgnored(p.own, p.fields(), "an Agent Plugins manifest has no `skills`; its skills have to be in the folder skills/")
	p.useDefault()
}
