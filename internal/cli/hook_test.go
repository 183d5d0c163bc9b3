package cli_test

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/internal/cli"
	"github.com/skilllint/skilllint/internal/hook"
	"github.com/skilllint/skilllint/lint/linttest"
)

func runHook(t *testing.T, id string, event io.Reader) (stdout, stderr string) {
	t.Helper()
	var out, said strings.Builder
	if code := cli.Main("", []string{"hook", id}, cli.Streams{In: event, Out: &out, Err: &said}); code != 0 {
		t.Errorf("exit code %d: %s", code, &said)
	}
	return out.String(), said.String()
}

// recording is an event of a real client, and the answer that was seen to reach its model, with TEXT for the message.
type recording struct {
	Event  json.RawMessage
	Answer string
}

// TestRecordedHookEvents replays testdata/hook, in a project where skills/invoices has a dead link.
func TestRecordedHookEvents(t *testing.T) {
	root := linttest.Repository(t, "---\nname: invoices\ndescription: Files invoices. Use when given one.\n---\n\n[a](gone.md)\n")
	for _, id := range hook.IDs() {
		t.Run(id, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(repository, "testdata", "hook", id+".jsonl"))
			linttest.Must(t, err)
			for line := range strings.Lines(strings.ReplaceAll(string(data), "$PROJECT", filepath.ToSlash(root))) {
				var r recording
				linttest.Must(t, json.Unmarshal([]byte(line), &r))
				stdout, stderr := runHook(t, id, strings.NewReader(string(r.Event)))
				if stderr != "" || !matchesAnswer(stdout, r.Answer) {
					t.Errorf("%s\ngave %q and %q, want %q", r.Event, stdout, stderr, r.Answer)
				}
			}
		})
	}
}

func matchesAnswer(got, want string) bool {
	before, after, hasText := strings.Cut(want, "TEXT")
	if !hasText {
		return got == want
	}
	isWrapped := strings.HasPrefix(got, before+"skilllint found 1 error") && strings.HasSuffix(got, after+"\n")
	return isWrapped && strings.Contains(got, "`skills/invoices/SKILL.md:6:")
}

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("on purpose") }

func TestHookSurvivesAPanic(t *testing.T) {
	if stdout, stderr := runHook(t, "claude-code", panicking{}); stdout != "" || !strings.Contains(stderr, "on purpose") {
		t.Errorf("got %q and %q", stdout, stderr)
	}
}

func TestEveryHookIsDocumented(t *testing.T) {
	docs, err := os.ReadFile(filepath.Join(repository, "docs", "hooks.md"))
	linttest.Must(t, err)
	for _, id := range hook.IDs() {
		if !strings.Contains(string(docs), "skilllint hook "+id) && !strings.Contains(string(docs), `["hook", "`+id+`"]`) {
			t.Errorf("docs/hooks.md has no settings for %s", id)
		}
	}
}
