package rules

import (
	"fmt"
	"strings"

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
	outers, hint := markdown.OuterBlocks(d.Text, d.Body), ""
	if len(outers) > 0 {
		line := d.Position(outers[len(outers)-1].Open.Start).Line
		hint = fmt.Sprintf("; the block on line %d holds another fence, so it needs a longer one", line)
	}
	f := p.ReportIn(d.File, last.Fence, "this code fence is never closed%s", hint).WithFix(lengthen(d, outers))
	if strings.TrimSpace(last.In(d.Text)) == "" {
		f.At(lint.Note) // nothing is swallowed
	}
}

// lengthen is the fix that gives each outer block a longer fence than those in it.
func lengthen(d *skill.Document, outers []markdown.OuterBlock) lint.Fix {
	var edits []source.Edit
	safe := true
	for _, outer := range outers {
		edits = append(edits, source.Insert(outer.Open.Start, "`"), source.Insert(outer.Close.Start, "`"))
		// Other code may as well have lost its closing fence, with a stray one further down.
		safe = safe && outer.IsMarkdown && !outer.IsGuess
	}
	return lint.Fix{Title: "make the outer fence longer", Safe: safe, Changes: lint.Edit(d.File, edits...)}
}
