package discover

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/git-pkgs/gitignore"

	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// The files that tell git what to do with the rest of their folder.
const (
	ignoreFileName     = ".gitignore"
	attributesFileName = ".gitattributes"
)

// Ignores reports whether git leaves an absolute path out of the repository. A tracked one is never left out.
func (p *Project) Ignores(path string, isDir bool) bool {
	return p.ignores.complete().match(path, isDir) && !p.tracks(path)
}

// Prunes is Ignores by the ignore files in the project alone. It spares a run of git where
// it is only a saving to pass over a path, and no finding depends on that.
func (p *Project) Prunes(path string, isDir bool) bool {
	return p.ignores.own.match(path, isDir) && !p.tracks(path)
}

func (p *Project) tracks(path string) bool { return p.Git != nil && p.Git.Tracks(path) }

// ignores is what the views of one project share.
type ignores struct {
	// own has the files in the project, and complete also those that git's settings add.
	own        *ignoreRules
	complete   func() *ignoreRules
	attributes tree.Memo[bool]
}

func newIgnores(p *Project) *ignores {
	own := &ignoreRules{root: p.Root, files: p.FS}
	if p.IsRepository {
		own.outer = readIgnoreFiles(p.FS, filepath.Join(p.Root, ".git", "info", "exclude"))
	}
	return &ignores{own: own, complete: sync.OnceValue(func() *ignoreRules {
		if p.Git == nil {
			return own
		}
		settings := p.Git.Settings()
		added := readIgnoreFiles(p.FS, settings.ExcludesFile)
		if isWorktree := p.FS.Peek(p.Root, ".git") == tree.File; isWorktree {
			added = append(added, readIgnoreFiles(p.FS, p.Git.ExcludeFile())...)
		}
		if added == nil && !settings.IgnoresCase {
			return own
		}
		return &ignoreRules{root: p.Root, files: p.FS, outer: append(added, own.outer...), foldsCase: settings.IgnoresCase}
	})}
}

// attributesMentionCRLF says whether it is worth asking git about the line ends of the files in dir.
func (i *ignores) attributesMentionCRLF(dir string) bool {
	return i.attributes.Get(dir, func() bool {
		if i.own.files.Peek(dir, attributesFileName) == tree.File {
			if text, _, _ := i.own.files.Read(tree.Join(dir, attributesFileName)); strings.Contains(text, "eol=crlf") {
				return true
			}
		}
		return dir != i.own.root && tree.Within(i.own.root, dir) && i.attributesMentionCRLF(filepath.Dir(dir))
	})
}

// ignoreRules matches paths against the ignore files above them.
type ignoreRules struct {
	root  string
	files *tree.Tree
	// outer holds the files that apply from the root, the weakest first.
	outer     []ignoreFile
	foldsCase bool
	folders   tree.Memo[*ignoreFolder]
}

// ignoreFile has patterns that start from dir, a slash-separated path from the root.
type ignoreFile struct{ dir, patterns string }

// ignoreFolder holds the files that apply in one folder. With none, matcher is nil.
type ignoreFolder struct {
	files   []ignoreFile
	matcher *gitignore.Matcher
}

// readIgnoreFiles returns the file at path, or nothing if it cannot be read, as git does.
func readIgnoreFiles(files *tree.Tree, path string) []ignoreFile {
	raw, _, err := files.Read(path)
	if err != nil {
		return nil
	}
	return []ignoreFile{{patterns: source.Decode(path, raw).Content()}}
}

func (r *ignoreRules) match(path string, isDir bool) bool {
	if path == r.root || !tree.Within(r.root, path) {
		return false
	}
	matcher := r.folder(filepath.Dir(path)).matcher
	return matcher != nil && matcher.MatchPath(r.fold(tree.Relative(r.root, path)), isDir)
}

func (r *ignoreRules) fold(text string) string {
	if r.foldsCase {
		return strings.ToLower(text)
	}
	return text
}

func (r *ignoreRules) folder(dir string) *ignoreFolder {
	return r.folders.Get(dir, func() *ignoreFolder {
		var own []ignoreFile
		if r.files.Peek(dir, ignoreFileName) == tree.File {
			own = readIgnoreFiles(r.files, tree.Join(dir, ignoreFileName))
		}
		if dir == r.root {
			return r.compile(slices.Concat(r.outer, own))
		}
		above := r.folder(filepath.Dir(dir))
		if own == nil {
			return above
		}
		own[0].dir = tree.Relative(r.root, dir)
		return r.compile(slices.Concat(above.files, own))
	})
}

func (r *ignoreRules) compile(files []ignoreFile) *ignoreFolder {
	if len(files) == 0 {
		return &ignoreFolder{}
	}
	matcher := gitignore.New("")
	for _, file := range files {
		matcher.AddPatterns([]byte(r.fold(file.patterns)), r.fold(file.dir))
	}
	return &ignoreFolder{files, matcher}
}
