package hook

import (
	"strings"
	"testing"
)

func FuzzRead(f *testing.F) {
	f.Add(`{"cwd": "/a", "tool_name": "Write", "tool_input": {"file_path": "b/SKILL.md"}}`)
	f.Add(`{"cwd": "/a", "tool_name": "apply_patch", "tool_input": {"command": "*** Add File: b\n*** Move to: ~/c"}}`)
	f.Add(`{"cwd": "/a", "toolName": "edit", "toolArgs": "{\"path\": \"b\"}"}`)
	f.Fuzz(func(t *testing.T, event string) {
		for _, c := range All {
			edit, err := c.Read(strings.NewReader(event))
			if len(edit.Files) > maxFiles || (err != nil && edit.Files != nil) {
				t.Errorf("%s: %d files, and %v", c.ID, len(edit.Files), err)
			}
		}
	})
}
