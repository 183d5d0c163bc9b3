// Package plugin models how real clients install plugins: which manifests each reads, what it
// refuses, and which skills its user then gets.
//
// Each installer is one value in its own file, built from the shared parts. A manifest is read as its
// author meant it, so that one mistake does not hide the next. docs/plugins.md says how this was measured.
package plugin

import (
	"slices"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

// The shapes of what is read from JSON.
type (
	value = frontmatter.Value
	field = frontmatter.Field
)

// Installer is the part of a client that installs plugins.
type Installer struct {
	*client.Client
	// IsMeasured is false when it is known only from its documentation.
	IsMeasured bool

	// marketplaces and manifests are the files that it looks for in a folder, in its order.
	marketplaces, manifests []string
	// own holds those of them that show a folder to be meant for it, and misplaced those that it would never find.
	own, misplaced []string
	// readsPortable is set when an Agent Plugins manifest comes before all others.
	readsPortable bool
	acceptsBOM    bool
	// ignoresUnreadable is set when it passes over a plugin.json that is not JSON, if a marketplace lists the plugin.
	ignoresUnreadable bool
	// badEntry is what an entry of the wrong shape, or a second of one name, leads to.
	badEntry, duplicateEntry Effect
	reach                    reach
	parts                    parts

	marketplaceFields, entryFields schema
	// source reads where an entry's plugin is.
	source func(c *checker, e *Entry)
	// plugin checks a plugin's manifest against its entries, and says where its skills are looked for.
	plugin func(p *Plugin)
}

// installers holds every installer, in the order that reports list them.
var installers = []*Installer{claudeCode, codex, copilot, gemini, cursor}

// The manifests that more than one installer reads.
const (
	claudeMarketplace = ".claude-plugin/marketplace.json"
	claudeManifest    = ".claude-plugin/plugin.json"
	cursorMarketplace = ".cursor-plugin/marketplace.json"
	cursorManifest    = ".cursor-plugin/plugin.json"
	rootMarketplace   = "marketplace.json"
	rootManifest      = "plugin.json"
)

// itemsOf returns the items of a list, or any other value as the one item.
func itemsOf(v *value) []*value {
	switch {
	case v.Is(frontmatter.Absent, frontmatter.Null):
		return nil
	case v.Is(frontmatter.List):
		return v.Items
	}
	return []*value{v}
}

// stringsOf returns those of itemsOf that are strings.
func stringsOf(v *value) []*value { return slices.DeleteFunc(slices.Clone(itemsOf(v)), isNotString) }

func isString(v *value) bool    { return v.Is(frontmatter.String) }
func isNotString(v *value) bool { return !isString(v) }
