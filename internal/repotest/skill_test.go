package repotest

import (
	"strings"
	"testing"

	"github.com/skilllint/skilllint/internal/cli"
)

func TestOurOwnSkillHasNoFinding(t *testing.T) {
	t.Chdir("../..")
	var out strings.Builder
	if code := cli.Main("", []string{"--strict", "--fail-on", "note", ".agents/skills"}, cli.Streams{Out: &out, Err: &out}); code != 0 {
		t.Errorf("exit code %d:\n%s", code, &out)
	}
}
