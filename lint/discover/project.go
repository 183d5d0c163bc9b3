package discover

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/git-pkgs/gitignore"

	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// Project is the repository, or outside one the tree, that a skill is linted in.
// Nothing is read or written through a link that leaves it.
type Project struct {
	Root         string
	IsRepository bool
	FS           *tree.FS

	folders   tree.Memo[*folder]
	indexOnce sync.Once
	index     string
}

// folder is what a folder contributes to the skills below it.
type folder struct {
	ignoreFiles []ignoreFile
	ignore      *gitignore.Matcher
}

type ignoreFile struct{ dir, patterns string }

func (p *Project) folder(dir string) *folder {
	return p.folders.Get(dir, func() *folder {
		var above folder
		if dir != p.Root {
			above = *p.folder(filepath.Dir(dir))
		} else if p.IsRepository {
			above.add("", filepath.Join(dir, ".git", "info", "exclude"))
		}
		if p.FS.Peek(dir, ".gitignore") == tree.File {
			above.add(strings.TrimPrefix(tree.Relative(p.Root, dir)+"/", "./"), tree.Join(dir, ".gitignore"))
		}
		return &above
	})
}

func (f *folder) add(dir, path string) {
	raw, _, err := tree.Read(path)
	if err != nil {
		return // as git does
	}
	f.ignoreFiles = append(slices.Clip(f.ignoreFiles), ignoreFile{strings.TrimSuffix(dir, "/"), source.Decode(path, raw).Content()})
	f.ignore = gitignore.New("")
	for _, file := range f.ignoreFiles {
		f.ignore.AddPatterns([]byte(file.patterns), file.dir)
	}
}

// Ignores reports whether the project's ignore files match an absolute path.
func (p *Project) Ignores(path string, isDir bool) bool {
	if path == p.Root || !tree.Within(p.Root, path) {
		return false
	}
	matcher := p.folder(filepath.Dir(path)).ignore
	return matcher != nil && matcher.MatchPath(tree.Relative(p.Root, path), isDir)
}

// Tracks reports whether git's index lists a file, which makes ignore rules moot for it.
// The index holds each path whole and NUL-terminated, so a search does without running git.
func (p *Project) Tracks(path string) bool {
	p.indexOnce.Do(func() {
		gitDir := tree.Join(p.Root, ".git")
		if pointer, _, err := tree.Read(gitDir); err == nil { // a worktree or submodule
			if gitDir = strings.TrimSpace(strings.TrimPrefix(pointer, "gitdir:")); !filepath.IsAbs(gitDir) {
				gitDir = filepath.Join(p.Root, gitDir)
			}
		}
		if p.FS.Peek(gitDir, "index") == tree.File {
			index, _ := os.ReadFile(tree.Join(gitDir, "index"))
			p.index = string(index)
		}
	})
	return strings.Contains(p.index, tree.Relative(p.Root, path)+"\x00")
}

// Open reads a text file, unless it is a link that leaves the project.
func (p *Project) Open(path string) (*source.File, error) {
	raw, _, err := tree.ReadWithin(p.Root, path, p.FS.Peek(filepath.Dir(path), filepath.Base(path)))
	return source.Decode(path, raw), err
}

// top is the highest folder that says anything about a skill in the project.
func (p *Project) top() string {
	if p.IsRepository {
		return p.Root
	}
	return ""
}
