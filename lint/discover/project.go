package discover

import (
	"path/filepath"
	"runtime"
	"strings"

	"github.com/skilllint/skilllint/lint/git"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// Project is the repository, or outside one the tree, that a skill is linted in.
type Project struct {
	Root         string
	IsRepository bool
	// IsArchive is set when Root is a zip.
	IsArchive bool
	// Boundary is the folder that no link is read or written through if it leaves it. In a repository it is Root.
	Boundary string
	FS       *tree.Tree
	// Git is nil outside a repository, and for one that is not on the disk.
	Git *git.Repository

	ignores *ignores
	names   func() map[string][]string
}

// Through returns the same project, read through another view of its files.
func (p *Project) Through(files *tree.Tree) *Project {
	if files == p.FS {
		return p
	}
	view := *p
	view.FS = files
	return &view
}

// Follow resolves the links in an absolute path, which must lead somewhere within the boundary.
func (p *Project) Follow(path string) (tree.Target, error) {
	return p.FS.FollowWithin(p.Boundary, path)
}

// Content is a file as it is stored.
type Content struct {
	// Path is where the file really is, with links followed.
	Path string
	Raw  string
	Size int64
}

// Read returns a file's bytes, unless it is a link that leaves the project.
// With tree.ErrTooLarge it returns the start of the file.
func (p *Project) Read(path string) (Content, error) {
	kind := p.FS.Peek(filepath.Dir(path), filepath.Base(path))
	if kind == tree.Link {
		target, err := p.Follow(path)
		if err != nil {
			return Content{Path: path}, err
		}
		path, kind = target.Path, target.Kind
	}
	if kind == tree.Special {
		return Content{Path: path}, tree.ErrNotRegular // even opening a device can do something
	}
	raw, size, err := p.FS.Read(path)
	if target, ok := p.linkAsText(path, raw); ok {
		path = target
		raw, size, err = p.FS.Read(path)
	}
	return Content{path, raw, size}, err
}

// longestLink is more than the path in any real link.
const longestLink = 500

// linkAsText returns the target of a link that git has checked out as a file with the path in it, as it does on Windows.
func (p *Project) linkAsText(path, raw string) (string, bool) {
	if p.Git == nil || raw == "" || len(raw) > longestLink || strings.ContainsAny(raw, "\n\x00") {
		return "", false
	}
	target, err := p.Follow(filepath.Join(filepath.Dir(path), raw))
	return target.Path, err == nil && target.Kind == tree.File && p.Git.Mode(path) == git.Link
}

// Open is Read for text. The file keeps the path that it was asked for by.
func (p *Project) Open(path string) (*source.File, error) {
	content, err := p.Read(path)
	return source.Decode(path, content.Raw), err
}

// IsExecutable reports whether other people check out a file with that bit set.
// known is false where neither the disk nor git can say.
func (p *Project) IsExecutable(path string) (executable, known bool) {
	info, err := p.FS.Stat(path)
	if info.MadeExecutable {
		return true, true
	}
	if p.Git != nil && p.Git.Settings().IgnoresModes {
		if mode := p.Git.Mode(path); mode != git.Untracked {
			return mode != git.Plain, true
		}
	}
	diskHasModes := runtime.GOOS != "windows" || !p.FS.OnDisk(path)
	return info.Executable, err == nil && diskHasModes
}

// ShipsCRLF reports whether other people check out a text file with CRLF line ends.
func (p *Project) ShipsCRLF(file *source.File) bool {
	hasCRLF := source.LineEnd(file.Text) == "\r\n"
	if p.Git == nil {
		return hasCRLF
	}
	if !hasCRLF {
		return p.AsksForCRLF(file.Path)
	}
	return p.Git.ShipsCRLF(file.Path, hasCRLF)
}

// AsksForCRLF reports whether .gitattributes gives a file CRLF in every checkout, however it is saved.
func (p *Project) AsksForCRLF(path string) bool {
	return p.Git != nil && p.ignores.attributesMentionCRLF(filepath.Dir(path)) && p.Git.AsksForCRLF(path)
}

// top is the highest folder that says anything about a skill in the project.
func (p *Project) top() string {
	if p.IsRepository || p.IsArchive {
		return p.Root
	}
	return ""
}
