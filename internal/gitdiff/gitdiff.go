// Package gitdiff asks git what has changed, and works out which skills that touches.
package gitdiff

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/config"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// Changes is how a working tree differs from a commit. A rename is a deletion and an addition.
type Changes struct {
	root, commit string
	// Paths holds every changed file, and Deleted those that are gone, by absolute path.
	Paths   map[string]bool
	Deleted []string
}

func git(root string, args ...string) (string, error) {
	// A file monitor is a program that the repository's own settings can name.
	command := exec.CommandContext(context.Background(), "git", append([]string{"-c", "core.fsmonitor=false", "-C", root}, args...)...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

// Since compares the working tree of the repository at root with the commit where it branched from ref.
func Since(root, ref string) (*Changes, error) {
	if root == "" {
		return nil, errors.New("--changed-since needs a git repository")
	}
	commit, err := git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if errors.Is(err, exec.ErrNotFound) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("git does not know the revision %q; in a shallow clone, fetch it first", ref)
	}
	// A shallow clone may have the commit without the history between, and then it is the base itself.
	if base, err := git(root, "merge-base", strings.TrimSpace(commit), "HEAD"); err == nil {
		commit = base
	}
	c := &Changes{root: root, commit: strings.TrimSpace(commit), Paths: map[string]bool{}}
	if err := c.diff(c.commit); err != nil {
		return nil, err
	}
	untracked, err := git(root, "ls-files", "-z", "--others", "--exclude-standard")
	for name := range strings.FieldsFuncSeq(untracked, isNUL) {
		c.Paths[filepath.Join(root, name)] = true
	}
	return c, err
}

// StagedDeletions returns the files that the next commit removes, which pre-commit never passes to a hook.
func StagedDeletions(root string) (*Changes, error) {
	c := &Changes{root: root, Paths: map[string]bool{}}
	if root == "" {
		return c, nil
	}
	return c, c.diff("--cached", "--diff-filter=D")
}

func isNUL(r rune) bool { return r == 0 }

func (c *Changes) diff(args ...string) error {
	out, err := git(c.root, slices.Concat([]string{"diff", "--name-status", "--no-renames", "--no-relative", "-z"}, args, []string{"--"})...)
	for pair := range slices.Chunk(strings.FieldsFunc(out, isNUL), 2) {
		path := filepath.Join(c.root, pair[len(pair)-1])
		if c.Paths[path] = true; pair[0] == "D" {
			c.Deleted = append(c.Deleted, path)
		}
	}
	return err
}

// Before returns a file as it was in the commit, or false if it was not there.
func (c *Changes) Before(path string) (string, bool) {
	text, err := git(c.root, "cat-file", "blob", c.commit+":"+tree.Relative(c.root, path))
	return text, err == nil
}

// Touched returns the skills that hold a changed file, name a deleted one, or come under a changed configuration.
func (c *Changes) Touched(finder *discover.Finder, skills []discover.Location) []discover.Location {
	holders := map[string]bool{}
	var configured, goneNames []string
	for path := range c.Paths {
		if skill, ok := finder.Enclosing(path); ok {
			holders[skill.Dir] = true
		}
		if slices.Contains(config.FileNames, filepath.Base(path)) {
			configured = append(configured, filepath.Dir(path))
		}
	}
	for _, path := range c.Deleted {
		if discover.IsSkillFile(filepath.Base(path)) {
			path = filepath.Dir(path)
		}
		goneNames = append(goneNames, "/"+filepath.Base(path))
	}
	return slices.DeleteFunc(slices.Clone(skills), func(at discover.Location) bool {
		if holders[at.Dir] || c.Paths[at.Dir] || slices.ContainsFunc(configured, func(dir string) bool { return tree.Within(dir, at.Dir) }) {
			return false
		}
		return goneNames == nil || !linksOutTo(at, goneNames)
	})
}

// linksOutTo reports whether a skill has a path that leaves its folder and has one of these names in it.
func linksOutTo(at discover.Location, names []string) bool {
	file, _ := at.Project.Open(at.Path())
	for line := range strings.Lines(file.Text) {
		if strings.Contains(line, "../") && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(line, name) }) {
			return true
		}
	}
	return false
}

// Concerns reports whether a finding is to be reported: it is in a skill, which was then touched,
// or in a changed file, or in a manifest that a deletion may have broken.
func (c *Changes) Concerns(f *lint.Finding) bool {
	return f.Skill != "" || c.Paths[f.AbsolutePath] || c.Deleted != nil && filepath.Ext(f.Path) == ".json"
}
