package eval

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/git"
	"github.com/skilllint/skilllint/lint/tree"
)

// keptBack is what a skill's copy goes without: the answers, its history, and manifests that would make a plugin of it.
var keptBack = []string{evals.Folder, evals.QueriesName, ".git", ".claude-plugin", ".codex-plugin"}

// Source is the skill on the user's disk. All of its paths are absolute, and have no links in them.
type Source struct {
	// Dir is the skill's folder. No link is followed out of Root.
	Dir, Root string
	// Answers are further files and folders to keep from the agent.
	Answers []string
}

func (s Source) keepsBack(file string) bool {
	top, _, _ := strings.Cut(tree.Relative(s.Dir, file), "/")
	return slices.Contains(keptBack, strings.ToLower(top)) || slices.Contains(s.Answers, file)
}

// Read returns the files of the skill that a run may have, and the links that it does not follow.
func (s Source) Read() (files agent.Files, strayLinks []string, err error) {
	c := &copier{root: s.Root, files: agent.Files{}, quota: &agent.Quota{}, leavesOut: s.keepsBack}
	if err := c.copy(s.Dir, ""); err != nil {
		return nil, nil, fmt.Errorf("the skill cannot be copied: %w", err)
	}
	return c.files, c.strayLinks, nil
}

// ReadAt is Read of the skill as it was at a git revision.
func (s Source) ReadAt(ref string) (agent.Files, error) {
	blobs, err := git.Open(s.Root).FilesAt(ref, s.Dir)
	if err != nil {
		return nil, err
	}
	files, quota := agent.Files{}, agent.Quota{}
	for _, blob := range blobs {
		if s.keepsBack(filepath.Join(s.Dir, blob.Name)) || s.keepsBack(filepath.Join(s.Root, blob.Path)) {
			continue
		}
		if err := quota.Take(blob.Size); err != nil {
			return nil, fmt.Errorf("the skill at %s cannot be copied: %w", ref, err)
		}
		text, err := blob.Read()
		if err != nil {
			return nil, err
		}
		files[blob.Name] = agent.File{Data: []byte(text), Executable: blob.Executable}
	}
	if _, found := files[agent.SkillFile]; !found {
		return nil, fmt.Errorf("the skill has no %s at %s", agent.SkillFile, ref)
	}
	return files, nil
}

// copier reads a tree into memory, with each link replaced by what it leads to.
type copier struct {
	root      string
	leavesOut func(file string) bool
	quota     *agent.Quota

	files      agent.Files
	strayLinks []string
	// above holds the folders on the way to the present one, so that a link back to one is not followed.
	above []string
}

func (c *copier) copy(from, name string) error {
	target, err := filepath.EvalSymlinks(from)
	isStray := err != nil || !tree.Within(c.root, target)
	switch {
	case c.leavesOut(from), c.leavesOut(target), slices.Contains(c.above, target):
		return nil
	case isStray:
		c.strayLinks = append(c.strayLinks, name)
		return nil
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return err
	case info.Mode().IsRegular():
		c.files[name], err = c.quota.Read(target, info)
		return err
	case info.IsDir():
		return c.copyFolder(target, name)
	}
	return nil
}

func (c *copier) copyFolder(dir, name string) error {
	// A folder counts as a file, or links among empty folders could lead on without end.
	if err := c.quota.Take(0); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	c.above = append(c.above, dir)
	defer func() { c.above = c.above[:len(c.above)-1] }()
	for _, entry := range entries {
		if err := c.copy(filepath.Join(dir, entry.Name()), path.Join(name, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}
