package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// The kinds of code action.
const (
	quickFix = "quickfix"
	fixAll   = "source.fixAll.skilllint"
)

func wants(p *params, kind string) bool {
	return p.Context.Only == nil || slices.ContainsFunc(p.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
}

// findingsOn returns the findings on the lines of a range.
func (d *document) findingsOn(lines textRange) []*lint.Finding {
	return slices.DeleteFunc(slices.Clone(d.findings), func(f *lint.Finding) bool {
		return f.End.Line-1 < lines.Start.Line || f.Start.Line-1 > lines.End.Line
	})
}

func (d *document) codeActions(p *params) any {
	actions := []codeAction{}
	for _, f := range d.findingsOn(p.Range) {
		if f.Fix == nil || !wants(p, quickFix) {
			continue
		}
		// The fixer checks again after the fix, and by then this finding is gone.
		offered := false
		only := func(findings []*lint.Finding) []*lint.Finding {
			defer func() { offered = true }()
			return slices.DeleteFunc(findings, func(other *lint.Finding) bool { return offered || other.Rule != f.Rule || other.Span != f.Span })
		}
		if action, ok := d.action(&fixer.Fixer{Linter: d.linter, Unsafe: true, Choose: only}); ok {
			action.Title, action.Kind, action.IsPreferred = strings.ToUpper(f.Fix.Title[:1])+f.Fix.Title[1:], quickFix, f.Fix.Safe
			action.Diagnostics = []diagnostic{d.diagnostic(f)}
			actions = append(actions, action)
		}
	}
	withoutNotes := func(findings []*lint.Finding) []*lint.Finding {
		return slices.DeleteFunc(findings, func(f *lint.Finding) bool { return f.Severity == lint.Note })
	}
	if all := (&fixer.Fixer{Linter: d.linter, Choose: withoutNotes}); wants(p, fixAll) && len(all.Candidates(d.findings)) > 0 {
		if action, ok := d.action(all); ok {
			action.Title, action.Kind = "Apply all safe skilllint fixes", fixAll
			actions = append(actions, action)
		}
	}
	return actions
}

// action goes through the fixer, so that an editor's fixes have the same guarantees as --fix.
func (d *document) action(f *fixer.Fixer) (action codeAction, ok bool) {
	change := f.Fix(d.skill)
	if change == nil || change.After == change.Before {
		return action, false
	}
	var edits []textEdit
	for _, edit := range udiff.Lines(change.Before, change.After) {
		edits = append(edits, textEdit{toRange(d.file, source.Span{Start: edit.Start, End: edit.End}), edit.New})
	}
	action.Edit.Changes = map[string][]textEdit{d.uri: edits}
	return action, true
}

// fields returns those that the specification and the skill's targets read.
func (d *document) fields() []client.Field {
	strict := d.linter.Settings(d.file.Path).Strict
	return slices.Concat(skill.SpecFields, slices.DeleteFunc(slices.Clone(client.Fields()), func(f client.Field) bool {
		return strict || !slices.ContainsFunc(d.summary.Targets, func(c *client.Client) bool { return c.Reads(f.Key) })
	}))
}

func fieldHelp(f client.Field) string {
	if readers := client.All.Where(func(c *client.Client) bool { return c.Reads(f.Key) }); len(readers) > 0 {
		return f.Help + " Read by " + readers.String() + "."
	}
	return f.Help
}

func (d *document) hover(p *params) any {
	var parts []string
	offset := toOffset(d.file, p.Position)
	for _, f := range slices.Concat(skill.SpecFields, client.Fields()) {
		if d.isSkillFile() && f.Help != "" && d.skill.Fields.Field(f.Key).KeySpan.Contains(offset) {
			parts = append(parts, "**"+f.Key+"**: "+fieldHelp(f))
		}
	}
	for _, f := range d.findingsOn(textRange{p.Position, p.Position}) {
		if f.Span.End == 0 || f.Span.Start <= offset && offset <= f.Span.End {
			parts = append(parts, fmt.Sprintf("**%s**: %s %s\n\nSource: %s.", f.Rule.ID, f.Rule.Summary, f.Rule.Why, f.Rule.Source))
		}
	}
	if parts == nil {
		return nil
	}
	return map[string]any{"contents": markup{"markdown", strings.Join(parts, "\n\n---\n\n")}}
}

func (d *document) completions(p *params) any {
	items := []completionItem{}
	offset, block := toOffset(d.file, p.Position), d.skill.Frontmatter
	if !d.isSkillFile() || !block.Found || offset < block.YAML.Start || offset > source.NextLine(d.file.Text, block.YAML.End) || offset >= block.Body.Start && block.Body.Start > block.YAML.End {
		return items
	}
	key, _, hasColon := strings.Cut(d.file.Text[source.LineStart(d.file.Text, offset):offset], ":")
	for _, f := range d.fields() {
		help := markup{"markdown", fieldHelp(f)}
		// Half a key makes the YAML invalid, so the text says which fields are there already.
		present := strings.Contains("\n"+block.YAML.In(d.file.Text), "\n"+f.Key+":")
		if !hasColon && !present && !strings.HasPrefix(key, " ") {
			items = append(items, completionItem{f.Key, propertyItem, f.Key + ": ", help})
		}
		if f.Shape == client.Switch {
			f.Values = []string{"true", "false"}
		}
		for _, value := range f.Values {
			if hasColon && key == f.Key {
				items = append(items, completionItem{value, valueItem, value, help})
			}
		}
	}
	return items
}

func (d *document) codeLenses(*params) any {
	counts := lint.CountTokens(d.skill)
	if !d.isSkillFile() || counts == nil {
		return nil
	}
	title := fmt.Sprintf("%s of %s body tokens, %s in the catalog",
		phrase.Thousands(counts.Body), phrase.Thousands(d.linter.Settings(d.file.Path).MaxTokens), phrase.Thousands(counts.Catalog))
	return []map[string]any{{"range": textRange{}, "command": map[string]string{"title": title, "command": ""}}}
}
