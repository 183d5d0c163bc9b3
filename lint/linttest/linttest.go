// Package linttest builds skills and repositories for tests.
package linttest

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// Update is set by -update, which rewrites the expected output of tests.
var Update = flag.Bool("update", false, "rewrite expected output")

var (
	repeated  = regexp.MustCompile(`(?s)«(\d+)×(.*?)»`)
	character = regexp.MustCompile(`«(U\+|0x)([0-9A-F]+)»`)
	numbered  = regexp.MustCompile(`«(\d+)#»`)
)

// Expand writes out the notation that examples use for long and unprintable text.
func Expand(text string) string {
	text = character.ReplaceAllStringFunc(text, func(match string) string {
		parts := character.FindStringSubmatch(match)
		code, _ := strconv.ParseUint(parts[2], 16, 31)
		if parts[1] == "0x" {
			return string([]byte{byte(code)})
		}
		return string(rune(code))
	})
	return repeated.ReplaceAllStringFunc(text, func(match string) string {
		parts := repeated.FindStringSubmatch(match)
		n, _ := strconv.Atoi(parts[1])
		return repeat(parts[2], n)
	})
}

// repeat numbers the copies from 1 wherever the text has a №.
func repeat(text string, n int) string {
	if !strings.Contains(text, "№") {
		return strings.Repeat(text, n)
	}
	var copies strings.Builder
	for i := range n {
		copies.WriteString(strings.ReplaceAll(text, "№", strconv.Itoa(i+1)))
	}
	return copies.String()
}

// Repository makes a repository of an example: a txtar archive, or the text of skills/invoices/SKILL.md.
// In an archive, "a -> b" names a link and "a (executable)" a file with that bit set.
func Repository(t testing.TB, example string) (root string) {
	t.Helper()
	root = tree.Disk().Follow(t.TempDir()).Path
	Must(t, os.Mkdir(filepath.Join(root, ".git"), 0o777))
	files := txtar.Parse([]byte(example)).Files
	if files == nil {
		files = []txtar.File{{Name: "skills/invoices/SKILL.md", Data: []byte(example)}}
	}
	for _, file := range files {
		copies := 1
		if match := numbered.FindStringSubmatch(file.Name); match != nil {
			copies, _ = strconv.Atoi(match[1])
		}
		for i := range copies {
			n := strconv.Itoa(i + 1)
			write(t, root, numbered.ReplaceAllString(file.Name, n), Expand(strings.ReplaceAll(string(file.Data), "«#»", n)))
		}
	}
	return root
}

func write(t testing.TB, root, name, text string) {
	t.Helper()
	name, target, isLink := strings.Cut(name, " -> ")
	name, isExecutable := strings.CutSuffix(name, " (executable)")
	needsUnix := isLink || isExecutable || !filepath.IsLocal(name)
	if runtime.GOOS == "windows" && needsUnix {
		t.Skip("this needs links, file modes or a name that Windows reserves")
	}
	path := filepath.Join(root, name)
	Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	switch {
	case isLink:
		Must(t, os.Symlink(target, path))
	case isExecutable:
		Must(t, os.WriteFile(path, []byte(text), 0o777))
	default:
		Must(t, os.WriteFile(path, []byte(text), 0o666))
	}
}

// Must stops the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Linter returns a linter of the disk whose paths start at root, with its settings changed by adjust if that is not nil.
func Linter(rules []*lint.Rule, root string, adjust func(*lint.Settings)) *lint.Linter {
	return adjusted(lint.NewOn(rules, tree.Disk(), root), adjust)
}

// InMemory is Linter for a tree with no files yet, which Unsaved adds to.
func InMemory(rules []*lint.Rule, adjust func(*lint.Settings)) *lint.Linter {
	return adjusted(lint.NewOn(rules, tree.Empty(), MemoryRoot), adjust)
}

// MemoryRoot is the working folder of InMemory.
var MemoryRoot, _ = filepath.Abs("/memory")

func adjusted(linter *lint.Linter, adjust func(*lint.Settings)) *lint.Linter {
	settings := lint.Defaults()
	if adjust != nil {
		adjust(settings)
	}
	linter.Settings = func(string) *lint.Settings { return settings }
	return linter
}

// Skill is a skill with the linter that sees it.
type Skill struct {
	*skill.Skill
	Linter *lint.Linter
}

// Check runs the rules on the skill.
func (s Skill) Check() *lint.Summary { return s.Linter.Check(s.Location) }

// Unsaved returns a skill that is only in memory, at folder/file below the linter's working folder.
func Unsaved(linter *lint.Linter, folder, file, raw string) Skill {
	path := filepath.Join(linter.Finder.WorkDir, folder, file)
	linter = linter.With(tree.Overlay{path: tree.Text(raw)})
	return Skill{linter.Load(linter.Finder.At(path)), linter}
}

// Invoices is Unsaved for invoices/SKILL.md.
func Invoices(linter *lint.Linter, raw string) Skill {
	return Unsaved(linter, "invoices", discover.FileName, raw)
}

// Golden compares text with a file, or with -update writes it there.
func Golden(t testing.TB, path, got string) {
	t.Helper()
	if *Update {
		Must(t, os.WriteFile(path, []byte(got), 0o666))
	}
	if want, err := os.ReadFile(path); err != nil || string(want) != got {
		t.Errorf("%s is stale; check this and run the test with -update:\n%s", path, got)
	}
}
