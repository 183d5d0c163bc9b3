package nearmiss_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/nearmiss"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

var root, _ = filepath.Abs("/memory")

// load returns skills/tides with this body, in a repository with other files given from the skill's folder.
func load(body, others string) *skill.Skill {
	path := filepath.Join(root, "skills", "tides", discover.FileName)
	files := tree.Overlay{path: tree.Text(body), filepath.Join(root, ".git"): {Kind: tree.Dir}}
	for name := range strings.FieldsSeq(others) {
		files[filepath.Join(root, "skills", "tides", name)] = tree.Text("Text.\n")
	}
	return skill.Load(discover.NewFinder(tree.Empty().With(files), root).At(path))
}

func TestPaths(t *testing.T) {
	// A want that ends in ! is certain.
	for _, c := range []struct{ body, files, want string }{
		{"[a](../references/ports.md)", "references/ports.md", "references/ports.md!"},
		{"[a](../docs/ports.md)", "../../docs/ports.md", "../../docs/ports.md!"},
		{"[a](../../../README.md)", "../../README.md", "../../README.md"},
		{"[a](buoys/SKILL.md)", "../buoys/SKILL.md", "../buoys/SKILL.md!"},
		{"[a](shared/ports.md)", "../shared/ports.md", "../shared/ports.md"},
		{"[a](references/ports.md)", "references/topics/ports.md", "references/topics/ports.md!"},
		{"[a](docs-old/ports.md)", "references/ports.md", "references/ports.md!"},
		{"[a](markdown_templates/kanban.md)", "diagrams/kanban.md templates/kanban.md", "templates/kanban.md"},
		{"[a](references/levels.md)", "references/north/levels.md references/south/levels.md", "references/north/levels.md references/south/levels.md"},
		{"[a](../../marks/buoys/SKILL.md)", "../buoys/SKILL.md", "../buoys/SKILL.md!"},
		{"[a](../buoys/)", "../../marks/buoys/SKILL.md", "../../marks/buoys"},
		{"[a](../bouys/SKILL.md)", "../buoys/SKILL.md", "../buoys/SKILL.md"},
		{"[a](references/spring_tides.md)", "references/spring-tides.md", "references/spring-tides.md"},
		{"[a](01-setup.md)", "02-setup.md", "02-setup.md"},
		{"[a](references/colums.md)", "references/columns.md", "references/columns.md"},
		{"[a](/references/ports.md)", "references/ports.md", "references/ports.md!"},

		// Each of these was deleted, and what is left is another file.
		{"[a](references/ports.md)", "references/rates.md ../buoys/references/ports.md ../../references/ports.md", ""},
		{"[a](../buoys/references/ports.md)", "references/ports.md ../buoys/SKILL.md ../maps/references/ports.md", ""},
		{"[AWS](aws/setup.md)", "gcp/setup.md", ""},
		{"[a](clouds/aws/setup.md) [b](clouds/gcp/setup.md)", "clouds/aws/rest.md clouds/gcp/setup.md", ""},
		{"[a](guide/README.md)", "scripts/README.md", ""},
		{"[a](step-1.md)", "step-2.md", ""},
		{"[a](v1-12.md)", "v11-2.md", ""},
		{"[React](react.md)", "preact.md", ""},
		{"[a](guide-en.md)", "guide-es.md", ""},
		{"[a](ports.md) [b](parts.md)", "parts.md", ""},
		{"[a](ports.md)", "ports.py", ""},
	} {
		s := load(c.body, c.files)
		guess := nearmiss.NewFinder(s).Path(s.Main.References()[0])
		var targets []string
		for _, target := range guess.Targets {
			targets = append(targets, tree.Relative(s.Dir, target))
		}
		got := strings.Join(targets, " ")
		if guess.Certain {
			got += "!"
		}
		if got != c.want {
			t.Errorf("%s beside %s: got %q, want %q", c.body, c.files, got, c.want)
		}
	}
}

func TestAnchors(t *testing.T) {
	const headings = "## Column types\n## 3. Rounding\n## Limits & pricing (2027)\n## Step 1\n## Tax in Spain\n## Tax in Italy\n## Errors\n"
	for link, want := range map[[2]string]string{
		{"2-rounding", ""}:            "3-rounding!",
		{"column-type", ""}:           "column-types",
		{"colunm-types", ""}:          "column-types",
		{"kinds", "Column types"}:     "column-types",
		{"limits--pricing", ""}:       "limits--pricing-2027",
		{"tax-in", ""}:                "tax-in-spain tax-in-italy",
		{"step-2", ""}:                "",
		{"tax-in-france", ""}:         "",
		{"errors-in-the-network", ""}: "",
	} {
		anchors := nearmiss.AnchorsOf(load(headings, "").Main)
		if anchors.Has(link[0]) {
			t.Fatalf("#%s is no dead anchor", link[0])
		}
		near, certain := anchors.Near(link[0], link[1])
		got := strings.Join(near, " ")
		if certain {
			got += "!"
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", link, got, want)
		}
	}
}
