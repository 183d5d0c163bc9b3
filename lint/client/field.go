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
	argumentHint           = Field{Key: "argument-hint", Help: "Shown after the skill's name in the / menu. Quote it if it starts with `[`."}
	disableModelInvocation = Field{Key: "disable-model-invocation", Shape: Switch, Help: "`true` keeps the skill out of the model's catalog, so only the user can invoke it."}
	userInvocable          = Field{Key: "user-invocable", Shape: Switch, Help: "`false` keeps the skill out of the / menu, so only the model can invoke it."}
)

// unmeasuredFields are documented by clients that are known only from reading: OpenClaw and Hermes Agent.
var unmeasuredFields = []Field{
	{Key: "homepage"}, {Key: "command-dispatch", Values: []string{"tool"}}, {Key: "command-tool"},
	{Key: "command-arg-mode", Values: []string{"raw"}},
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
	return slices.ContainsFunc(c.Fields, func(f Field) bool { return f.Key == key })
}
