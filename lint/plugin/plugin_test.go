package plugin_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/rules"
)

var root = filepath.Join(linttest.MemoryRoot, "repo")

func eachCase(t *testing.T, check func(name string, files tree.Overlay)) {
	paths, err := filepath.Glob("../../testdata/plugins/[cf]*/*.txtar")
	linttest.Must(t, err)
	for _, path := range paths {
		check(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), linttest.Archive(t, path, root))
	}
}

func linterOf(files tree.Overlay) *lint.Linter {
	return lint.NewOn(rules.All(), tree.Empty().With(files).With(tree.Overlay{filepath.Join(root, ".git"): tree.Text("")}), root)
}

// The golden file lists the findings of the repositories whose installation is recorded.
func TestFindings(t *testing.T) {
	var out strings.Builder
	eachCase(t, func(name string, files tree.Overlay) {
		result, err := linterOf(files).Lint(root)
		linttest.Must(t, err)
		fmt.Fprintln(&out, name)
		for _, f := range result.Findings {
			if f.Rule.ID == "description-similar" {
				continue // the cases share their skills' wording
			}
			fmt.Fprintf(&out, "  %s:%d:%d: %s[%s]: %s\n", f.Path, f.Start.Line, f.Start.Column, f.Severity, f.Rule.ID, f.Text())
		}
	})
	linttest.Golden(t, "../../testdata/plugins/findings.golden", out.String())
}

// lostIn lints a repository with a SKILL.md at its top and some other files, and returns the findings about lost skills.
func lostIn(t *testing.T, others map[string]string) (messages []string) {
	const skill = "---\nname: repo\ndescription: Converts invoices. Use when the user shares one.\n---\nRead it.\n"
	files := tree.Overlay{filepath.Join(root, "SKILL.md"): tree.Text(skill)}
	for name, text := range others {
		files[filepath.Join(root, name)] = tree.Text(text)
	}
	result, err := linterOf(files).Lint(root)
	linttest.Must(t, err)
	for _, f := range result.Findings {
		if f.Rule.ID == "plugin-skill-lost" {
			messages = append(messages, f.Message)
		}
	}
	return messages
}

func TestSkillThatIsContextIsNotLost(t *testing.T) {
	for _, c := range []struct {
		more, context string
		lost          int
	}{
		{`, "contextFileName": "SKILL.md"`, "", 0},
		{`, "contextFileName": ["GEMINI.md", "./SKILL.md"]`, "", 0},
		{"", "# Invoices\r\n@./SKILL.md\r\n", 0},
		{"", "See SKILL.md.\n", 1},
		{`, "contextFileName": "OTHER.md"`, "@SKILL.md\n", 1},
	} {
		files := map[string]string{"gemini-extension.json": `{"name": "repo", "version": "1"` + c.more + "}", "GEMINI.md": c.context}
		if got := lostIn(t, files); len(got) != c.lost {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

// installed returns each skill that each client gets, with the client's id in front.
func installed(t *testing.T, linter *lint.Linter) (skills []string) {
	found, err := linter.Finder.Find(root)
	linttest.Must(t, err)
	for _, install := range linter.Finder.Installs(found.Manifests) {
		for _, dir := range install.Outcome().Skills {
			if install.IsMeant {
				skills = append(skills, install.Installer.ID+" "+dir)
			}
		}
	}
	return skills
}

var oddValues = []string{
	`null`, `1`, `true`, `""`, `"."`, `"skills"`, `"../.."`, `"/"`, `"a b"`, `"./*"`, `"C:\\a"`, `[]`, `[null]`, `[[]]`, `["skills"]`, `{}`,
	`[{}]`, `{"source": null}`, `{"paths": [1]}`, `{"hooks": 1}`, `{"path": "skills"}`, `[1,]`, `,`,
}

func valuesIn(v *frontmatter.Value) []*frontmatter.Value {
	all := []*frontmatter.Value{v}
	for _, item := range v.Items {
		all = append(all, valuesIn(item)...)
	}
	for _, field := range v.Fields {
		all = append(all, valuesIn(field.Value)...)
	}
	return all
}

// withOddValue puts something else in place of one value in one JSON file.
func withOddValue(random *rand.Rand, files tree.Overlay) (changed tree.Overlay, text string) {
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(path string) bool { return filepath.Ext(path) != ".json" })
	path := paths[random.IntN(len(paths))]
	text, changed = files[path].Content, maps.Clone(files)
	if parsed := jsonfile.Parse(source.Decode(path, text)); parsed.Root != nil {
		values := valuesIn(parsed.Root)
		edit := source.Replace(values[random.IntN(len(values))].Span, oddValues[random.IntN(len(oddValues))])
		text = source.Apply(text, []source.Edit{edit})
	}
	changed[path] = tree.Text(text)
	return changed, text
}

var rounds = flag.Int("rounds", 4, "how many odd values to try in each repository")

// Whatever a manifest holds, every rule finishes, and the safe fixes cost no client that it is meant for a skill.
func TestOddValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	eachCase(t, func(name string, original tree.Overlay) {
		for range *rounds {
			files, text := withOddValue(random, original)
			linter := linterOf(files)
			found, err := linter.Finder.Find(root)
			linttest.Must(t, err)
			outcome := (&fixer.Fixer{Linter: linter}).Fix(found)
			for _, f := range outcome.Result.Findings {
				if f.Panicked {
					t.Errorf("%s with %s: %s", name, text, f.Message)
				}
			}
			after := installed(t, outcome.Linter)
			for _, skill := range installed(t, linter) {
				if !slices.Contains(after, skill) {
					t.Errorf("%s with %s: a safe fix loses %s", name, text, skill)
				}
			}
		}
	})
}
