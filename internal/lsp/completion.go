package lsp

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

func (d *document) completions(p *params) any {
	items, offset := []completionItem{}, toOffset(d.file, p.Position)
	switch {
	case !d.isSkillFile() || !isInFrontmatter(d.file, d.skill().Frontmatter, offset):
		return append(items, d.pathCompletions(offset)...)
	case p.Context.TriggerCharacter != "":
		return items // the characters that ask for a path mean nothing here
	}
	key, typed, hasColon := strings.Cut(d.file.Text[source.LineStart(d.file.Text, offset):offset], ":")
	if hasColon {
		return append(items, d.valueCompletions(key, typed)...)
	}
	if isNested := strings.HasPrefix(key, " "); isNested {
		return items
	}
	return append(items, d.keyCompletions()...)
}

func isInFrontmatter(file *source.File, block *frontmatter.Block, offset int) bool {
	if isClosed := block.Body.Start > block.YAML.End; isClosed && offset >= block.Body.Start {
		return false
	}
	return block.Found && block.YAML.Start <= offset && offset <= source.NextLine(file.Text, block.YAML.End)
}

// fields returns those that the specification and the skill's targets read.
func (d *document) fields() []client.Field {
	if d.settings().Strict {
		return skill.SpecFields
	}
	return slices.Concat(skill.SpecFields, slices.DeleteFunc(slices.Clone(client.Fields()), func(f client.Field) bool {
		return !d.summary.Targets.Any(func(c *client.Client) bool { return c.Reads(f.Key) })
	}))
}

func (d *document) keyCompletions() (items []completionItem) {
	// Half a key makes the YAML invalid, so the text says which fields are there already.
	written := "\n" + d.skill().Frontmatter.YAML.In(d.file.Text)
	for _, f := range d.fields() {
		if !strings.Contains(written, "\n"+f.Key+":") {
			help := markup{"markdown", fieldHelp(f)}
			items = append(items, completionItem{Label: f.Key, Kind: propertyItem, InsertText: f.Key + ": ", Documentation: help})
		}
	}
	return items
}

func (d *document) valueCompletions(key, typed string) (items []completionItem) {
	space := ""
	if typed == "" {
		space = " "
	}
	for _, f := range d.fields() {
		if f.Key != key {
			continue
		}
		values, help := f.Values, markup{"markdown", fieldHelp(f)}
		if f.Shape == client.Switch {
			values = []string{"true", "false"}
		}
		for _, value := range values {
			items = append(items, completionItem{Label: value, Kind: valueItem, InsertText: space + value, Documentation: help})
		}
	}
	return items
}

// typedPath matches the end of a line that is a link's destination so far, or a path with a folder in it.
var typedPath = search.Pattern(`(?:\]\(|\]: )([^\s():<>]*)$|(?:^|[^\w./~$:}-]|\$\{\w*SKILL_DIR\}/)((?:[\w.-]+/)+[\pL\pN_.-]*)$`)

// pathCompletions offers the names in a folder, or the headings of a document. A link starts
// from the document's folder, as Markdown has it, and any other path from the skill's.
func (d *document) pathCompletions(offset int) []completionItem {
	own := d.markdownAt(d.file.Path)
	if own == nil {
		return nil
	}
	match := typedPath().FindStringSubmatch(d.file.Text[own.LineAround(offset).Start:offset])
	if match == nil || strings.HasPrefix(match[1], "/") {
		return nil
	}
	typed, from, isLink := match[1], filepath.Dir(d.file.Path), match[2] == ""
	if !isLink {
		typed, from = match[2], d.skill().Dir
	}
	cut := strings.LastIndexAny(typed, "/#") + 1
	rest := toRange(d.file, source.Span{Start: offset - len(typed) + cut, End: offset})
	start, _ := url.PathUnescape(typed[:cut])
	name, isFragment := strings.CutSuffix(start, "#")
	target := d.skill().Project.FS.Resolve(from, name).Path
	switch {
	case !isFragment:
		return nameCompletions(d.entriesOf(target), rest, isLink)
	case name == "":
		return headingCompletions(own, rest)
	}
	return headingCompletions(d.markdownAt(target), rest)
}

func nameCompletions(entries []tree.Entry, typed textRange, isLink bool) (items []completionItem) {
	for _, e := range entries {
		label, kind := e.Name, fileItem
		if e.Kind == tree.Dir {
			label, kind = e.Name+"/", folderItem
		}
		text := label
		if isLink {
			text = inLink.Replace(label)
		}
		items = append(items, completionItem{Label: label, Kind: kind, TextEdit: &textEdit{typed, text}})
	}
	return items
}

func headingCompletions(target *skill.Document, typed textRange) (items []completionItem) {
	if target == nil {
		return nil
	}
	for _, anchor := range markdown.Anchors(target.Outline().Headings) {
		items = append(items, completionItem{Label: anchor, Kind: headingItem, TextEdit: &textEdit{typed, anchor}})
	}
	return items
}

// inLink escapes what would end a destination or change its meaning.
var inLink = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "#", "%23", "?", "%3F", "%", "%25")

// entriesOf lists a folder of the skill or its project, without hidden names and the document itself.
func (d *document) entriesOf(dir string) []tree.Entry {
	s := d.skill()
	if !tree.Within(s.Dir, dir) && !tree.Within(s.Project.Boundary, dir) {
		return nil
	}
	entries, _ := s.Project.FS.List(dir)
	return slices.DeleteFunc(slices.Clone(entries), func(e tree.Entry) bool {
		return strings.HasPrefix(e.Name, ".") || discover.IsSkipped(e.Name) || tree.Join(dir, e.Name) == d.file.Path
	})
}
