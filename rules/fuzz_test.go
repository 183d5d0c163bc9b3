package rules_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/rules"
)

const runsScripts = "---\nname: invoices\ndescription: Converts invoices when asked.\n---\n\n" +
	"Run `scripts/run.sh --month 1`, `python scripts/run.py --month 1` and `node scripts/run.js`.\n"

// addExamples seeds a fuzzer with each file in the rules' examples that has one of these endings.
func addExamples(f *testing.F, endings ...string) {
	for _, rule := range rules.All() {
		for _, file := range txtar.Parse([]byte(rule.Bad + rule.Good)).Files {
			for _, ending := range endings {
				if strings.HasSuffix(strings.TrimSuffix(file.Name, " (executable)"), ending) {
					f.Add(string(file.Data))
				}
			}
		}
	}
}

// lintAs runs every rule on a repository in which all the named files have one text.
func lintAs(t *testing.T, text string, names ...string) {
	files := tree.Overlay{
		linttest.Absolute(".git"):                       {Kind: tree.Dir},
		linttest.Absolute("skills/invoices/SKILL.md"):   tree.Text(runsScripts),
		linttest.Absolute(".claude-plugin/plugin.json"): tree.Text(`{"name": "books"}`),
	}
	for _, name := range names {
		files[linttest.Absolute(name)] = tree.Text(text)
	}
	result, err := linttest.InMemory(rules.All(), nil).On(tree.Empty().With(files)).Lint(".")
	linttest.Must(t, err)
	for _, finding := range result.Findings {
		if finding.Panicked || finding.Start.Line < 1 || finding.End.Line < finding.Start.Line {
			t.Fatalf("a panic or a bad position: %+v", finding)
		}
	}
}

func FuzzScripts(f *testing.F) {
	addExamples(f, ".sh", ".py", ".js")
	f.Fuzz(func(t *testing.T, text string) {
		const scripts = "skills/invoices/scripts/"
		lintAs(t, text, scripts+"run.sh", scripts+"run.py", scripts+"run.js")
	})
}

func FuzzManifests(f *testing.F) {
	addExamples(f, "plugin.json", "marketplace.json", "hooks.json")
	f.Fuzz(func(t *testing.T, text string) {
		lintAs(t, text, ".claude-plugin/plugin.json", ".codex-plugin/plugin.json", ".cursor-plugin/plugin.json", "plugin.json", "gemini-extension.json")
		lintAs(t, text, ".claude-plugin/marketplace.json", ".agents/plugins/marketplace.json", "hooks/hooks.json")
	})
}
