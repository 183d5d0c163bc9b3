package fixer_test

import (
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/rules"
)

// fixTree returns the files as the patches alone leave them, the outcome, and what was wrong before.
func fixTree(files *tree.Tree, unsafe bool) (fixed *tree.Tree, outcome *fixer.Outcome, before *lint.Result) {
	linter := lint.NewOn(rules.All(), files, linttest.MemoryRoot)
	found, err := linter.Finder.Find(".")
	if err != nil {
		return files, &fixer.Outcome{Result: &lint.Result{}}, &lint.Result{}
	}
	outcome = (&fixer.Fixer{Linter: linter, Unsafe: unsafe}).Fix(found)
	overlay := tree.Overlay{}
	for _, patch := range outcome.Patches {
		for _, file := range patch.Files {
			node := tree.Node{Kind: tree.File, Content: file.After, MakeExecutable: file.MakesExecutable}
			if file.IsLink {
				node.Kind = tree.Link
			}
			overlay[file.Path] = tree.Node{}
			overlay[file.NewPath] = node
		}
	}
	return files.With(overlay), outcome, linter.Run(found)
}

func listed(result *lint.Result) string {
	var text strings.Builder
	for _, f := range result.Findings {
		text.WriteString(f.Path + ": " + f.Severity.String() + ": " + f.Text() + "\n")
	}
	return text.String()
}

// checkFixing holds a repository to what must be true of any: the report is that of the written files, and one run is enough.
func checkFixing(t *testing.T, files fstest.MapFS, unsafe bool) {
	t.Helper()
	fixed, first, _ := fixTree(linttest.Tree(files), unsafe)
	_, second, fresh := fixTree(fixed, unsafe)
	if got, want := listed(first.Result), listed(fresh); got != want {
		t.Errorf("fixing reports\n%s\nand a fresh run\n%s\non\n%s", got, want, linttest.Describe(files, nil))
	}
	if len(second.Patches) > 0 {
		t.Errorf("a second run fixes %s in\n%s", second.Patches[0].Fixed[0].Text(), linttest.Describe(files, nil))
	}
	for _, f := range fresh.Findings {
		if f.Panicked {
			t.Errorf("%s in\n%s", f.Message, linttest.Describe(files, nil))
		}
	}
}

func TestRandomRepositoriesAreFixedInOneRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the repositories have links with forward slashes")
	}
	for seed := range 150 * *linttest.Seeds {
		checkFixing(t, linttest.NewRandom(seed).Repository(), seed%2 == 0)
	}
}

func TestARenameIsSeenByAllThatRestsOnTheOldName(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the link has forward slashes")
	}
	skill := func(name string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("---\nname: " + name + "\ndescription: Sorts the " + name + ". Use when asked to.\n---\nSort.\n")}
	}
	checkFixing(t, fstest.MapFS{
		"skills/bills/skill.md": skill("bills"),
		".claude/skills/bills":  {Data: []byte("../../skills/bills/skill.md"), Mode: fs.ModeSymlink},
	}, true)
	checkFixing(t, fstest.MapFS{
		".claude-plugin/plugin.json": {Data: []byte(`{"name": "books", "skills": ["./skills/bills"]}`)},
		"skills/bills/skill.md":      skill("bills"),
		"skills/team/rates/SKILL.md": skill("rates"),
	}, true)
}

func FuzzFixFiles(f *testing.F) {
	f.Add("See [it](columns.md#Columns), and run `./scripts/count.sh`.\n", "# Columns\n\nSee [the steps](SKILL.md#step).\n", "#!/bin/sh\r\nwc\r\n", true)
	f.Add("Read `references\\Columns.md`.\n", "[a]: ../../Receipts/SKILL.md\n\nRun `~/.claude/skills/invoices/scripts/count.sh`.\n", "wc\n", false)
	f.Fuzz(func(t *testing.T, body, reference, script string, unsafe bool) {
		files := books()
		files[invoices].Data = append(files[invoices].Data, body...)
		files[columns].Data = []byte(reference)
		files["skills/invoices/scripts/count.sh"] = &fstest.MapFile{Data: []byte(script)}
		checkFixing(t, files, unsafe)
	})
}
