// Package markdown reduces goldmark's tree to the positioned facts that rules ask about.
package markdown

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/source"
)

// Outline is the structure of a Markdown text. Every list is in file order.
type Outline struct {
	Blocks   []CodeBlock
	Headings []Heading
	// Paragraphs holds each run of prose: a paragraph, or the text of a list item.
	Paragraphs []source.Span
	// CodeSpans covers inline code with its backticks, and HTML raw tags, comments and blocks.
	CodeSpans, HTML []source.Span
	// Definitions holds each `[label]: destination`, and Uses the start of each link or image that goes by a label.
	Definitions, Uses []Label
	// destinations holds the offset at which the destination of each link or image is written.
	destinations map[int]bool
	outers       func() []OuterBlock
}

// CodeBlock is a fenced or indented block. Span covers its content.
type CodeBlock struct {
	source.Span
	// Fence covers the opening line of a fenced block.
	Fence    source.Span
	Language string
	// Unclosed is set when a fenced block swallows the rest of the file.
	Unclosed bool
}

// Heading is a section title. Start is the offset of its line, and End that of the line below it or its underline.
type Heading struct {
	Start, End, Level int
	Title             string
	// Underlined is set for a setext heading, and Nested for one in a list or a quotation.
	Underlined, Nested bool
}

// Label is a place that defines or uses a name for a link.
type Label struct {
	source.Span
	// Name is the same for all the spellings that Markdown takes for one.
	Name string
}

// IsDestination reports whether the destination of a link or image starts at offset.
func (o *Outline) IsDestination(offset int) bool { return o.destinations[offset] }

// BlockAt returns the code block that holds offset, or nil.
func (o *Outline) BlockAt(offset int) *CodeBlock {
	i := source.CountBefore(o.Blocks, offset+1, func(b CodeBlock) int { return b.Start })
	if i > 0 && o.Blocks[i-1].Contains(offset) {
		return &o.Blocks[i-1]
	}
	return nil
}

// HeadingAbove returns the title of the section that holds offset.
func (o *Outline) HeadingAbove(offset int) string {
	heading, _ := source.LastAt(o.Headings, offset, func(h Heading) int { return h.Start })
	return heading.Title
}

// InCode reports whether offset lies in a code block or inline code.
func (o *Outline) InCode(offset int) bool {
	_, inline := Find(o.CodeSpans, offset)
	return inline || o.BlockAt(offset) != nil
}

// Find returns the one of the sorted spans that holds offset.
func Find(spans []source.Span, offset int) (source.Span, bool) {
	span, found := source.LastAt(spans, offset, func(s source.Span) int { return s.Start })
	if found && span.Contains(offset) {
		return span, true
	}
	return source.Span{}, false
}

// Parse outlines the Markdown within a span of file. With ErrTooComplex the outline is empty.
func Parse(file string, within source.Span) (*Outline, error) {
	b := builder{Outline: &Outline{destinations: map[int]bool{}}, file: source.WithoutLoneCR(file), base: within.Start}
	b.outers = sync.OnceValue(func() []OuterBlock { return OuterBlocks(file, within) })
	b.input = []byte(within.In(b.file))
	root, err := parseWithinBudget(b.input)
	if err != nil {
		return b.Outline, err
	}
	return b.Outline, ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			b.add(n)
		}
		return ast.WalkContinue, nil
	})
}

type builder struct {
	*Outline
	file  string
	input []byte
	base  int
}

func (b *builder) span(lines *text.Segments) source.Span {
	return source.Span{Start: b.base + lines.At(0).Start, End: b.base + lines.At(lines.Len()-1).Stop}
}

func (b *builder) add(node ast.Node) {
	switch n := node.(type) {
	case *ast.Link:
		b.addDestination(n.Destination)
		b.addUse(n, n.Reference)
	case *ast.Image:
		b.addDestination(n.Destination)
		b.addUse(n, n.Reference)
	case *ast.CodeSpan:
		b.addCodeSpan(n)
	case *ast.RawHTML:
		b.HTML = append(b.HTML, b.span(n.Segments))
	case *ast.FencedCodeBlock:
		b.addFenced(n)
	default:
		if node.Type() == ast.TypeBlock && node.Lines().Len() > 0 {
			b.addBlock(node, b.span(node.Lines()))
		}
	}
}

func (b *builder) addBlock(node ast.Node, span source.Span) {
	switch n := node.(type) {
	case *ast.Heading:
		b.addHeading(n, span)
	case *ast.LinkReferenceDefinition:
		b.Definitions = append(b.Definitions, Label{span, util.ToLinkReference(n.Label)})
	case *ast.Paragraph, *ast.TextBlock:
		b.Paragraphs = append(b.Paragraphs, span)
	case *ast.CodeBlock:
		b.Blocks = append(b.Blocks, CodeBlock{Span: span})
	case *ast.HTMLBlock:
		if n.HasClosure() {
			span.End = b.base + n.ClosureLine.Stop
		}
		b.HTML = append(b.HTML, span)
	}
}

func (b *builder) addCodeSpan(n *ast.CodeSpan) {
	last, ok := n.LastChild().(*ast.Text)
	if !ok {
		return
	}
	afterBackticks := bytes.TrimLeft(bytes.TrimLeft(b.input[last.Segment.Stop:], " "), "`")
	b.CodeSpans = append(b.CodeSpans, source.Span{Start: b.base + n.Pos(), End: b.base + len(b.input) - len(afterBackticks)})
}

func (b *builder) addHeading(n *ast.Heading, title source.Span) {
	h := Heading{
		Start: max(b.base, source.LineStart(b.file, title.Start)), End: source.NextLine(b.file, max(title.Start, title.End-1)),
		Level: n.Level, Title: chars.Fold(title.In(b.file)), Nested: n.Parent().Kind() != ast.KindDocument,
	}
	if h.Underlined = !strings.Contains(b.file[h.Start:title.Start], "#"); h.Underlined {
		h.End = source.NextLine(b.file, h.End)
	}
	b.Headings = append(b.Headings, h)
}

func (b *builder) addUse(link ast.Node, reference *ast.ReferenceLink) {
	if reference != nil {
		b.Uses = append(b.Uses, Label{source.At(b.base + link.Pos()), util.ToLinkReference(reference.Value)})
	}
}

// addDestination finds the offset from the capacity, since goldmark hands out a slice of the input.
func (b *builder) addDestination(destination []byte) {
	if at := cap(b.input) - cap(destination); at >= 0 && at < len(b.input) && bytes.HasPrefix(b.input[at:], destination) {
		b.destinations[b.base+at] = true
	}
}

func (b *builder) addFenced(n *ast.FencedCodeBlock) {
	at := min(b.base+n.Pos(), b.base+len(b.input))
	next := min(source.NextLine(b.file, at), b.base+len(b.input))
	block := CodeBlock{
		Span:     source.At(next),
		Fence:    source.Trim(b.file, source.Span{Start: at, End: next}),
		Language: strings.ToLower(string(n.Language(b.input))),
	}
	if n.Lines().Len() > 0 {
		block.Span = b.span(n.Lines())
	}
	block.Unclosed = len(bytes.TrimSpace(b.input[block.End-b.base:])) == 0
	b.Blocks = append(b.Blocks, block)
}
