package skill

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// MaxBundleSize is the most bytes of text that are read of one skill.
const MaxBundleSize = 50_000_000

// ErrBundleTooLarge is the reason for not reading a file that would pass MaxBundleSize.
var ErrBundleTooLarge = errors.New("it would take the skill past the limit of 50,000,000 bytes of text")

// Unread is a bundled file that is text, or may be, and that Open does not return.
type Unread struct {
	Name, Path string
	Size       int64
	// Err is tree.ErrTooLarge for a file that only AllTexts has.
	Err error
}

// reader holds what has been read of the bundle, by name.
type reader struct {
	opened map[string]*Document
	unread map[string]Unread
	size   int64
	texts  []*Document
	all    []*Document
}

func (s *Skill) mayRead(path string) bool {
	return tree.Within(s.Dir, path) || tree.Within(s.Project.Boundary, path)
}

// Open returns a text file by its path from the skill's folder. It returns nil if that is missing,
// binary, reached through a link that leaves the project, or one of Unread.
func (s *Skill) Open(name string) *Document {
	if name == s.Name {
		return s.Main
	}
	document, tried := s.opened[name]
	if !tried {
		document = s.read(name)
		s.opened[name] = document
	}
	return document
}

func (s *Skill) read(name string) *Document {
	target := s.Resolve(name)
	if target.Kind != tree.File || !target.Exists() || !s.mayRead(target.Path) {
		return nil
	}
	// A file that may well be binary, or for which there is no room, is first judged by its start.
	if !isAuthored(name) || s.size > MaxBundleSize-tree.MaxFileSize {
		start, size, err := s.Project.FS.ReadUpTo(target.Path, sniffLength)
		switch {
		case err != nil:
			return s.passOver(Unread{name, target.Path, size, err})
		case isBinary(source.Decode("", start).Text):
			return nil
		case s.size+size > MaxBundleSize:
			return s.passOver(Unread{name, target.Path, size, ErrBundleTooLarge})
		case size > tree.MaxFileSize:
			return s.passOver(Unread{name, target.Path, size, tree.ErrTooLarge})
		case size <= sniffLength:
			return s.document(name, target.Path, start)
		}
	}
	content, err := s.Project.Read(target.Path)
	if err == nil {
		return s.document(name, content.Path, content.Raw)
	}
	if isBinary(source.Decode("", content.Raw).Text) {
		return nil
	}
	return s.passOver(Unread{name, content.Path, content.Size, err})
}

func (s *Skill) passOver(file Unread) *Document {
	if hasVanished := errors.Is(file.Err, fs.ErrNotExist); !hasVanished {
		s.unread[file.Name] = file
	}
	return nil
}

func (s *Skill) document(name, path, raw string) *Document {
	file := source.Decode(path, raw)
	if isBinary(file.Text) {
		return nil
	}
	s.size += int64(len(raw))
	return &Document{File: file, Name: name, Body: file.ContentSpan(), skill: s}
}

// Opened returns SKILL.md and the files that have been opened so far.
func (s *Skill) Opened() []*Document {
	if s.all != nil {
		return s.all
	}
	documents := []*Document{s.Main}
	for _, name := range slices.Sorted(maps.Keys(s.opened)) {
		if d := s.opened[name]; d != nil && !strings.HasPrefix(name, "../") {
			documents = append(documents, d)
		}
	}
	return documents
}

// Texts returns SKILL.md and each bundled file that is prose, code or settings, judged by its name.
func (s *Skill) Texts() []*Document {
	if s.texts != nil {
		return s.texts
	}
	s.texts = []*Document{s.Main}
	for _, name := range s.Bundle().Names {
		if isAuthored(name) && s.Open(name) != nil {
			s.texts = append(s.texts, s.Open(name))
		}
	}
	return s.texts
}

// AllTexts returns SKILL.md and every other file that is text, whatever its name or size: those that
// are bundled, those in folders that the skill links to, and those of its own that it points at.
func (s *Skill) AllTexts() []*Document {
	if s.all != nil {
		return s.all
	}
	s.all = []*Document{s.Main}
	names := slices.Concat(s.Bundle().Names, s.behindLinks().Names)
	if s.IsRepository() {
		names = slices.AppendSeq(names, maps.Keys(s.Mentioned()))
		slices.Sort(names)
	}
	for _, name := range slices.Compact(names) {
		if d := s.Open(name); d != nil && d != s.Main {
			s.all = append(s.all, d)
		}
	}
	// The large files come last, so that one of them cannot take the room of all the small ones.
	for _, file := range s.Unread() {
		if d := s.readLarge(file); d != nil {
			s.all = append(s.all, d)
		}
	}
	return s.all
}

func (s *Skill) readLarge(file Unread) *Document {
	if !errors.Is(file.Err, tree.ErrTooLarge) {
		return nil
	}
	if s.size+file.Size > MaxBundleSize {
		file.Err = ErrBundleTooLarge
		return s.passOver(file)
	}
	var raw string
	if raw, _, file.Err = s.Project.FS.ReadUpTo(file.Path, file.Size); file.Err != nil {
		return s.passOver(file)
	}
	return s.document(file.Name, file.Path, raw)
}

// Unread returns, sorted, the skill's own files that were asked for so far and could not be opened.
func (s *Skill) Unread() (files []Unread) {
	for _, name := range slices.Sorted(maps.Keys(s.unread)) {
		if !strings.HasPrefix(name, "../") {
			files = append(files, s.unread[name])
		}
	}
	return files
}
