package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// fields returns those that the specification and the skill's targets read.
func (d *document) fields() []client.Field {
	strict := d.settings().Strict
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
		if d.isSkillFile() && f.Help != "" && d.skill().Fields.Field(f.Key).KeySpan.Contains(offset) {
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
	offset, block := toOffset(d.file, p.Position), d.skill().Frontmatter
	if !d.isSkillFile() || !isInFrontmatter(d.file, block, offset) {
		return append(items, d.pathCompletions(offset)...)
	}
	// The characters that ask for a path mean nothing here.
	if p.Context.TriggerCharacter != "" {
		return items
	}
	key, typed, hasColon := strings.Cut(d.file.Text[source.LineStart(d.file.Text, offset):offset], ":")
	space := ""
	if typed == "" {
		space = " "
	}
	for _, f := range d.fields() {
		help := markup{"markdown", fieldHelp(f)}
		// Half a key makes the YAML invalid, so the text says which fields are there already.
		present := strings.Contains("\n"+block.YAML.In(d.file.Text), "\n"+f.Key+":")
		if !hasColon && !present && !strings.HasPrefix(key, " ") {
			items = append(items, completionItem{Label: f.Key, Kind: propertyItem, InsertText: f.Key + ": ", Documentation: help})
		}
		if f.Shape == client.Switch {
			f.Values = []string{"true", "false"}
		}
		for _, value := range f.Values {
			if hasColon && key == f.Key {
				items = append(items, completionItem{Label: value, Kind: valueItem, InsertText: space + value, Documentation: help})
			}
		}
	}
	return items
}

func isInFrontmatter(file *source.File, block *frontmatter.Block, offset int) bool {
	if isClosed := block.Body.Start > block.YAML.End; isClosed && offset >= block.Body.Start {
		return false
	}
	return block.Found && block.YAML.Start <= offset && offset <= source.NextLine(file.Text, block.YAML.End)
}

func (d *document) codeLenses(*params) any {
	counts := lint.CountTokens(d.skill())
	if !d.isSkillFile() || counts == nil {
		return nil
	}
	title := fmt.Sprintf("%s of %s body tokens, %s in the catalog",
		phrase.Thousands(counts.Body), phrase.Thousands(d.settings().MaxTokens), phrase.Thousands(counts.Catalog))
	return []map[string]any{{"range": textRange{}, "command": map[string]string{"title": title, "command": ""}}}
}
