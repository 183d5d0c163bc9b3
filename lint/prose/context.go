package prose

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// How far from a path the text can say something about it, in bytes.
const (
	reachBefore = 300
	reachAfter  = 200
	groupReach  = 2000
)

// Context is the text around a span of a Markdown document.
type Context struct {
	document *skill.Document
	span     source.Span
	// Block is the code block that it is in, or nil.
	Block *markdown.CodeBlock
	// passage is its paragraph or list item, or else its line.
	passage source.Span
	// before and after are the two parts of its sentence, in normal form.
	before, after string
}

// Around returns the context of a span.
func Around(d *skill.Document, span source.Span) *Context {
	c := &Context{document: d, span: span, Block: d.Outline().BlockAt(span.Start), passage: d.LineAround(span.Start)}
	isTableRow := strings.HasPrefix(strings.TrimSpace(c.passage.In(d.Text)), "|")
	if paragraph, ok := markdown.Find(d.Outline().Paragraphs, span.Start); ok && !isTableRow {
		c.passage = paragraph
	}
	c.passage.Start = max(c.passage.Start, span.Start-reachBefore)
	c.passage.End = max(span.End, min(c.passage.End, span.End+reachAfter))
	c.before = normal(lastSentence(d.Text[c.passage.Start:span.Start]))
	after, _, _ := strings.Cut(d.Text[span.End:c.passage.End], ". ")
	c.after = normal(after)
	return c
}

func lastSentence(text string) string {
	start := 0
	for at := range search.Occurrences(text, ". ") {
		next := text[at+len(". "):]
		if startsWithCapital := next != "" && next[0] >= 'A' && next[0] <= 'Z'; startsWithCapital && !strings.HasSuffix(text[:at], "e.g") {
			start = at + len(". ")
		}
	}
	return text[start:]
}

// heading returns the title of the section, in normal form.
func (c *Context) heading() string { return normal(c.document.Outline().HeadingAbove(c.span.Start)) }

// maxListLines bounds the search for the start of a list.
const maxListLines = 30

// leadIn returns, in normal form, the line that leads into the list or code block that the span is in, or "".
func (c *Context) leadIn() string {
	d := c.document
	line := d.LineAround(c.span.Start)
	if c.Block != nil && c.Block.Fence.End > 0 {
		line = d.LineAround(c.Block.Fence.Start)
	} else if !isListItem(line.In(d.Text)) {
		return ""
	}
	for range maxListLines {
		if line.Start <= d.Body.Start {
			break
		}
		line = d.LineAround(line.Start - 1)
		text := strings.TrimSpace(line.In(d.Text))
		if isEarlierItem := c.Block == nil && isListItem(text); text != "" && !isEarlierItem {
			return normal(text)
		}
	}
	return ""
}

func isListItem(line string) bool {
	line = strings.TrimLeft(line, " \t")
	afterNumber := strings.TrimLeft(line, "0123456789")
	isNumbered := afterNumber != line && strings.HasPrefix(afterNumber, ". ")
	return isNumbered || search.HasAnyPrefix(line, "- ", "* ", "+ ")
}

// Group returns the code block, list, table or line that the span is in, as far as it reaches.
func (c *Context) Group() source.Span {
	d := c.document
	if c.Block != nil {
		return source.Span{Start: max(c.Block.Start, c.span.Start-groupReach), End: min(c.Block.End, c.span.End+groupReach)}
	}
	isEntry := func(line source.Span) bool {
		return isListItem(line.In(d.Text)) || strings.HasPrefix(line.In(d.Text), "|")
	}
	group := d.LineAround(c.span.Start)
	if !isEntry(group) {
		return group
	}
	for group.Start > max(d.Body.Start, c.span.Start-groupReach) && isEntry(d.LineAround(group.Start-1)) {
		group.Start = d.LineAround(group.Start - 1).Start
	}
	for group.End < min(len(d.Text), c.span.End+groupReach) && isEntry(d.LineAround(group.End)) {
		group.End = d.LineAround(group.End).End
	}
	return group
}

// IsExample reports whether the sentence shows the span off rather than points at it.
func (c *Context) IsExample() bool {
	if c.Block == nil && c.document.Outline().InSample(c.span.Start) {
		return true
	}
	before := strings.TrimSuffix(c.before, `="`) // an HTML attribute is no quotation
	if isQuoted := strings.Count(before, `"`)%2 == 1; isQuoted && c.Block == nil {
		return true
	}
	isMarked := exampleMarks.ends(strings.TrimRight(before, "`\": "))
	// "For an example, see x" points at x.
	return (isMarked || exampleLeads.in(before) || exampleLabels.in(before)) && !pointers.in(lastWords(before, 8))
}

// IsAmongExamples reports whether the span is in a list or a code block that is there as an example.
func (c *Context) IsAmongExamples() bool {
	leadIn := c.leadIn()
	if c.Block == nil {
		return exampleLeads.ends(strings.TrimRight(leadIn, ":, "))
	}
	return exampleLeads.in(leadIn) || exampleLabels.in(leadIn) || c.IsInExampleSection()
}

// IsInExampleSection reports whether the title above the span says that its section has examples or output.
func (c *Context) IsInExampleSection() bool { return exampleTitles.in(c.heading()) }

// IsPointedAt reports whether the sentence sends the reader to the span.
func (c *Context) IsPointedAt() bool {
	// In Japanese and Korean the verb comes last.
	verbFollows := !chars.IsASCII(c.after) && pointers.in(firstWords(c.after, 3))
	return verbFollows || pointers.in(lastWords(c.before, 8))
}

// NamesRoot reports whether the sentence speaks of the plugin or the repository, from whose root a path may then start.
func (c *Context) NamesRoot() bool { return roots.in(c.before + " " + c.after) }

// IsToBeRun reports whether the sentence tells the agent to run the span.
func (c *Context) IsToBeRun() bool {
	verbFollows := !chars.IsASCII(c.after) && runOrders.in(c.after)
	return verbFollows || runOrders.in(lastWords(c.before, 4))
}

// MayBeCommand reports whether the span is in prose, or in a code block that can hold something to run.
func (c *Context) MayBeCommand() bool {
	return c.Block == nil || c.Block.Language == "" || IsShellLanguage(c.Block.Language)
}

var shellLanguages = []string{"!", "bash", "console", "sh", "shell", "zsh"}

// IsShellLanguage reports whether a code block with this language holds shell commands.
func IsShellLanguage(language string) bool { return slices.Contains(shellLanguages, language) }
