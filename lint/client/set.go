package client

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
)

// All holds the measured clients, in the order reports list them.
var All = Set{
	ClaudeCode,
	Codex,
	Copilot,
	GeminiCLI,
	OpenCode,
	Pi,
	SkillsCLI,
}

// Default holds the targets of a skill whose place does not say what it is for.
var Default = All.Where(func(c *Client) bool { return !c.OptIn })

// Targetable holds every client that can be named as a target.
var Targetable = append(slices.Clip(All), Upload)

// Set is a group of clients.
type Set []*Client

// Has reports whether c is in the set.
func (s Set) Has(c *Client) bool { return slices.Contains(s, c) }

// Any reports whether some client in the set has a trait.
func (s Set) Any(trait func(*Client) bool) bool { return slices.ContainsFunc(s, trait) }

// Where returns the clients that have a trait.
func (s Set) Where(trait func(*Client) bool) Set {
	return slices.DeleteFunc(slices.Clone(s), func(c *Client) bool { return !trait(c) })
}

// String lists the names as in a sentence.
func (s Set) String() string {
	names := make([]string, len(s))
	for i, c := range s {
		names[i] = c.Name
	}
	return phrase.List(names, "and")
}

// Do makes the clients the subject of a verb, given in the plural: "Codex skips", "Codex and pi skip".
func (s Set) Do(verb string) string {
	switch {
	case len(s) != 1:
	case verb == "do":
		verb = "does"
	case verb == "have":
		verb = "has"
	case strings.HasSuffix(verb, "ch"):
		verb += "es"
	default:
		verb += "s"
	}
	return s.String() + " " + verb
}

// IDs lists every id that ByID accepts.
func IDs() []string {
	ids := make([]string, len(Targetable))
	for i, c := range Targetable {
		ids[i] = c.ID
	}
	return ids
}

// ByID finds a client that can be a target.
func ByID(id string) (*Client, error) {
	if i := slices.Index(IDs(), id); i >= 0 {
		return Targetable[i], nil
	}
	return nil, fmt.Errorf("unknown client %q; the clients are %s", id, strings.Join(IDs(), ", "))
}

// unmeasuredNames are those of clients that are known only from reading.
var unmeasuredNames = []string{"cursor"}

// IsNamedFor reports whether a folder has the name of an agent, such as codex or claude-desktop.
func IsNamedFor(folder string) bool {
	name, _, _ := strings.Cut(folder, "-")
	return slices.Contains(unmeasuredNames, folder) || All.Any(func(c *Client) bool {
		maker, _, hasTwoParts := strings.Cut(c.ID, "-")
		sharesMaker := hasTwoParts && !c.IsInstaller && name == maker
		return folder == c.ID || sharesMaker
	})
}
