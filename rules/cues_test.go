package rules_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/rules"
)

// cueCase is one section of an archive in testdata/rules/cues, whose name is that of a rule.
//
// A section is named for the highest level that the rule gives, or "quiet", and then says what it is about. Its text
// goes after the description of a skill, so fields end at a --- line, and without one it is all body.
// A line "=> PATH" starts another file, from the skill's folder. A line "=> fixed" starts text that the fixed skill has.
type cueCase struct {
	skill, files, fixed string
}

func readCueCase(text string) cueCase {
	var c cueCase
	text, c.fixed, _ = strings.Cut(text, "=> fixed\n")
	parts := strings.Split("\n"+text, "\n=> ")
	c.skill = parts[0] + "\n"
	if !strings.Contains(c.skill, "\n---\n") {
		c.skill = "\n---\n" + c.skill
	}
	c.skill = "---\nname: invoices\ndescription: Converts invoices to CSV. Use when the user shares an invoice." + c.skill
	for _, part := range parts[1:] {
		name, content, _ := strings.Cut(part, "\n")
		c.files += "-- {dir}/" + name + " --\n" + content + "\n"
	}
	return c
}

func TestCues(t *testing.T) {
	paths, err := filepath.Glob("../testdata/rules/cues/*.txtar")
	linttest.Must(t, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		linttest.Must(t, err)
		id := strings.TrimSuffix(filepath.Base(path), ".txtar")
		for _, section := range archive.Files {
			t.Run(id+"/"+section.Name, func(t *testing.T) {
				t.Parallel()
				checkCue(t, id, section)
			})
		}
	}
}

func checkCue(t *testing.T, id string, section txtar.File) {
	c, dir := readCueCase(string(section.Data)), "skills/invoices"
	if strings.Contains(section.Name, "in a project") {
		dir = ".claude/" + dir
	}
	root := linttest.Repository(t, "-- "+dir+"/SKILL.md --\n"+c.skill+strings.ReplaceAll(c.files, "{dir}", dir))
	linter := linttest.Linter(rules.All(), root, nil)
	result, err := linter.Lint(root)
	linttest.Must(t, err)
	got, highest := "quiet", lint.Off
	for _, f := range result.Findings {
		if f.Panicked {
			t.Error(f.Message)
		}
		if f.Rule.ID == id && f.Severity > highest {
			got, highest = f.Severity.String(), f.Severity
		}
	}
	if want, _, _ := strings.Cut(section.Name, ":"); got != want {
		t.Errorf("got %s:\n%s", got, describe(result.Findings))
	}
	if c.fixed != "" {
		checkFixed(t, linter, filepath.Join(root, dir), c.fixed)
	}
}

func checkFixed(t *testing.T, linter *lint.Linter, dir, want string) {
	found, err := linter.Finder.Find(".")
	linttest.Must(t, err)
	fixed := (&fixer.Fixer{Linter: linter, Unsafe: true}).Fix(found).Linter
	if text := fixed.Load(fixed.Finder.At(filepath.Join(dir, "SKILL.md"))).Raw; !strings.Contains(text, want) {
		t.Errorf("after fixing:\n%s", text)
	}
}
