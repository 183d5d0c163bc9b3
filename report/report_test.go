package report_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/yuin/goldmark"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/report"
	"github.com/skilllint/skilllint/rules"
)

const start = "---\nname: invoices\ndescription: Converts invoices to CSV. Use when the user shares an invoice.\n---\n"

func reportOn(t *testing.T, example string) *report.Report {
	t.Helper()
	root := linttest.Repository(t, example)
	linter := linttest.Linter(rules.All(), root, nil)
	result, err := linter.Lint(root)
	linttest.Must(t, err)
	return &report.Report{Result: result, Rules: linter.Rules, Shows: func(*lint.Finding) bool { return true }}
}

func written(t *testing.T, name string, r *report.Report) string {
	t.Helper()
	format, err := report.FormatNamed(name)
	linttest.Must(t, err)
	var out strings.Builder
	linttest.Must(t, format.Write(&out, r))
	return out.String()
}

func TestCaretIsUnderTheFinding(t *testing.T) {
	for _, before := range []string{
		"", "請求書の列は", "a\tb\t", "e\u0301 👩‍👩‍👧 ", "\x1b[2J", strings.Repeat("long ", 300), strings.Repeat("長", 300),
	} {
		for _, width := range []int{40, 41, 80, 200} {
			r := reportOn(t, start+before+"[a](gone.md) "+before+"\n")
			r.Columns = width
			_, finding, _ := strings.Cut(written(t, "text", r), "-->")
			lines := strings.Split(finding, "\n")
			lead, _, _ := strings.Cut(lines[2], "gone.md")
			isUnder := strings.Index(lines[3], "^") == uniseg.StringWidth(lead) && strings.Count(lines[3], "^") == len("gone.md")
			if !isUnder || uniseg.StringWidth(lines[2]) > width {
				t.Errorf("at %d columns:\n%s", width, finding)
			}
		}
	}
}

func TestRepeatsAreFolded(t *testing.T) {
	r := reportOn(t, start+"«50×[a](gone.md)\n»")
	if out := written(t, "text", r); strings.Count(out, "-->") != 3 || !strings.Contains(out, "47 more like these") {
		t.Errorf("got:\n%s", out)
	}
	if r.All = true; strings.Count(written(t, "text", r), "-->") != 50 {
		t.Error("All still folds")
	}
}

func TestSkillTextStaysText(t *testing.T) {
	const attack = "<img>[x](https://example.com)|`\x1b[2J\u202e\u009b##[error]%0A"
	token, folder := "Q7ZR2MXK4TVB6NWC"+"Q7ZR2MXK4TVB6NWCQ7ZR", "::stop-commands::<img>\x1b"
	if runtime.GOOS == "windows" {
		folder = "plain"
	}
	r := reportOn(t, "-- "+folder+"/SKILL.md --\n---\nname: a"+attack+"\ndescription: Use when: ghp_"+token+" "+attack+"\na"+attack+": 1\n---\n"+
		"[a](gone%0A%3A%3Awarning%3A%3A%60%3Cimg%3E%1B.md) ghp_"+token+"\n::error::"+attack+"\n")
	outputs := map[string]string{}
	for _, name := range report.FormatNames() {
		outputs[name] = written(t, name, r)
	}
	var clients strings.Builder
	linttest.Must(t, report.Clients(&clients, report.Terminal{}, r.Skills))
	linttest.Must(t, report.Clients(&clients, report.Terminal{}, append(r.Skills, r.Skills...)))
	outputs["clients"] = clients.String()

	ownCommand := regexp.MustCompile(`(?m)^::(error|warning|notice) file=[^:,]+(,\w+=[\w -]+)+::`)
	forbidden := regexp.MustCompile(`(?m)^\s*::|##\[|[\x00-\x08\x0b-\x1f\x{9b}\x{202e}]|` + token[:12])
	for name, out := range outputs {
		if name == "github" {
			if n := len(ownCommand.FindAllString(out, -1)); n != len(r.Findings) || strings.Contains(out, "%0A") {
				t.Errorf("%d annotations for %d findings:\n%s", n, len(r.Findings), out)
			}
			out = ownCommand.ReplaceAllString(out, "annotation ")
		}
		if match := forbidden.FindString(out); match != "" {
			t.Errorf("%s lets %q through:\n%s", name, match, out)
		}
	}
	for _, name := range []string{"json", "sarif", "gitlab"} {
		if !json.Valid([]byte(outputs[name])) {
			t.Errorf("%s is not valid JSON", name)
		}
	}
	linttest.Must(t, xml.Unmarshal([]byte(outputs["junit"]), &struct{}{}))
	var html bytes.Buffer
	linttest.Must(t, goldmark.Convert([]byte(outputs["markdown"]), &html))
	if markup := regexp.MustCompile(`</?(h2|p|code)>`).ReplaceAllString(html.String(), ""); strings.Contains(markup, "<") {
		t.Errorf("markup gets into the summary:\n%s", html.String())
	}
	for row := range strings.Lines(outputs["markdown"]) {
		if cells := strings.Count(row, "|") - strings.Count(row, `\|`); cells != 0 && cells != 5 {
			t.Errorf("a cell is split: %s", row)
		}
	}
}

func TestJUnitNamesDifferAndSARIFKeepsBackslashes(t *testing.T) {
	r := reportOn(t, start+"Read [it](references\\gone.md).\n")
	twin := *r.Findings[0]
	twin.Message = "another at the same place"
	r.Findings = append(r.Findings, &twin)
	names := regexp.MustCompile(`<testcase [^>]*>`).FindAllString(written(t, "junit", r), -1)
	if len(names) < 2 || len(slices.Compact(slices.Sorted(slices.Values(names)))) != len(names) {
		t.Errorf("the test cases are %q", names)
	}
	if sarif := written(t, "sarif", r); !strings.Contains(sarif, "`references\\\\gone.md`") {
		t.Errorf("the path is not as it was written:\n%s", sarif)
	}
}
