package lsp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// markdownAt returns the Markdown file at an absolute path as the document's skill sees it, or nil.
func (d *document) markdownAt(path string) *skill.Document {
	if !skill.IsMarkdown(path) {
		return nil
	}
	return d.skill().Open(tree.Relative(d.skill().Dir, path))
}

// references returns the document's links and paths that lead to a file.
func (d *document) references() []skill.Reference {
	own := d.markdownAt(d.file.Path)
	if own == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(own.References()), func(ref skill.Reference) bool { return ref.Target.Kind != tree.File })
}

// lineOf returns the line, from zero, of the heading that a reference names, or else the first.
func (d *document) lineOf(ref skill.Reference, lines map[string]map[string]int) int {
	if ref.Fragment == "" {
		return 0
	}
	if target := d.markdownAt(ref.Target.Path); target != nil && lines[ref.Target.Path] == nil {
		byKey, headings := map[string]int{}, target.Outline().Headings
		for i, anchor := range slices.Backward(markdown.Anchors(headings)) {
			byKey[markdown.AnchorKey(anchor)] = target.Position(headings[i].Start).Line - 1
		}
		lines[ref.Target.Path] = byKey
	}
	return lines[ref.Target.Path][markdown.AnchorKey(ref.Fragment)]
}

func (d *document) definition(p *params) any {
	offset := toOffset(d.file, p.Position)
	for _, ref := range d.references() {
		if ref.Start-labelLength(ref) <= offset && offset <= ref.End {
			start := position{Line: d.lineOf(ref, map[string]map[string]int{})}
			return location{d.uriFor(ref.Target.Path), textRange{start, start}}
		}
	}
	return nil
}

// labelLength is how far before its destination a link starts, if it does so on the same line.
func labelLength(ref skill.Reference) int {
	before := ref.Document.Text[ref.Document.LineAround(ref.Start).Start:ref.Start]
	if at := strings.LastIndexByte(before, '['); at >= 0 && strings.HasSuffix(before, "](") {
		return len(before) - at
	}
	return 0
}

// uriFor keeps the editor's own spelling for the document itself.
func (d *document) uriFor(path string) string {
	if d.isAt(path) {
		return d.uri
	}
	return fileURI(path)
}

func (d *document) links(*params) any {
	links, lines := []documentLink{}, map[string]map[string]int{}
	for _, ref := range d.references() {
		target := d.uriFor(ref.Target.Path)
		if line := d.lineOf(ref, lines); line > 0 {
			target += "#L" + strconv.Itoa(line+1)
		}
		links = append(links, documentLink{toRange(d.file, ref.Span), target})
	}
	return links
}
