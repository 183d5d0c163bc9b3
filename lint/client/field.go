package client

import (
	"slices"
	"sync"
)

// Shape is the type that a field must have.
type Shape uint8

// The shapes.
const (
	Text Shape = iota
	TextOrList
	Switch
	Mapping
	Anything
)

// Field is a frontmatter field that a client documents.
type Field struct {
	Key   string
	Shape Shape
	// Values lists what a Text field may be, where that is a closed set.
	Values []string
	// Help says what it does, for an editor to show.
	Help string
}

// The fields that several clients read.
var (
	argumentHint = Field{
		Key:  "argument-hint",
		Help: "Shown after the skill's name in the / menu. Quote it if it starts with `[`.",
	}
	disableModelInvocation = Field{
		Key: "disable-model-invocation", Shape: Switch,
		Help: "`true` keeps the skill out of the model's catalog, so only the user can invoke it.",
	}
	userInvocable = Field{
		Key: "user-invocable", Shape: Switch,
		Help: "`false` keeps the skill out of the / menu, so only the model can invoke it.",
	}

	whenToUse       = Field{Key: "when_to_use", Shape: TextOrList, Help: "Appended to the description in the catalog."}
	arguments       = Field{Key: "arguments", Shape: TextOrList, Help: "Names for the arguments, which the body can use as `$name`."}
	disallowedTools = Field{Key: "disallowed-tools", Shape: TextOrList, Help: "Tools that the skill may not use."}
	model           = Field{Key: "model", Help: "The model to use while the skill is active, or `inherit`."}
	hooks           = Field{Key: "hooks", Shape: Mapping, Help: "Hook configuration for the skill."}
	paths           = Field{Key: "paths", Shape: TextOrList, Help: "Globs. The skill is listed only once a matching file has been read."}
	enabled         = Field{Key: "enabled", Shape: Switch, Help: "`false` turns the skill off."}
	effort          = Field{
		Key: "effort", Values: []string{"low", "medium", "high", "xhigh", "max"},
		Help: "The reasoning effort while the skill is active.",
	}
)

// unmeasuredFields are documented by Hermes Agent, which is known only from reading.
var unmeasuredFields = []Field{
	{Key: "version", Shape: Anything}, {Key: "author", Shape: Anything}, {Key: "platforms", Shape: TextOrList},
	{Key: "environments", Shape: TextOrList}, {Key: "required_environment_variables", Shape: Anything},
	{Key: "prerequisites", Shape: Anything},
}

// Fields returns every field that some client documents, each once.
var Fields = sync.OnceValue(func() []Field {
	var fields []Field
	for _, c := range All {
		for _, f := range c.Fields {
			if !slices.ContainsFunc(fields, func(seen Field) bool { return seen.Key == f.Key }) {
				fields = append(fields, f)
			}
		}
	}
	return append(fields, unmeasuredFields...)
})

// Reads reports whether the client acts on a field beyond the specification's.
func (c *Client) Reads(key string) bool {
	return slices.Contains(c.Spellings, key) || slices.ContainsFunc(c.Fields, func(f Field) bool { return f.Key == key })
}
