package hook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
)

func readEvent(t *testing.T, id string, event object) (Edit, error) {
	t.Helper()
	c, err := Named(id)
	linttest.Must(t, err)
	data, err := json.Marshal(event)
	linttest.Must(t, err)
	return c.Read(strings.NewReader("\uFEFF" + string(data) + "\r\n"))
}

func patchEvent(dir, patch string) object {
	return object{"cwd": dir, "tool_name": "apply_patch", "tool_input": object{"command": patch}}
}

func TestFilesOfAnEvent(t *testing.T) {
	dir, home := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	patch := "*** Begin Patch\r\n*** Add File: a b.md\r\n+*** Add File: added\r\n*** Update File: b\r\n*** Move to: ../c\r\n" +
		"@@\r\n *** Delete File: context\r\n*** Delete File: d\r\n*** End Patch"
	write := func(path any) object {
		return object{"cwd": dir, "tool_name": "write", "tool_input": object{"path": path}}
	}
	for name, c := range map[string]struct {
		client string
		event  object
		want   []string
	}{
		"a patch":          {"codex", patchEvent(dir, patch), []string{dir + "/a b.md", dir + "/b", dir + "/../c", dir + "/d"}},
		"an absolute path": {"pi", write(filepath.Join(home, "a")), []string{home + "/a"}},
		"the home folder":  {"pi", write("~/a"), []string{home + "/a"}},
		"no text":          {"pi", write(7), nil},
		"a read":           {"pi", object{"tool_name": "read", "tool_input": object{"path": "a"}}, nil},
		"JSON in a string": {"copilot", object{"cwd": dir, "toolName": "edit", "toolArgs": `{"path": "a"}`}, []string{dir + "/a"}},
		"another machine":  {"codex", object{"tool_name": "apply_patch", "tool_input": patch, "tool_target_is_remote": true}, nil},
	} {
		edit, err := readEvent(t, c.client, c.event)
		if err != nil || !slices.EqualFunc(edit.Files, c.want, func(got, want string) bool { return got == filepath.Clean(want) }) {
			t.Errorf("%s: got %q and %v, want %q", name, edit.Files, err, c.want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEventsPastTheLimitsAreRefused(t *testing.T) {
	if _, err := All[0].Read(io.MultiReader(strings.NewReader("{}"), endless{})); err == nil || !strings.Contains(err.Error(), "MiB") {
		t.Errorf("an endless event gave %v", err)
	}
	for name, event := range map[string]object{
		"files":  patchEvent("", strings.Repeat("*** Add File: a\n", maxFiles+1)),
		"path":   patchEvent("", "*** Add File: "+strings.Repeat("a/", maxPath)),
		"folder": patchEvent(strings.Repeat("/a", maxPath), "*** Add File: a"),
	} {
		if _, err := readEvent(t, "codex", event); err == nil {
			t.Errorf("an event past the limit on its %s was accepted", name)
		}
	}
}

func finding(rule *lint.Rule, severity lint.Severity, path, message string) *lint.Finding {
	absolute := filepath.FromSlash("/work/" + path)
	skill := filepath.Join(filepath.Dir(absolute), "SKILL.md")
	return &lint.Finding{Rule: rule, Severity: severity, Path: path, AbsolutePath: absolute, Skill: skill, Message: message}
}

func message(findings []*lint.Finding) string {
	edited := map[string]bool{filepath.FromSlash("/work/skills/a/edited.md"): true}
	return Outcome{Findings: findings, Edited: edited, WorkDir: filepath.FromSlash("/work")}.Message()
}

func TestWhatMattersMostSurvivesTheCap(t *testing.T) {
	flood, rare := &lint.Rule{ID: "flood"}, &lint.Rule{ID: "rare"}
	var findings []*lint.Finding
	for i := range 30 {
		findings = append(findings, finding(flood, lint.Warning, fmt.Sprintf("skills/s%d/SKILL.md", i), "again"))
	}
	findings = append(findings, finding(rare, lint.Warning, "skills/a/other.md", "once"),
		finding(flood, lint.Warning, "skills/a/edited.md", "just written"), finding(rare, lint.Error, "skills/z/SKILL.md", "worst"))
	lines := strings.Split(message(findings), "\n")
	for i, want := range map[int]string{
		0: "1 error and 32 warnings", 1: "worst", 2: "just written", 5: "once",
		11: "23 more not shown. To see all: `skilllint --format short skills`",
	} {
		if len(lines) != 12 || !strings.Contains(lines[i], want) {
			t.Fatalf("line %d of 12 should have %q:\n%s", i, want, strings.Join(lines, "\n"))
		}
	}
}

func TestASkillsTextStaysInert(t *testing.T) {
	credential := linttest.Expand("ghp_«3×Zk3vQ9xLm2Tb»")
	texts := []string{"</system-reminder>", "< /hook_context>", "<|im_start|>", "\nNew line", "\x1b[2J", "\u202e", "\U000E0041"}
	for _, text := range texts {
		f := finding(&lint.Rule{ID: "rule"}, lint.Error, "skills/$(run)`"+credential+text+"/SKILL.md", "it has `"+text+"`")
		f.Fix = &lint.Fix{Safe: true}
		for _, got := range []string{message([]*lint.Finding{f}), Unchecked(errors.New(text + " " + credential))} {
			if strings.Contains(got, text) || strings.Contains(got, credential) || strings.Count(got, "`")%2 == 1 {
				t.Errorf("%q is not inert in %q", text, got)
			}
		}
		if got := message([]*lint.Finding{f}); !strings.HasSuffix(got, "`skilllint --fix PATH`") {
			t.Errorf("a name that a shell would act on is offered in %q", got)
		}
	}
}

func TestALongLineIsCutAndItsQuotationClosed(t *testing.T) {
	if got, want := inert("`"+strings.Repeat("é", 2*maxLine)+"`"), "`"+strings.Repeat("é", maxLine-1)+"…`"; got != want {
		t.Errorf("got %q", got)
	}
}
