package skill

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// The most files of one skill that are looked at, and the most bytes of them that are read.
const (
	MaxFiles      = 5000
	MaxBundleSize = 50_000_000
)

// bundle is the files that ship with a skill.
type bundle struct {
	// names are slash-separated paths from the skill's folder, sorted within each folder.
	names     []string
	links     []string
	truncated bool
}

// ConventionalFolders are those that the specification suggests, and a common spelling of one.
var ConventionalFolders = []string{"scripts", "references", "assets", "reference"}

// Files lists what the skill bundles besides SKILL.md, leaving out ignored folders and skills inside it.
// A skill that is a whole repository is taken to bundle its top folder and the conventional ones.
func (s *Skill) Files() (names []string, truncated bool) {
	if s.bundle == nil {
		s.bundle = &bundle{}
		s.list(s.Dir, "", !s.Project.Ignores(s.Dir, true))
	}
	return s.bundle.names, s.bundle.truncated
}

// Links lists those of Files that are symbolic links.
func (s *Skill) Links() []string {
	s.Files()
	return s.bundle.links
}

func (s *Skill) list(dir, prefix string, honourIgnores bool) {
	entries, _ := s.Project.FS.List(dir)
	for _, e := range entries {
		switch {
		case len(s.bundle.names) == MaxFiles:
			s.bundle.truncated = true
			return
		case discover.IsSkipped(e.Name) || prefix == "" && e.Name == s.Name:
		case e.Kind != tree.Dir:
			s.bundle.names = append(s.bundle.names, prefix+e.Name)
			if e.Kind == tree.Link {
				s.bundle.links = append(s.bundle.links, prefix+e.Name)
			}
		case prefix == "" && s.IsRepository() && !slices.Contains(ConventionalFolders, e.Name):
		default:
			child := tree.Join(dir, e.Name)
			if (!honourIgnores || !s.Project.Ignores(child, true)) && s.Project.FS.Kind(child, discover.FileName) == tree.Missing {
				s.list(child, prefix+e.Name+"/", honourIgnores)
			}
		}
	}
}

// BundleTooLarge reports whether Open has reached MaxBundleSize.
func (s *Skill) BundleTooLarge() bool { return s.openedSize > MaxBundleSize }

// Open returns a text file of the skill, or nil if it is missing, binary, over a size limit,
// or reached through a link that leaves the project.
func (s *Skill) Open(name string) *Document {
	if name == s.Name {
		return s.Main
	}
	if document, ok := s.opened[name]; ok || s.BundleTooLarge() {
		return document
	}
	if target := s.Resolve(name); target.Kind == tree.File && target.Exists() && (tree.Within(s.Dir, target.Path) || tree.Within(s.Project.Root, target.Path)) {
		if raw, _, err := tree.Read(target.Path); err == nil {
			s.SetText(name, source.Decode(target.Path, raw))
			s.openedSize += len(raw)
		}
	}
	return s.opened[name]
}

// SetText gives the content of a bundled file, in place of what is on the disk.
func (s *Skill) SetText(name string, file *source.File) {
	if s.opened == nil {
		s.opened = map[string]*Document{}
	}
	if s.opened[name] = nil; !isBinary(file.Text) {
		s.opened[name] = &Document{File: file, Name: name, Body: file.ContentSpan(), skill: s}
	}
}

// Texts returns SKILL.md and each bundled file that is prose, code or settings, judged by its name.
func (s *Skill) Texts() []*Document {
	if s.texts != nil {
		return s.texts
	}
	s.texts = []*Document{s.Main}
	names, _ := s.Files()
	for _, name := range names {
		if IsMarkdown(name) || IsScript(name) || slices.Contains(settingsExtensions, path.Ext(name)) {
			if document := s.Open(name); document != nil {
				s.texts = append(s.texts, document)
			}
		}
	}
	return s.texts
}

var (
	scriptExtensions   = []string{".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".ps1"}
	settingsExtensions = []string{".txt", ".json", ".yaml", ".yml", ".toml", ".ini", ".env", ".pem", ".key"}
)

// IsMarkdown judges by the file's name.
func IsMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

// IsScript judges by the file's name, which is relative to the skill.
func IsScript(name string) bool {
	extension := path.Ext(name)
	return slices.Contains(scriptExtensions, extension) || extension == "" && path.Dir(name) == "scripts"
}
