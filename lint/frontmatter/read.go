// Package frontmatter reads the YAML block of a SKILL.md as its author meant it. It names
// each mistake, gives the edits that repair it, and parses the repaired text with
// positions in the original.
package frontmatter

import (
	"fmt"
	"sort"
	"strings"

	"github.com/skilllint/skilllint/lint/source"
)

// MaxSize bounds the YAML that is read. It is four times the size at which Claude Code gives up.
const MaxSize = 256 << 10

// Block is the frontmatter of a file.
type Block struct {
	// Found is false when the file has no YAML frontmatter at all.
	Found bool
	// YAML is the text between the fences, without its last line end.
	YAML source.Span
	// Body is everything after the closing fence, or the whole text when none was found.
	Body   source.Span
	Faults []Fault
	// Written is the YAML parsed as it stands.
	Written *Document
	// Fields is the map after every repair, or nil when even that does not parse.
	Fields *Value
	// Duplicates holds each field that repeats an earlier key.
	Duplicates []Field
}

// Read finds and parses the frontmatter of a file's text.
func Read(text string) *Block {
	text = source.WithoutLoneCR(text)
	b := findFences(text)
	if !b.Found {
		return b
	}
	written := b.YAML.In(text)
	if len(written) > MaxSize {
		b.Faults = append(b.Faults, Fault{
			Kind: TooLarge, Span: source.At(b.YAML.Start),
			Message: fmt.Sprintf("the frontmatter is over the limit of %d KiB, so its fields are not checked", MaxSize>>10),
		})
		return b
	}
	b.Written = parse(written, func(offset int) int { return offset + b.YAML.Start })
	var repairs []source.Edit
	for _, f := range scan(text, b.YAML, b.Written.Root.Is(Map)) {
		b.Faults = append(b.Faults, f)
		repairs = append(repairs, f.Edits...)
	}
	repairs = append(repairs, standInsForInvalidBytes(text, b.YAML)...)
	b.parseRepaired(text, repairs)
	return b
}

// Repaired returns the YAML with edits made.
func (b *Block) Repaired(text string, edits []source.Edit) string {
	return source.Apply(text[:b.YAML.End], edits)[b.YAML.Start:]
}

func (b *Block) parseRepaired(text string, repairs []source.Edit) {
	repaired, unmoved := b.Repaired(text, repairs), source.Origin(repairs)
	origin := func(offset int) int { return unmoved(offset + b.YAML.Start) }
	document := b.Written
	if repairs != nil {
		document = parse(repaired, origin)
	}
	b.Duplicates = document.Duplicates
	switch {
	case document.Err != nil:
		line := firstBadLine(repaired, document.Err, origin)
		b.Faults = append(b.Faults, Fault{Kind: Syntax, Span: line, Message: explain(document.Err)})
	case document.Root.Is(Map):
		b.Fields = document.Root
	case document.Root.Is(Absent, Null):
		b.Fields = &Value{Kind: Map, Span: source.At(b.YAML.Start)}
	default:
		_, line := source.Decode("", text).LineAt(document.Root.Span.Start)
		b.Faults = append(b.Faults, Fault{
			Kind: Syntax, Span: line,
			Message: fmt.Sprintf("the frontmatter is %s; it must be `key: value` lines", document.Root.Kind),
		})
	}
}

// firstBadLine returns the last of the shortest run of lines that fails in the same way as the whole.
func firstBadLine(yaml string, failure error, origin func(int) int) source.Span {
	var lines []source.Span
	for span := range source.Lines(yaml, source.Span{End: len(yaml)}) {
		lines = append(lines, span)
	}
	failsAlike := func(last int) bool {
		err := Parse(yaml[:lines[last].End]).Err
		return err != nil && err.Error() == failure.Error()
	}
	line := source.Trim(yaml, lines[sort.Search(len(lines)-1, failsAlike)])
	return source.Span{Start: origin(line.Start), End: origin(line.End)}
}

func explain(err error) string {
	switch message := err.Error(); {
	case strings.Contains(message, "could not find expected ':'"):
		return "this line is neither `key: value` nor indented under the line above"
	case strings.Contains(message, "did not find expected key"), strings.Contains(message, "expected '-' indicator"):
		return "this line does not fit the entries above it; check its indentation, quotes and brackets"
	case strings.Contains(message, "expected ',' or"):
		return "a bracketed value lacks a comma or its closing bracket"
	default:
		return "the frontmatter is not valid YAML: " + message
	}
}
