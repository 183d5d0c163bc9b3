package repotest

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/internal/cli"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/config"
	"github.com/skilllint/skilllint/lint/linttest"
)

func run(args ...string) string {
	var out strings.Builder
	cli.Main("", args, cli.Streams{Out: &out, Err: io.Discard})
	return out.String()
}

func read(t *testing.T, pattern string) string {
	t.Helper()
	var text strings.Builder
	paths, _ := filepath.Glob("../../" + pattern)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		linttest.Must(t, err)
		text.Write(data)
	}
	return text.String()
}

func TestRuleReferenceIsCurrent(t *testing.T) {
	linttest.Golden(t, "../../docs/rules.md", run("rules", "--format", "markdown"))
}

func TestDocsNameEveryFlagSettingAndClient(t *testing.T) {
	docs := read(t, "docs/*.md")
	wanted := regexp.MustCompile(`--[a-z-]+`).FindAllString(run("completion", "bash"), -1)
	for _, key := range slices.Concat(config.SettingKeys, config.TopKeys) {
		wanted = append(wanted, "`"+key+"`")
	}
	for _, c := range client.All {
		wanted = append(wanted, "| `"+c.ID+"` | "+c.Version+" |")
	}
	for _, text := range wanted {
		if !strings.Contains(docs, text) {
			t.Errorf("the docs do not have %s", text)
		}
	}
}
