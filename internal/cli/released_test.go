package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/skilllint/skilllint/lint/linttest"
)

// testReleasedFiles lints a repository with the configuration, comments and baseline of the first release.
func testReleasedFiles(t *testing.T, binary string) {
	read := func(path ...string) []byte {
		data, err := os.ReadFile(filepath.Join(path...))
		linttest.Must(t, err)
		return data
	}
	samples := filepath.Join(repository, "testdata", "released")
	c := checkout{T: t, dir: linttest.Repository(t, string(read(samples, "repository.txtar"))), binary: binary}
	recorded := read(samples, "baseline.json")
	linttest.Must(t, os.WriteFile(filepath.Join(c.dir, "baseline.json"), recorded, 0o666))
	var baseline struct{ Findings []finding }
	linttest.Must(t, json.Unmarshal(recorded, &baseline))

	// A newer rule may have more to say, but one that was recorded or suppressed may not.
	isRecorded := map[string]bool{"suppression-unused": true}
	for _, f := range baseline.Findings {
		isRecorded[f.Rule] = true
	}
	all, left := c.lint("--notes"), c.lint("--notes", "--baseline", "baseline.json")
	for f := range left {
		if isRecorded[f.Rule] {
			t.Errorf("%v is no longer covered", f)
		}
	}
	for _, want := range []finding{
		{"skills/invoices/SKILL.md", "credential", "error"},
		{"skills/invoices/SKILL.md", "body-tokens", "warning"},
		{"skills/invoices/SKILL.md", "command-unpinned", "warning"},
		{"skills/legacy/SKILL.md", "link-missing", "warning"},
		{"skills/legacy/SKILL.md", "body-lines", "warning"},
	} {
		if all[want] == 0 {
			t.Errorf("%v is not among %v", want, all)
		}
	}
}
