package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/skill"
)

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
		if d.isSkillFile() && f.Help != "" && d.skill().Fields.Field(f.Key).KeySpan.Contains(offset) {
			parts = append(parts, "**"+f.Key+"**: "+fieldHelp(f))
		}
	}
	for _, f := range d.findingsOn(textRange{p.Position, p.Position}) {
		isAboutFile, isMarked := f.Span.End == 0, f.Span.Start <= offset && offset <= f.Span.End
		if isAboutFile || isMarked {
			parts = append(parts, fmt.Sprintf("**%s**: %s %s\n\nSource: %s.", f.Rule.ID, f.Rule.Summary, f.Rule.Why, f.Rule.Source))
		}
	}
	if parts == nil {
		return nil
	}
	return map[string]any{"contents": markup{"markdown", strings.Join(parts, "\n\n---\n\n")}}
}

func (d *document) codeLenses(*params) any {
	if !d.isSkillFile() {
		return nil
	}
	counts := lint.CountTokens(d.skill())
	if counts == nil {
		return nil
	}
	title := fmt.Sprintf("%s of %s body tokens, %s in the catalog",
		phrase.Thousands(counts.Body), phrase.Thousands(d.settings().MaxTokens), phrase.Thousands(counts.Catalog))
	return []map[string]any{{"range": textRange{}, "command": map[string]string{"title": title, "command": ""}}}
}
