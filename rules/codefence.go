package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

var codeFenceUnclosed = &lint.Rule{
	ID: "code-fence-unclosed", Severity: lint.Warning, Fixable: true, Source: "CommonMark, https://spec.commonmark.org",
	Summary: "A code fence is never closed.",
	Why: "The rest of the file reads as code. " +
		"Often a fence above holds another of the same length, which ends it early; make the outer one longer.",
	Bad:  goodSkill + "\n```markdown\n# Report\n```sh\nwc -l out.csv\n```\n```\n\nThen send it.\n",
	Good: goodSkill + "\n````markdown\n# Report\n```sh\nwc -l out.csv\n```\n````\n\nThen send it.\n",
	Run: func(p *lint.Pass) {
		for _, d := range p.Instructions() {
			if markdown.FencesPair(d.Body.In(d.Text)) {
				continue
			}
			if blocks := d.Outline().Blocks; len(blocks) > 0 && blocks[len(blocks)-1].Unclosed {
				reportUnclosed(p, d, blocks[len(blocks)-1])
			}
		}
	},
}

func reportUnclosed(p *lint.Pass, d *skill.Document, last markdown.CodeBlock) {
	outers, hint := nestedBlocks(fenceLines(d)), ""
	if len(outers) > 0 {
		line := d.Position(outers[len(outers)-1].open.Start).Line
		hint = fmt.Sprintf("; the block on line %d holds another fence, so it needs a longer one", line)
	}
	f := p.ReportIn(d.File, last.Fence, "this code fence is never closed%s", hint).WithFix(lengthen(d, outers))
	if strings.TrimSpace(last.In(d.Text)) == "" {
		f.At(lint.Note) // nothing is swallowed
	}
}

// fenceLine is three backticks at the start of a line. Its span covers them.
type fenceLine struct {
	source.Span
	language string
}

// fenceLines returns the document's fences of three backticks, leaving out those within a longer fence or one of tildes.
func fenceLines(d *skill.Document) (fences []fenceLine) {
	longer := ""
	for span, line := range source.Lines(d.Text, d.Body) {
		content := strings.TrimLeft(line, " ")
		if !search.HasAnyPrefix(content, "```", "~~~") {
			continue
		}
		rest := strings.TrimLeft(content, content[:1])
		marker, language := content[:len(content)-len(rest)], strings.ToLower(strings.TrimSpace(rest))
		switch {
		case strings.Contains(rest, "`"):
		case longer != "":
			if strings.HasPrefix(marker, longer) && language == "" {
				longer = ""
			}
		case marker != "```":
			longer = marker
		default:
			fences = append(fences, fenceLine{source.Range(span.End-len(content), len(marker)), language})
		}
	}
	return fences
}

// outerBlock is a code block that is meant to hold others.
type outerBlock struct {
	open, close fenceLine
	holdsOthers bool
	// isGuess is set when a fence without a language could be read in two ways.
	isGuess bool
}

// nestedBlocks pairs the fences as their author did: one with a language opens a block even within another.
// It returns nil if they do not pair up that way.
func nestedBlocks(fences []fenceLine) (outers []outerBlock) {
	var current, previous outerBlock
	level := 0
	for _, fence := range fences {
		switch {
		case level == 0:
			current, level = outerBlock{open: fence}, 1
		case fence.language != "":
			current.holdsOthers, level = true, level+1
		case level > 1:
			level--
		default:
			current.close, level = fence, 0
			// A sample of Markdown with a plain block in it seems to end there, and another block to start.
			if current.holdsOthers && current.open.language == "" && previous.holdsMarkdown() {
				outers = slices.DeleteFunc(outers, func(o outerBlock) bool { return o.open == previous.open })
				current.open, current.isGuess = previous.open, true
			}
			if previous = current; current.holdsOthers {
				outers = append(outers, current)
			}
		}
	}
	if level != 0 {
		return nil
	}
	return outers
}

func (b outerBlock) holdsMarkdown() bool {
	return b.open.language == "markdown" || b.open.language == "md"
}

// lengthen is the fix that gives each outer block a longer fence than those in it.
func lengthen(d *skill.Document, outers []outerBlock) lint.Fix {
	var edits []source.Edit
	safe := true
	for _, outer := range outers {
		edits = append(edits, source.Insert(outer.open.Start, "`"), source.Insert(outer.close.Start, "`"))
		// Other code may as well have lost its closing fence, with a stray one further down.
		safe = safe && outer.holdsMarkdown() && !outer.isGuess
	}
	return lint.Fix{Title: "make the outer fence longer", Safe: safe, Changes: lint.Edit(d.File, edits...)}
}
