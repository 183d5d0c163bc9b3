package rules_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/rules"
)

// Rules whose findings nobody would see do not run. That must change nothing that is seen.
func TestSkippingRulesLosesNoFinding(t *testing.T) {
	examples := map[string]string{}
	for _, rule := range rules.All() {
		examples[rule.ID] = rule.Bad
	}
	paths, err := filepath.Glob("../testdata/rules/*.txtar")
	linttest.Must(t, err)
	for _, path := range paths {
		archive, err := os.ReadFile(path)
		linttest.Must(t, err)
		examples[filepath.Base(path)] = string(archive)
	}
	for name, example := range examples {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkSkipping(t, linttest.Repository(t, example))
		})
	}
}

func checkSkipping(t *testing.T, root string) {
	t.Helper()
	run := func(adjust func(*lint.Settings)) []*lint.Finding {
		result, err := linttest.Linter(rules.All(), root, adjust).Lint(root)
		linttest.Must(t, err)
		return result.Findings
	}
	withoutNotes := func(findings []*lint.Finding) string {
		return describe(slices.DeleteFunc(slices.Clone(findings), func(f *lint.Finding) bool { return f.Severity == lint.Note }))
	}
	all := run(nil)
	if got := withoutNotes(run(func(s *lint.Settings) { s.DropsNotes = true })); got != withoutNotes(all) {
		t.Errorf("without notes:\n%s\nwith them:\n%s", got, withoutNotes(all))
	}
	for _, rule := range rules.All() {
		want := findingsOf(rule, all)
		dependsOnOthers := rule.Needs == lint.NeedsOtherFindings && !rule.Explains || rule.ID == "body-lines"
		if len(want) == 0 || dependsOnOthers {
			continue
		}
		if got := run(func(s *lint.Settings) { s.Selected = []string{rule.ID} }); describe(got) != describe(want) {
			t.Errorf("%s alone:\n%s\nwith the others:\n%s", rule.ID, describe(got), describe(want))
		}
	}
}
