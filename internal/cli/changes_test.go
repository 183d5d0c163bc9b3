package cli_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skilllint/skilllint/lint/linttest"
)

// checkout is a repository on the disk, with the program that lints it.
type checkout struct {
	*testing.T
	dir, binary string
	variables   []string
}

func (c checkout) run(program string, args ...string) string {
	command := exec.CommandContext(c.Context(), program, args...)
	command.Dir, command.Env = c.dir, slices.Concat(os.Environ(), programVariables, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}, c.variables)
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		hasFindings, hasNoSkill := program == c.binary && exit.ExitCode() == 1, strings.Contains(string(exit.Stderr), ".: no skill found")
		if !hasFindings && !hasNoSkill {
			c.Errorf("%s %q: %s", program, args, exit.Stderr)
		}
	} else {
		linttest.Must(c, err)
	}
	return string(out)
}

// stage makes the files and the index hold exactly these.
func (c checkout) stage(files fstest.MapFS) {
	c.run("git", "rm", "-qrf", "--ignore-unmatch", ".")
	for name, file := range files {
		path := filepath.Join(c.dir, name)
		linttest.Must(c, os.MkdirAll(filepath.Dir(path), 0o777))
		if file.Mode.IsRegular() {
			linttest.Must(c, os.WriteFile(path, file.Data, file.Mode))
		} else {
			linttest.Must(c, os.Symlink(string(file.Data), path))
		}
	}
	c.run("git", "add", "--force", "--all")
}

// finding has no line, since an edit moves those that were there.
type finding struct{ Path, Rule, Severity string }

func (c checkout) lint(args ...string) map[finding]int {
	var report struct{ Findings []finding }
	_ = json.Unmarshal([]byte(c.run(c.binary, append([]string{"--format", "json"}, args...)...)), &report) // there may be no skill
	counts := map[finding]int{}
	for _, f := range report.Findings {
		counts[f]++
	}
	return counts
}

// testRandomChanges asks of the program and real git what lint's own tests ask of many more repositories in memory.
func testRandomChanges(t *testing.T, binary string) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("this needs git, links and file modes")
	}
	added := 0
	for seed := range 12 * *linttest.Seeds {
		random, c := linttest.NewRandom(seed), checkout{T: t, dir: t.TempDir(), binary: binary}
		earlier := random.Repository()
		later := random.Change(earlier)
		c.run("git", "init", "-q")
		c.stage(earlier)
		c.run("git", "commit", "-qm", "earlier")
		before := c.lint()
		c.stage(later)
		after := c.lint()
		staged := strings.FieldsFunc(c.run("git", "diff", "--cached", "--name-only", "--diff-filter=d", "-z"), func(r rune) bool { return r == 0 })
		hook := append([]string{"--pre-commit"}, staged...)
		partial := map[string]map[finding]int{"--changed-since": c.lint("--changed-since", "HEAD"), "a commit": c.lint(hook...)}
		c.run("git", "commit", "--allow-empty", "-qm", "later")
		c.variables = []string{"PRE_COMMIT_FROM_REF=HEAD~", "PRE_COMMIT_TO_REF=HEAD"}
		partial["a push"] = c.lint(hook...)
		for f, count := range after {
			added += max(0, count-before[f])
			for name, reported := range partial {
				if reported[f] < count-before[f] {
					t.Errorf("seed %d: %s misses %v in\n%s\nafter the change\n%s",
						seed, name, f, linttest.Describe(earlier, nil), linttest.Describe(later, earlier))
				}
			}
		}
	}
	if added == 0 {
		t.Error("no change brought a finding")
	}
}
