package lint

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/source"
)

// Fix is a repair: changes to named files, which are made together or not at all.
type Fix struct {
	Title string
	// Safe is set when there is one reading, and nothing that worked can stop working.
	Safe    bool
	Changes []Change
	// Fields names the top-level fields whose value it may change.
	Fields []string
	// Replaces holds the text that it takes away on purpose, such as a wrong path. Every other word has to stay.
	Replaces []string
}

// SafeIf returns the fix, safe or not.
func (f Fix) SafeIf(safe bool) Fix {
	f.Safe = safe
	return f
}

// Rewrite is the fix that puts text in place of a span, and so lets go of the words there.
func Rewrite(title string, file *source.File, span source.Span, text string) Fix {
	replaced := strings.Clone(span.In(file.Text))
	return Fix{Title: title, Changes: Edit(file, source.Replace(span, text)), Replaces: []string{replaced}}
}

// Change is what a fix does to one file.
type Change struct {
	// AbsolutePath names the file. Path is the same from the working folder, once the finding is reported.
	AbsolutePath, Path string
	Edits              []source.Edit
	// Ranges holds where each of Edits starts and ends, once the finding is reported.
	Ranges [][2]source.Position
	// Reencodes is set when the edits also turn UTF-16 into UTF-8, which no edit to the text can say.
	Reencodes bool
	// ChangesLineEnds is set when that is all that the edits do.
	ChangesLineEnds bool
	// Creates is set when the file is new, and its one edit has its text.
	Creates bool
	// Rename is the file's new path from its folder, if it gets one.
	Rename string
	// MakesExecutable is set when it gets that bit.
	MakesExecutable bool
	// HoldsSecret is set, once the finding is reported, when an edit has part of a credential in it.
	HoldsSecret bool

	file *source.File
}

// Edit changes the text of a file. With no edits it is no change.
func Edit(file *source.File, edits ...source.Edit) []Change {
	if len(edits) == 0 {
		return nil
	}
	reencodes := file.IsUTF16() && slices.ContainsFunc(edits, func(e source.Edit) bool { return e.Start == 0 && e.End > 0 })
	return []Change{{AbsolutePath: file.Path, Edits: edits, Reencodes: reencodes, file: file}}
}

// Create makes a file at an absolute path where there is none.
func Create(path, text string) []Change {
	return []Change{{AbsolutePath: path, Edits: []source.Edit{source.Insert(0, text)}, Creates: true, file: &source.File{Path: path}}}
}

// Rename gives the file at an absolute path a name that is not taken.
func Rename(path, name string) []Change { return []Change{{AbsolutePath: path, Rename: name}} }

// MakeExecutable sets that bit on the file at an absolute path, in git's view too.
func MakeExecutable(path string) []Change {
	return []Change{{AbsolutePath: path, MakesExecutable: true}}
}
