package frontmatter

import (
	"fmt"

	"github.com/skilllint/skilllint/lint/source"
)

// FaultKind is a family of mistakes.
type FaultKind uint8

// The kinds of fault: first those of the fences, then those of the YAML between them.
const (
	NoFrontmatter FaultKind = iota
	NotAtTop
	BadFence
	Unclosed
	OtherLanguage
	TooLarge
	UnquotedColon
	CommentCut
	LeadingCharacter
	BadQuotes
	BadEscape
	BadIndent
	BadSeparator
	ControlCharacter
	Syntax
)

// Fault is one mistake.
type Fault struct {
	Kind    FaultKind
	Span    source.Span
	Message string
	// Remedy says what Edits do. Without edits nothing can be done mechanically.
	Remedy string
	Edits  []source.Edit
	// Safe is set when the edits follow the only sensible reading and keep every word.
	Safe bool
	// Silent is set when the YAML parses all the same, but not as the author meant.
	Silent bool
	// HasColon is set when the edits quote a value that holds a colon, as the lenient loader would.
	HasColon bool
}

// faults gathers mistakes.
type faults []Fault

// add returns the new fault, which can be changed until the next is added.
func (fs *faults) add(kind FaultKind, span source.Span, format string, args ...any) *Fault {
	*fs = append(*fs, Fault{Kind: kind, Span: span, Message: fmt.Sprintf(format, args...)})
	return &(*fs)[len(*fs)-1]
}

func (f *Fault) repair(safe bool, remedy string, edits ...source.Edit) *Fault {
	f.Safe, f.Remedy, f.Edits = safe, remedy, edits
	return f
}
