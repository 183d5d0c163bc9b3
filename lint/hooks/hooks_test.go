package hooks_test

import (
	"slices"
	"testing"

	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/hooks"
)

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		text, marked, meant string
		kind                hooks.FaultKind
	}{
		{"[Stop]", "[Stop]", "", hooks.WrongShape},
		{"pre_tool_use: []", "pre_tool_use", "PreToolUse", hooks.UnknownEvent},
		{"Stop: echo", "echo", "", hooks.WrongShape},
		{"Stop: [{type: command, command: x}]", "type", "", hooks.WrongShape},
		{"Stop: [{matcher: 3, hooks: []}]", "3", "", hooks.WrongShape},
		{"Stop: [{hooks: [{command: x}]}]", "command", "", hooks.BadHandler},
		{"Stop: [{hooks: [{type: shell}]}]", "shell", "", hooks.BadHandler},
		{"Stop: [{hooks: [{type: prompt}]}]", "type", "", hooks.BadHandler},
	} {
		faults := hooks.Read(frontmatter.Parse(c.text).Root, hooks.Events).Faults
		if len(faults) != 1 || faults[0].Kind != c.kind || faults[0].Span.In(c.text) != c.marked || faults[0].Meant != c.meant {
			t.Errorf("%s: got %+v", c.text, faults)
		}
	}
}

func TestCommands(t *testing.T) {
	const text = "Stop: [{hooks: [{type: command, command: sh, args: [$ROOT/a b.sh]}, {type: prompt, prompt: Done?}]}]"
	config := hooks.Read(frontmatter.Parse(text).Root, hooks.Events)
	if len(config.Faults) != 0 || len(config.Commands) != 2 || !slices.Equal(config.Commands[1].Paths("ROOT"), []string{"a b.sh"}) {
		t.Errorf("got %+v", config)
	}
}

func TestPaths(t *testing.T) {
	for text, want := range map[string][]string{
		`sh "${ROOT}/a b.sh" now`:          {"a b.sh"},
		`"$ROOT"/a.sh; node ${ROOT}/b.js`:  {"b.js", "a.sh"},
		`$ROOT/a.sh >> "$ROOT/log.txt"`:    {"a.sh"},
		`cat $ROOT/$NAME.md $ROOT_DIR/a.x`: nil,
	} {
		if got := (hooks.Command{Text: text}).Paths("ROOT"); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
