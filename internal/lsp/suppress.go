package lsp

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// maxSuppressions bounds the work for a selection with many findings, as each comment is tried before it is offered.
const maxSuppressions = 3

// suppressions offers a comment for a finding's line and one for its file, where that hides it and does no harm.
func (s *server) suppressions(d *document, lines textRange) (actions []codeAction) {
	if d.summary == nil || strings.TrimSpace(d.file.Content()) == "" {
		return nil
	}
	findings := slices.CompactFunc(d.findingsOn(lines), func(a, b *lint.Finding) bool { return a.Rule == b.Rule })
	for _, f := range findings[:min(len(findings), maxSuppressions)] {
		offer := func(where string, edits []source.Edit) {
			if patches := d.trySuppression(f, edits); patches != nil {
				actions = append(actions, codeAction{
					Title: "Suppress " + f.Rule.ID + " " + where, Kind: quickFix,
					Diagnostics: []diagnostic{d.diagnostic(f)}, Edit: s.workspaceEdit(patches),
				})
			}
		}
		offer("on this line", d.lineComment(f))
		offer("in this file", d.fileComment(f))
	}
	return actions
}

// trySuppression returns nil unless the guard accepts a comment, and it hides a finding of the rule.
func (d *document) trySuppression(f *lint.Finding, edits []source.Edit) []*fixer.Patch {
	if edits == nil {
		return nil
	}
	fix := lint.Fix{Title: "suppress " + f.Rule.ID, Changes: lint.Edit(d.file, edits...)}
	outcome, err := (&fixer.Fixer{Linter: d.view.Linter}).Try(d.summary.Location, fix)
	if err != nil {
		return nil
	}
	count := func(findings []*lint.Finding) int {
		return len(slices.DeleteFunc(slices.Clone(findings), func(other *lint.Finding) bool {
			return other.Rule != f.Rule || other.AbsolutePath != f.AbsolutePath
		}))
	}
	if count(d.view.NotBaselined(outcome.Result.Findings)) >= count(d.findings) {
		return nil
	}
	return outcome.Patches
}

// commentMarks holds what starts a comment in each kind of file, other than Markdown, that can have a suppression.
var commentMarks = map[string]string{
	".py": "#", ".sh": "#", ".bash": "#", ".zsh": "#", ".rb": "#", ".pl": "#", ".ps1": "#", ".yaml": "#", ".yml": "#", ".toml": "#",
	".js": "//", ".mjs": "//", ".cjs": "//", ".ts": "//", ".go": "//", ".rs": "//",
}

func (d *document) commentMark() string {
	return commentMarks[strings.ToLower(filepath.Ext(d.file.Path))]
}

// commentAbove puts a comment on a line of its own above the one that holds an offset, with the same indent.
func (d *document) commentAbove(offset int, comment string) []source.Edit {
	_, line := d.file.LineAt(offset)
	text := line.In(d.file.Text)
	indent := text[:len(text)-len(strings.TrimLeft(text, " \t>"))]
	return []source.Edit{source.Insert(line.Start, indent+comment+source.LineEnd(d.file.Text))}
}

func (d *document) lineComment(f *lint.Finding) []source.Edit {
	if isAboutFile := f.Amount > 0 || f.Span.End == 0; isAboutFile {
		return nil
	}
	at, directive := f.Span.Start, "skilllint-disable-next-line "+f.Rule.ID
	_, line := d.file.LineAt(at)
	own := d.markdownAt(d.file.Path)
	if own == nil {
		mark := d.commentMark()
		continuesLine := strings.HasSuffix(strings.TrimRight(d.file.Text[:line.Start], "\r\n"), `\`)
		if mark == "" || continuesLine || strings.HasPrefix(line.In(d.file.Text), "#!") {
			return nil
		}
		return d.commentAbove(at, mark+" "+directive)
	}
	switch block := own.Outline().BlockAt(at); {
	case at < own.Body.Start:
		return d.commentAbove(at, "# "+directive)
	case block != nil && block.Fence.End > 0:
		return d.commentAbove(block.Fence.Start, "<!-- "+directive+" -->")
	case block != nil:
		return nil
	}
	// A line of its own would cut a table or a paragraph in two.
	if _, inProse := markdown.Find(own.Outline().Paragraphs, at); inProse {
		end := source.Trim(d.file.Text, line).End
		return []source.Edit{source.Insert(end, " <!-- skilllint-disable-line "+f.Rule.ID+" -->")}
	}
	return d.commentAbove(at, "<!-- "+directive+" -->")
}

func (d *document) fileComment(f *lint.Finding) []source.Edit {
	directive, text := "skilllint-disable "+f.Rule.ID, d.file.Text
	lineEnd, start := source.LineEnd(text), d.file.ContentSpan().Start
	mark := d.commentMark()
	switch {
	case d.isSkillFile() && d.skill().Frontmatter.Found:
		// There it takes none of the agent's context.
		return []source.Edit{source.Insert(d.skill().Frontmatter.YAML.Start, "# "+directive+lineEnd)}
	case skill.IsMarkdown(d.file.Path):
		// At the top it would keep frontmatter from being read, if the file has or gets any.
		blank := lineEnd
		if !strings.HasSuffix(text, "\n") {
			blank += lineEnd
		}
		return []source.Edit{source.Insert(len(text), blank+"<!-- "+directive+" -->"+lineEnd)}
	case mark == "":
		return nil
	case strings.HasPrefix(text[start:], "#!"):
		start = source.NextLine(text, start)
		if !strings.HasSuffix(text[:start], "\n") {
			mark = lineEnd + mark
		}
	}
	return []source.Edit{source.Insert(start, mark+" "+directive+lineEnd)}
}
