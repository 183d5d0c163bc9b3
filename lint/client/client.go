// Package client models how real agent clients find and load a skill.
//
// Each client is one value in its own file, built from the shared parts in fence.go,
// dialect.go and text.go. Its exported fields are its traits: other packages ask for those,
// and never for a client by name. docs/clients.md says how the behaviour was measured.
package client

import (
	"strings"

	"github.com/skilllint/skilllint/lint/frontmatter"
)

// Client is one program that loads skills.
type Client struct {
	ID, Name string
	// Version is the release that was measured.
	Version string
	// OptIn is set when it is a target only in its own folders, or when asked for.
	OptIn bool
	// IsInstaller is set when it hands skills on to agents, and has no model or catalog of its own.
	IsInstaller bool
	Search
	Body
	Runtime
	// Fields are the fields it reads beyond the specification's.
	Fields []Field
	// Spellings are keys that it reads, and that other clients take for misspellings of a field.
	Spellings []string
	// IgnoresLooseSwitches is set when it loads a skill with a switch such as "true" or yes, and takes it to be off.
	IgnoresLooseSwitches bool
	// EndsAtAnyDashes is set when --- ends the frontmatter wherever it stands.
	EndsAtAnyDashes bool
	// CountsUTF16 is set when it holds the description to the specification's limit in UTF-16 units, untrimmed.
	CountsUTF16 bool
	Budgets     []Budget
	// BudgetVariable is the environment variable that replaces their limit.
	BudgetVariable string
	// CatalogCaveat qualifies what its verdicts say that the model sees.
	CatalogCaveat string
	// BuiltIns are the names of its own commands and skills.
	BuiltIns []string
	// ReservedNames are those of built-ins that no skill in a project's folders may replace.
	ReservedNames []string
	// ShowsNamesOnly is set when its catalog has no descriptions.
	ShowsNamesOnly bool
	// Gate reads the conditions that `metadata` puts on the user's machine, if it has such a thing.
	Gate func(text string, metadata frontmatter.Field) Gate
	// Sidecar is its own file in a skill, if it has one.
	Sidecar *Sidecar
	// Upload is set when skills are sent to it as archives.
	Upload *UploadLimits

	readsUTF16 bool
	fence      fence
	dialect    dialect
	// repair rewrites YAML that failed to parse, for a second try.
	repair func(r *reading) string
	// settings reads what the user and the project have set.
	settings func(r *settingsReader)
	// verdict turns what was read into the result.
	verdict func(r *reading) Verdict
}

// Reserved returns the reserved name that a skill takes by its folder or its name, or "".
func (c *Client) Reserved(folder, name string) string {
	for _, reserved := range c.ReservedNames {
		if strings.EqualFold(folder, reserved) || strings.EqualFold(name, reserved) {
			return reserved
		}
	}
	return ""
}

// FaresWorse reports whether an edit has harmed a skill in this client. An opt-in client counts only if it goes
// from loading the skill as written to skipping it: its fallbacks and cuts are no reason to keep a mistake.
func (c *Client) FaresWorse(before, after Verdict) bool {
	if !c.OptIn {
		return after.Harm() > before.Harm()
	}
	return before.Loaded && !before.Repaired && !after.Loaded
}

// Gate is what a skill requires of the user's machine, which no linter can check.
type Gate struct {
	// OnlyIf words the conditions, and is empty if there are none.
	OnlyIf   string
	Mistakes []Mistake
}
