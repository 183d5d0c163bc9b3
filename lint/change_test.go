package lint_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/config"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/rules"
)

// configured makes a linter read .skilllint.yaml, as the command does.
func configured(l *lint.Linter) *lint.Linter {
	loader := &config.Loader{RuleIDs: lint.IDs(l.Rules), Finder: l.Finder}
	l.Settings = func(path string) *lint.Settings { return loader.For(path).Settings(path) }
	l.Configured = func(changes *tree.Changes) []string {
		dirs, _ := loader.Configured(changes)
		return dirs
	}
	return l
}

func linterOn(files *tree.Tree) *lint.Linter {
	return configured(lint.NewOn(rules.All(), files, linttest.MemoryRoot))
}

func find(l *lint.Linter, path string) *discover.Found {
	found, err := l.Finder.Find(path)
	if err != nil {
		return &discover.Found{}
	}
	found.Skills = slices.DeleteFunc(found.Skills, func(at discover.Location) bool { return l.Settings(at.Path()).Excluded })
	return found
}

func lintAll(l *lint.Linter, path string) []*lint.Finding { return l.Run(find(l, path)).Findings }

// change is a repository before and after, and the path in it that is linted.
type change struct {
	before, after fstest.MapFS
	path          string
}

func (c change) String() string {
	return fmt.Sprintf("linting %s in\n%s\nafter the change\n%s", c.path, linttest.Describe(c.before, nil), linttest.Describe(c.after, c.before))
}

func eachChange(t *testing.T, cases int, check func(c change) (problem string)) {
	if runtime.GOOS == "windows" {
		t.Skip("the repositories have links with forward slashes")
	}
	for seed := range cases * *linttest.Seeds {
		random := linttest.NewRandom(seed)
		c := change{before: random.Repository(), path: []string{".", ".", ".", "skills"}[seed%4]}
		c.after = random.Change(c.before)
		if problem := check(c); problem != "" {
			t.Errorf("seed %d: %s\n%s", seed, problem, c)
		}
	}
}

// asGitSees returns the changes with no word of folders, and a link as replaced whole.
func (c change) asGitSees() *tree.Changes {
	changes := tree.NewChanges()
	for _, side := range []fstest.MapFS{c.before, c.after} {
		for name := range side {
			switch was, is := c.before[name], c.after[name]; {
			case was == is:
			case was != nil && !was.Mode.IsRegular():
				changes.Unlink(linttest.Absolute(name), string(was.Data))
			case was == nil || is == nil || !is.Mode.IsRegular():
				changes.Move(linttest.Absolute(name))
			default:
				changes.Edit(linttest.Absolute(name))
			}
		}
	}
	changes.AddFolders(linttest.Tree(c.after), linttest.MemoryRoot)
	return changes
}

func subject(f *lint.Finding) string { return f.Path + " " + f.Rule.ID + " " + f.Subject() }

// identity leaves out the message, whose hint may change while the finding stays.
func identity(f *lint.Finding) string { return f.Severity.String() + " " + subject(f) }

func inFull(f *lint.Finding) string {
	return fmt.Sprintf("%s %v %s fixable=%t", identity(f), f.Start, f.Text(), f.Fix != nil)
}

// without returns the findings of a that have no counterpart in b.
func without(a, b []*lint.Finding, key func(*lint.Finding) string) (rest []*lint.Finding) {
	counts := map[string]int{}
	for _, f := range b {
		counts[key(f)]++
	}
	for _, f := range a {
		if counts[key(f)]--; counts[key(f)] < 0 {
			rest = append(rest, f)
		}
	}
	return rest
}

func complain(what string, findings []*lint.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		text.WriteString(what + " " + inFull(f) + "\n")
	}
	return text.String()
}

func differences(got, want []*lint.Finding) string {
	return complain("missed", without(want, got, inFull)) + complain("stale", without(got, want, inFull))
}

func TestAPartialRunReportsEveryNewFinding(t *testing.T) {
	added, spared := 0, 0
	eachChange(t, 400, func(c change) string {
		before, after := lintAll(linterOn(linttest.Tree(c.before)), c.path), lintAll(linterOn(linttest.Tree(c.after)), c.path)
		l := linterOn(linttest.Tree(c.after))
		found := find(l, c.path)
		reach := l.Reach(found, c.asGitSees())
		partial := slices.DeleteFunc(l.Run(reach.Found).Findings, func(f *lint.Finding) bool { return !reach.Concerns(f) })
		fresh := without(after, before, identity)
		added, spared = added+len(fresh), spared+len(found.Skills)-len(reach.Found.Skills)
		// Two skills can share a file and weigh a finding in it differently, so the level is left out of the second question.
		return complain("missed", without(fresh, partial, identity)) + complain("made up", without(partial, after, subject))
	})
	if added < 200 || spared < 200 {
		t.Errorf("with %d new findings and %d skills spared, the cases prove little", added, spared)
	}
}

func TestKeptResultsAreThoseOfAFreshRun(t *testing.T) {
	eachChange(t, 150, func(c change) string {
		earlier, next := linterOn(linttest.Tree(c.before)), linterOn(linttest.Tree(c.after))
		earlier.Tracing = true
		lintAll(earlier, c.path)
		next.Keep(earlier, c.asGitSees())
		return differences(lintAll(next, c.path), lintAll(linterOn(linttest.Tree(c.after)), c.path))
	})
}

func TestUnsavedFilesGiveTheResultsOfAFreshRun(t *testing.T) {
	eachChange(t, 150, func(c change) string {
		saved := linterOn(linttest.Tree(c.before))
		saved.Tracing = true
		lintAll(saved, c.path)
		unsaved := configured(saved.With(linttest.Overlay(c.after, c.before)))
		return differences(lintAll(unsaved, c.path), lintAll(linterOn(saved.Files().With(linttest.Overlay(c.after, c.before))), c.path))
	})
}
