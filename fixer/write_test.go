package fixer_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/rules"
)

const broken = "---\nname: invoices\ndescription: Use when: asked to\n---\nBody\n"

// patchIn returns the one patch for an example, and the root of its repository.
func patchIn(t *testing.T, archive string) (*fixer.Patch, string) {
	t.Helper()
	root := linttest.Repository(t, archive)
	linter := linttest.Linter(rules.All(), root, nil)
	found, err := linter.Finder.Find(root)
	linttest.Must(t, err)
	return (&fixer.Fixer{Linter: linter, Unsafe: true}).Fix(found).Patches[0], root
}

func write(patch *fixer.Patch) error {
	failures, _ := fixer.Write([]*fixer.Patch{patch})
	return failures[0]
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	linttest.Must(t, err)
	return string(data)
}

func TestWriteFollowsALinkAndKeepsTheMode(t *testing.T) {
	patch, root := patchIn(t, "-- text.md (executable) --\n"+broken+"-- invoices/SKILL.md -> ../text.md --\n")
	linttest.Must(t, write(patch))
	link, _ := os.Lstat(filepath.Join(root, "invoices", "SKILL.md"))
	target, _ := os.Stat(filepath.Join(root, "invoices", "SKILL.md"))
	if link.Mode()&os.ModeSymlink == 0 || target.Mode()&0o100 == 0 || !strings.Contains(content(t, filepath.Join(root, "text.md")), `"Use when`) {
		t.Errorf("the link is %v and its target %v", link.Mode(), target.Mode())
	}
}

func TestWriteLeavesTheFileWhenItMust(t *testing.T) {
	for want, disturb := range map[error]func(path string) error{
		fixer.ErrChanged:  func(path string) error { return os.WriteFile(path, []byte(broken+"More.\n"), 0o666) },
		fixer.ErrReadOnly: func(path string) error { return os.Chmod(path, 0o444) },
		tree.ErrOutside: func(path string) error {
			outside := filepath.Join(t.TempDir(), "SKILL.md")
			return errors.Join(os.Rename(path, outside), os.Symlink(outside, path))
		},
	} {
		if runtime.GOOS == "windows" && errors.Is(want, tree.ErrOutside) {
			continue
		}
		patch, _ := patchIn(t, broken)
		linttest.Must(t, disturb(patch.Files[0].Path))
		if err := write(patch); !errors.Is(err, want) || !strings.HasPrefix(content(t, patch.Files[0].Path), broken) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestRenameNeverReplacesAFile(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this needs two names that differ only in letter case")
	}
	patch, _ := patchIn(t, "-- invoices/skill.md --\n"+broken)
	other := patch.Files[0].NewPath
	linttest.Must(t, os.WriteFile(other, []byte("mine"), 0o666))
	if err := write(patch); err == nil || content(t, other) != "mine" || content(t, patch.Files[0].Path) != broken {
		t.Errorf("got %v", err)
	}
}
