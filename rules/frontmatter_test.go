package rules_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/rules"
)

func worst(findings []*lint.Finding) (severity lint.Severity) {
	for _, f := range findings {
		severity = max(severity, f.Severity)
	}
	return severity
}

func isLevel(severity lint.Severity, level string) bool {
	return map[string]bool{"": true, "any": true, "error": severity == lint.Error, "flag": severity >= lint.Warning, "quiet": severity < lint.Warning}[level]
}

func TestEdgeCases(t *testing.T) {
	root := t.TempDir()
	plain, strict := linttest.Linter(rules.All(), root, nil), linttest.Linter(rules.All(), root, func(s *lint.Settings) { s.Strict = true })
	var all strings.Builder
	for _, c := range linttest.Cases(t, "../testdata", "edge") {
		summary := linttest.Unsaved(plain, c.Folder, c.File, c.Raw()).Check()
		if !isLevel(worst(summary.Findings()), c.Want.Level) {
			t.Errorf("%s: want %s, got:\n%s", c.ID, c.Want.Level, describe(summary.Findings()))
		}
		strictly := linttest.Unsaved(strict, c.Folder, c.File, c.Raw()).Check().Findings()
		if !isLevel(worst(strictly), c.Want.Strict) || c.Want.Strict != "" && summary.SpecValid != (c.Want.Strict == "quiet") {
			t.Errorf("%s: want %s under --strict, got spec_valid=%v and:\n%s", c.ID, c.Want.Strict, summary.SpecValid, describe(strictly))
		}
		if got := summary.Verdicts.Of(client.Lenient).Status(); c.Want.Lenient != "" && string(got) != c.Want.Lenient {
			t.Errorf("%s: the lenient loader's verdict is %s, want %s", c.ID, got, c.Want.Lenient)
		}
		all.WriteString(describe(summary.Findings()))
	}
	linttest.Golden(t, "../testdata/clients/edge.golden", all.String())
}

func TestNoSkipOrLossGoesWithoutAnError(t *testing.T) {
	root := t.TempDir()
	for _, c := range client.All {
		linter := linttest.Linter(rules.All(), root, func(s *lint.Settings) { s.Clients = client.Set{c} })
		for _, set := range linttest.CaseSets {
			for _, example := range linttest.Cases(t, "../testdata", set) {
				summary := linttest.Unsaved(linter, example.Folder, example.File, example.Raw()).Check()
				v := summary.Verdicts.Of(c)
				want := lint.Error
				if v.Cause == client.CauseOptOut {
					want = lint.Note
				}
				if v.Harm() > 0 && !slices.ContainsFunc(summary.Findings(), func(f *lint.Finding) bool {
					return f.Severity == want && (strings.Contains(f.Text(), c.Name) || strings.Contains(f.Text(), "every client"))
				}) {
					t.Errorf("%s is %s by %s, and has only:\n%s", example.ID, v.Status(), c.Name, describe(summary.Findings()))
				}
			}
		}
	}
}

func TestSavedFormsReadAlike(t *testing.T) {
	const text = "---\nname: invoices\ndescription: Use when: the user shares\n  an invoice\n---\n\nSee [it](gone.md).\n"
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	var utf16 strings.Builder
	for _, c := range []byte(crlf) {
		utf16.Write([]byte{0, c})
	}
	linter := linttest.Linter(rules.All(), t.TempDir(), nil)
	for name, raw := range map[string]string{
		"LF": text, "CRLF": crlf, "CR": strings.ReplaceAll(text, "\n", "\r"), "BOM": "\uFEFF" + text, "UTF-16": "\xfe\xff" + utf16.String(),
	} {
		summary := linttest.Invoices(linter, raw).Check()
		var places []string
		for _, f := range summary.Findings() {
			if !strings.HasPrefix(f.Rule.ID, "file-") {
				places = append(places, strings.SplitN(describe([]*lint.Finding{f}), ": ", 2)[0]+" "+f.Rule.ID)
			}
		}
		if want := []string{"invoices/SKILL.md:3:22 yaml-unquoted-colon", "invoices/SKILL.md:7:10 link-missing"}; !slices.Equal(places, want) ||
			summary.Description != "Use when: the user shares an invoice" {
			t.Errorf("%s: got %q and %q", name, places, summary.Description)
		}
	}
}

// FuzzBody runs every rule on any body, in a skill that has files to point at.
func FuzzBody(f *testing.F) {
	root := linttest.Repository(f, "-- invoices/references/a.md --\n# A\n[b](b.md#x)\n-- invoices/scripts/run.sh --\nread -p 'x?' x\n")
	for _, rule := range rules.All() {
		f.Add(rule.Bad[strings.LastIndex(rule.Bad, "---")+1:])
	}
	f.Add("[a](<references/A.md#x> \"t\") ![i][r] `./scripts/run.sh x` references\\a.md\n\n[r]: ../x.png\n> - ```\n\t# h\n")
	linter := linttest.Linter(rules.All(), root, func(s *lint.Settings) { s.MaxTokens = 20 })
	f.Fuzz(func(t *testing.T, body string) {
		for _, raw := range []string{"---\nname: invoices\ndescription: Converts invoices when asked.\n---\n" + body, body} {
			s := linttest.Invoices(linter, raw)
			for _, finding := range s.Check().Findings() {
				if finding.Panicked || errors.Is(s.Err, skill.ErrInternal) || finding.Start.Line < 1 || finding.Start.Column < 1 || finding.End.Line < finding.Start.Line {
					t.Fatalf("a panic or a bad position: %+v", finding)
				}
			}
		}
	})
}
