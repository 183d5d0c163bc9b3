package lint_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/rules"
)

func TestAPanicIsAFindingAndTheRunGoesOn(t *testing.T) {
	files := linttest.Tree(fstest.MapFS{"skills/invoices/SKILL.md": {Data: []byte("---\nname: invoices\n---\nSort them.\n")}})
	for _, broken := range []*lint.Rule{
		{ID: "one", Severity: lint.Note, Run: func(*lint.Pass) { panic("out of range") }},
		{ID: "all", Severity: lint.Error, RunAll: func(*lint.Survey) { panic("out of range") }},
	} {
		result, err := lint.NewOn(append([]*lint.Rule{broken}, rules.All()...), files, linttest.MemoryRoot).Lint(".")
		linttest.Must(t, err)
		byRule := map[string]*lint.Finding{}
		for _, f := range result.Findings {
			byRule[f.Rule.ID] = f
		}
		f := byRule[broken.ID]
		if f == nil || byRule["description-missing"] == nil {
			t.Fatalf("%s: the findings are %v", broken.ID, byRule)
		}
		if !f.Panicked || f.Severity < lint.Warning || !strings.Contains(f.Message, "out of range") {
			t.Errorf("%s: %s: %s", broken.ID, f.Severity, f.Message)
		}
	}
}
