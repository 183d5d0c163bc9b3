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
	OpenClaw,
	Cline,
	QwenCode,
	KimiCode,
	Droid,
	Continue,
	CommandCode,
}

// Default holds the targets of a skill whose place does not say what it is for.
var Default = All.Where(func(c *Client) bool { return !c.OptIn })

// targetable holds every client that can be named as a target.
var targetable = append(slices.Clip(All), Upload)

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

// Without returns the clients that are not in another set.
func (s Set) Without(other Set) Set { return s.Where(func(c *Client) bool { return !other.Has(c) }) }

// GroupBy gathers the clients that have the same key, in the order in which the keys first come.
func (s Set) GroupBy(key func(*Client) string) (groups []Set) {
	var keys []string
	for _, c := range s {
		i := slices.Index(keys, key(c))
		if i < 0 {
			i, keys, groups = len(keys), append(keys, key(c)), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

// String lists the names as in a sentence.
func (s Set) String() string {
	names := make([]string, len(s))
	for i, c := range s {
		names[i] = c.Name
	}
	return phrase.List(names, "and")
}

// Among names the clients as part of a larger group, as briefly as is exact: "every target but pi".
func (s Set) Among(group Set, noun string) string {
	switch rest := group.Without(s); {
	case len(rest) == 0 && len(s) > 3:
		return "every " + noun
	case len(s) > len(Default):
		return "every " + noun + " but " + rest.String()
	}
	return s.String()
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

// allID stands for every client in All, where targets are named.
const allID = "all"

// IDs lists every id that Named accepts.
func IDs() (ids []string) {
	for _, c := range targetable {
		ids = append(ids, c.ID)
	}
	return append(ids, allID)
}

// Named returns the targets with these ids, each once. With no ids it returns nil.
func Named(ids []string) (clients Set, err error) {
	for _, id := range ids {
		named := All
		if id != allID {
			c, err := byID(id)
			if err != nil {
				return nil, err
			}
			named = Set{c}
		}
		clients = append(clients, named.Without(clients)...)
	}
	return clients, nil
}

// byID finds a client that can be a target.
func byID(id string) (*Client, error) {
	if i := slices.IndexFunc(targetable, func(c *Client) bool { return c.ID == id }); i >= 0 {
		return targetable[i], nil
	}
	return nil, fmt.Errorf("unknown client %q; the clients are %s", id, strings.Join(IDs(), ", "))
}

// otherNames are short names of clients, and those of clients that are known only from reading.
var otherNames = []string{"claude", "gemini", "qwen", "kimi", "cursor"}

// IsNamedFor reports whether a folder has the name of an agent, such as codex or claude-desktop.
func IsNamedFor(folder string) bool {
	name, _, _ := strings.Cut(folder, "-")
	return slices.Contains(otherNames, name) || All.Any(func(c *Client) bool { return c.ID == folder })
}
