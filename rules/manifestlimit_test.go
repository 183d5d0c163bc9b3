package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/rules"
)

func TestWhatIsNotCheckedInAManifestIsAnError(t *testing.T) {
	const (
		market = "-- .claude-plugin/marketplace.json --\n"
		hooks  = "-- .claude-plugin/plugin.json --\n{\"name\": \"books\"}\n-- hooks/hooks.json --\n"
	)
	for example, want := range map[string]string{
		market + `{"plugins": [«10000×1,»1]}`:                    "10,000 in one list",
		market + `{"plugins": [«6000×1,»1]}`:                     "over 2,000 problems",
		hooks + `{"hooks": {"Stop": [{"hooks": [«6000×1,»1]}]}}`: "over 2,000 problems",
	} {
		result, err := linttest.Linter(rules.All(), linttest.Repository(t, example), nil).Lint(".")
		linttest.Must(t, err)
		saysSo := func(f *lint.Finding) bool { return f.Severity == lint.Error && strings.Contains(f.Message, want) }
		if !slices.ContainsFunc(result.Findings, saysSo) {
			t.Errorf("%s: no error says %q", example, want)
		}
	}
}
