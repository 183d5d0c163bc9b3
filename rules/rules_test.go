package rules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/rules"
)

func lintExample(t *testing.T, example string, adjust func(*lint.Settings)) (*lint.Linter, *lint.Result) {
	t.Helper()
	root := linttest.Repository(t, example)
	linter := linttest.Linter(rules.All(), root, adjust)
	// In an example, a folder stands for a zip.
	if zip := filepath.Join(root, "invoices.zip"); strings.Contains(example, "-- invoices.zip/") {
		linter = linter.On(linter.Files().Mount(zip, os.DirFS(zip)))
		root = zip
	}
	result, err := linter.Lint(root)
	linttest.Must(t, err)
	for _, f := range result.Findings {
		if f.Panicked {
			t.Errorf("%s: %s", f.Rule.ID, f.Message)
		}
		if f.Consequence != "" && f.Skill != "" && !f.Rule.Spec && !f.Rule.Explains {
			t.Errorf("%s says what clients do, but does not declare Explains", f.Rule.ID)
		}
		if f.Fix != nil && !f.Rule.Fixable {
			t.Errorf("%s has a fix but is not declared fixable", f.Rule.ID)
		}
	}
	return linter, result
}

func findingsOf(rule *lint.Rule, findings []*lint.Finding) []*lint.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f *lint.Finding) bool { return f.Rule != rule })
}

func describe(findings []*lint.Finding) string {
	var out strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&out, "%s:%d:%d: %s[%s]: %s\n", f.Path, f.Start.Line, f.Start.Column, f.Severity, f.Rule.ID, f.Text())
	}
	return out.String()
}

func TestEveryRuleIsDocumented(t *testing.T) {
	seen := map[string]bool{}
	for _, rule := range rules.All() {
		if !regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`).MatchString(rule.ID) || seen[rule.ID] {
			t.Errorf("the id %q is repeated or not kebab-case", rule.ID)
		}
		if seen[rule.ID] = true; slices.Contains([]string{rule.Summary, rule.Why, rule.Source, rule.Bad, rule.Good}, "") || len(rule.Why) > 1024 {
			t.Errorf("%s lacks part of its documentation", rule.ID)
		}
	}
}

func TestExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			adjust := func(s *lint.Settings) {
				s.Strict = rule.ID == "field-outside-spec" || rule.ID == "allowed-tools-format"
				if rule.ID == client.Upload.ID {
					s.Clients = client.Set{client.Upload}
				}
			}
			if _, good := lintExample(t, rule.Good, adjust); len(findingsOf(rule, good.Findings)) > 0 || good.Count(lint.Error)+good.Count(lint.Warning) > 0 {
				t.Errorf("the good example gives:\n%s", describe(good.Findings))
			}
			linter, bad := lintExample(t, rule.Bad, adjust)
			if len(findingsOf(rule, bad.Findings)) == 0 {
				t.Fatalf("the bad example gives only:\n%s", describe(bad.Findings))
			}
			if !rule.Fixable {
				return
			}
			found, err := linter.Finder.Find(".")
			linttest.Must(t, err)
			if left := (&fixer.Fixer{Linter: linter, Unsafe: true}).Fix(found).Result.Findings; len(findingsOf(rule, left)) > 0 {
				t.Errorf("after fixing, the bad example still has:\n%s", describe(left))
			}
		})
	}
}

// Each archive in testdata/rules is a repository, and the .golden beside it lists its findings, notes included.
func TestRepositories(t *testing.T) {
	paths, err := filepath.Glob("../testdata/rules/*.txtar")
	linttest.Must(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive, err := os.ReadFile(path)
			linttest.Must(t, err)
			if len(txtar.Parse(archive).Comment) == 0 {
				t.Error("the archive does not say what it is about")
			}
			_, result := lintExample(t, string(archive), nil)
			if strings.Contains(path, "quiet") && result.Count(lint.Error)+result.Count(lint.Warning) > 0 {
				t.Errorf("false alarms:\n%s", describe(result.Findings))
			}
			linttest.Golden(t, strings.TrimSuffix(path, ".txtar")+".golden", describe(result.Findings))
		})
	}
}
