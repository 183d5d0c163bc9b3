// Package hook speaks the agents' after-edit hook protocols: which files an event names, and how text gets back to the model.
package hook

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
)

// Client is the protocol of one agent. Each rests on events of the real program, in testdata/hook.
type Client struct {
	ID string
	// editors names the tools that change files. Others take a path too, and not every client can filter by tool.
	editors []string
	decode  func(data []byte) (toolCall, error)
	// answer wraps text for the model. Without one the text goes as it is, to a plug-in that passes it on.
	answer func(text string) object
}

type object map[string]any

// All holds the clients that have been seen to pass an answer on to their model.
var All = []*Client{
	{"claude-code", []string{"Write", "Edit", "MultiEdit"}, decodeCommon, specific("PostToolUse", "additionalContext")},
	{"cline", []string{"editor", "apply_patch"}, decodeCline, topLevel("contextModification")},
	{"codex", []string{"apply_patch"}, decodeCodex, specific("PostToolUse", "additionalContext")},
	{"copilot", []string{"create", "edit", "apply_patch"}, decodeCopilot, topLevel("additionalContext")},
	{"droid", []string{"Create", "Edit", "ApplyPatch"}, decodeCommon, specific("PostToolUse", "additionalContext")},
	{"gemini-cli", []string{"write_file", "replace"}, decodeCommon, specific("AfterTool", "additionalContext")},
	{"kimi-code", []string{"Write", "Edit"}, decodeCommon, specific("PostToolUse", "appendToolOutput")},
	{"openclaw", []string{"write", "edit", "apply_patch"}, decodeCommon, nil},
	{"opencode", []string{"write", "edit", "apply_patch"}, decodeCommon, nil},
	{"pi", []string{"write", "edit"}, decodeCommon, nil},
	{"qwen-code", []string{"write_file", "edit"}, decodeCommon, specific("PostToolUse", "additionalContext")},
}

// IDs returns the names that Named accepts.
func IDs() (ids []string) {
	for _, c := range All {
		ids = append(ids, c.ID)
	}
	return ids
}

// Named returns the client with an id.
func Named(id string) (*Client, error) {
	if i := slices.Index(IDs(), id); i >= 0 {
		return All[i], nil
	}
	return nil, fmt.Errorf("there is no hook for %s; the clients are %s", phrase.Quote(id), phrase.List(IDs(), "and"))
}

// Answer writes text so that the client hands it to the model, beside the tool's own result.
func (c *Client) Answer(w io.Writer, text string) error {
	if c.answer == nil {
		_, err := fmt.Fprintln(w, text)
		return err
	}
	return json.NewEncoder(w).Encode(c.answer(text))
}

func topLevel(key string) func(string) object {
	return func(text string) object { return object{key: text} }
}

func specific(event, key string) func(string) object {
	return func(text string) object {
		return object{"hookSpecificOutput": object{"hookEventName": event, key: text}}
	}
}
