package fixer_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

const spread = "-- text.md --\n" + broken + "-- invoices/skill.md -> ../text.md --\n" +
	"-- invoices/my \"notes\".md --\nOne\n-- invoices/count.sh --\nwc\n-- invoices/rows.md --\nTwo\n"

// spreadPatch returns a patch with every kind of change in it, and the root of its repository.
func spreadPatch(t *testing.T) (*fixer.Patch, string) {
	t.Helper()
	root := linttest.Repository(t, spread)
	at := func(name string) string { return filepath.Join(root, "invoices", name) }
	insert := func(name string, offset int) []lint.Change {
		return lint.Edit(&source.File{Path: at(name)}, source.Insert(offset, "More "))
	}
	linter := linttest.Linter(nil, root, nil)
	outcome, err := (&fixer.Fixer{Linter: linter}).Try(linter.Finder.At(at("skill.md")), lint.Fix{Changes: slices.Concat(
		insert("skill.md", strings.Index(broken, "Body")), lint.Rename(at("skill.md"), "SKILL.md"),
		insert(`my "notes".md`, 0), lint.Rename(at(`my "notes".md`), "références/notes.md"),
		lint.Create(at("new/deep/it.md"), "No line end"), lint.Create(at("empty.md"), ""),
		lint.MakeExecutable(at("count.sh")), insert("rows.md", 0),
	)})
	linttest.Must(t, err)
	return outcome.Patches[0], root
}

// snapshot describes everything below root, by kind and content.
func snapshot(t *testing.T, root string) string {
	t.Helper()
	var text strings.Builder
	linttest.Must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if entry.Name() == ".git" {
			return fs.SkipDir
		}
		info, err := entry.Info()
		data, _ := os.ReadFile(path)
		text.WriteString(tree.Relative(root, path) + " " + (info.Mode() &^ 0o077).String() + " " + string(data) + "\n")
		return err
	}))
	return text.String()
}

func TestGitAppliesAPatchAsItIsWritten(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("this needs git")
	}
	patch, written := spreadPatch(t)
	diff, err := patch.Diff(written, false)
	linttest.Must(t, errors.Join(err, write(patch)))
	applied := linttest.Repository(t, spread)
	for _, action := range []string{"init", "apply"} {
		command := exec.CommandContext(t.Context(), "git", "-C", applied, action)
		command.Stdin = strings.NewReader(diff)
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %s\n%s", action, out, diff)
		}
	}
	if got, want := snapshot(t, applied), snapshot(t, written); got != want || !strings.Contains(got, "More Body") {
		t.Errorf("git gives\n%s\nand writing gives\n%s", got, want)
	}
}

func TestAPatchIsWrittenWholeOrNotAtAll(t *testing.T) {
	for name, disturb := range map[string]func(dir string) error{
		"a read-only file": func(dir string) error { return os.Chmod(filepath.Join(dir, "rows.md"), 0o444) },
		"an edit since":    func(dir string) error { return os.WriteFile(filepath.Join(dir, "rows.md"), []byte("Mine\n"), 0o666) },
		"a name taken":     func(dir string) error { return os.WriteFile(filepath.Join(dir, "empty.md"), []byte("Mine\n"), 0o666) },
		// This one fails only at the rename, when the edits have been made.
		"a file for a folder": func(dir string) error { return os.WriteFile(filepath.Join(dir, "références"), nil, 0o666) },
	} {
		patch, root := spreadPatch(t)
		linttest.Must(t, disturb(filepath.Join(root, "invoices")))
		before := snapshot(t, root)
		if err := write(patch); err == nil || snapshot(t, root) != before {
			t.Errorf("%s: got %v, and\n%s", name, err, snapshot(t, root))
		}
	}
}

func TestAPatchForReadingHasNoCredential(t *testing.T) {
	patch, root := patchIn(t, strings.Replace(broken, "Body", linttest.Token, 1))
	if diff, _ := patch.Diff(root, true); strings.Contains(diff, linttest.Token[4:12]) || !strings.Contains(diff, "ghp_*") {
		t.Error(diff)
	}
}
