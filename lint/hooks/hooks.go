// Package hooks checks the shape of a hook configuration in Claude Code's format, which a skill's
// frontmatter, a plugin's hooks file and a plugin.json all share:
//
//	event → list of matchers → `hooks` → list of handlers
package hooks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// Events are those that Claude Code documents.
var Events = []string{
	"ConfigChange", "CwdChanged", "DirectoryAdded", "Elicitation", "ElicitationResult", "FileChanged", "InstructionsLoaded",
	"MessageDisplay", "Notification", "PermissionDenied", "PermissionRequest", "PostCompact", "PostModelSwitch", "PostToolBatch",
	"PostToolUse", "PostToolUseFailure", "PreCompact", "PreModelSwitch", "PreToolUse", "SessionEnd", "SessionStart", "Setup",
	"Stop", "StopFailure", "SubagentStart", "SubagentStop", "TaskCompleted", "TaskCreated", "TeammateIdle",
	"UserPromptExpansion", "UserPromptSubmit", "WorktreeCreate", "WorktreeRemove",
}

// payloadKeys names, for each type of handler, the key that says what it does.
var payloadKeys = map[string]string{"command": "command", "prompt": "prompt", "agent": "prompt", "http": "url", "mcp_tool": "tool"}

// FaultKind is a family of mistakes.
type FaultKind uint8

// The kinds of fault.
const (
	// UnknownEvent is a key that is no event. It may be a mistake, or an event that is newer than our list.
	UnknownEvent FaultKind = iota
	// WrongShape is a map, list or matcher that is not one.
	WrongShape
	// BadHandler is a handler without its type, or without what that type needs.
	BadHandler
)

// Fault is one mistake, which keeps a hook from running.
type Fault struct {
	Kind FaultKind
	// Event is the key that it is under, or "".
	Event   string
	Span    source.Span
	Message string
	// Meant is the event that an unknown one differs from only in letter case or separators.
	Meant string
}

// Config is what a hook configuration holds.
type Config struct {
	Commands []Command
	Faults   []Fault
}

// Read checks a map of events, of which known are the valid ones. A nil value holds nothing.
func Read(events *frontmatter.Value, known []string) Config {
	var c Config
	if !events.Is(frontmatter.Absent, frontmatter.Null, frontmatter.Map) {
		c.fault(WrongShape, "", events.Span, "`hooks` is %s, and has to be a map from events to lists", events.Kind)
	}
	for _, event := range events.Entries() {
		if !slices.Contains(known, event.Key) {
			c.unknownEvent(event, known)
			continue
		}
		if !event.Value.Is(frontmatter.List) {
			c.fault(WrongShape, event.Key, event.Span(), "`%s` is %s, and has to be a list of matchers", event.Key, event.Value.Type())
			continue
		}
		for _, matcher := range written(event.Value) {
			c.readMatcher(event.Key, matcher)
		}
	}
	return c
}

// written returns the items of a list that are written in it. Following YAML aliases could take forever.
func written(list *frontmatter.Value) []*frontmatter.Value {
	if list.Alias {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(list.Items), func(item *frontmatter.Value) bool { return item.Alias })
}

func (c *Config) fault(kind FaultKind, event string, span source.Span, format string, args ...any) {
	c.Faults = append(c.Faults, Fault{Kind: kind, Event: event, Span: span, Message: fmt.Sprintf(format, args...)})
}

var withoutSeparators = strings.NewReplacer("_", "", "-", "", " ", "")

func (c *Config) unknownEvent(event frontmatter.Field, known []string) {
	c.fault(UnknownEvent, event.Key, event.KeySpan,
		"%s is not a hook event%s", phrase.Quote(event.Key), phrase.DidYouMean(event.Key, known))
	bare := withoutSeparators.Replace(event.Key)
	if i := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, bare) }); i >= 0 {
		c.Faults[len(c.Faults)-1].Meant = known[i]
	}
}

func (c *Config) readMatcher(event string, matcher *frontmatter.Value) {
	handlers := matcher.Get("hooks")
	if !handlers.Is(frontmatter.List) {
		c.fault(WrongShape, event, startOf(matcher),
			"this entry of `%s` has no inner `hooks` list, which is where its handlers go", event)
		return
	}
	if pattern := matcher.Field("matcher"); !pattern.Value.Is(frontmatter.Absent, frontmatter.Null, frontmatter.String) {
		c.fault(WrongShape, event, pattern.Span(), "`matcher` is %s, and has to be a string such as \"Edit|Write\"", pattern.Value.Kind)
	}
	for _, handler := range written(handlers) {
		c.readHandler(event, handler)
	}
}

func (c *Config) readHandler(event string, handler *frontmatter.Value) {
	kind := handler.Get("type")
	key, isKnown := payloadKeys[kind.Scalar()]
	switch payload := handler.Get(key); {
	case !kind.Is(frontmatter.String):
		c.fault(BadHandler, event, startOf(handler), "this handler of `%s` has no `type`, such as \"command\"", event)
	case !isKnown && payloadKeys[strings.TrimSpace(kind.Text)] != "": // the message below would not show the spaces
		c.fault(BadHandler, event, kind.Span, "the type %s has spaces around it", phrase.Quote(kind.Text))
	case !isKnown:
		c.fault(BadHandler, event, kind.Span, "%s is not a type of hook; the types are command, prompt, agent, http and mcp_tool",
			phrase.Quote(kind.Text))
	case !payload.Is(frontmatter.String):
		c.fault(BadHandler, event, startOf(handler), "this %s hook of `%s` needs a `%s` string", kind.Text, event, key)
	case !handler.Get("timeout").Is(frontmatter.Absent, frontmatter.Number):
		c.fault(BadHandler, event, handler.Field("timeout").Span(), "`timeout` has to be a number of seconds")
	case kind.Text == "command":
		c.Commands = append(c.Commands, CommandsOf(handler)...)
	}
}

// startOf is where to point at a whole entry: its first key, since it may run over many lines.
func startOf(value *frontmatter.Value) source.Span {
	if entries := value.Entries(); len(entries) > 0 {
		return entries[0].KeySpan
	}
	return value.Span
}
