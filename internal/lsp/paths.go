package lsp

import (
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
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
	if path == d.realPath || path == d.file.Path {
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

// typedPath matches the end of a line that is a link's destination so far, or a path with a folder in it.
var typedPath = search.Pattern(`(?:\]\(|\]: )([^\s():<>]*)$|(?:^|[^\w./~$:}-]|\$\{\w*SKILL_DIR\}/)((?:[\w.-]+/)+[\pL\pN_.-]*)$`)

// pathCompletions offers the names in a folder, or the headings of a document. A link starts
// from the document's folder, as Markdown has it, and any other path from the skill's.
func (d *document) pathCompletions(offset int) (items []completionItem) {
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
	offer := func(label string, kind int, text string) {
		rest := toRange(d.file, source.Span{Start: offset - len(typed) + cut, End: offset})
		items = append(items, completionItem{Label: label, Kind: kind, TextEdit: &textEdit{rest, text}})
	}
	start, _ := url.PathUnescape(typed[:cut])
	name, isFragment := strings.CutSuffix(start, "#")
	target := d.skill().Project.FS.Resolve(from, name)
	if !isFragment {
		for _, e := range d.entriesOf(target.Path) {
			label, kind := e.Name, fileItem
			if e.Kind == tree.Dir {
				label, kind = e.Name+"/", folderItem
			}
			if isLink {
				offer(label, kind, inLink.Replace(label))
			} else {
				offer(label, kind, label)
			}
		}
		return items
	}
	if name != "" {
		own = d.markdownAt(target.Path)
	}
	if own != nil {
		for _, anchor := range markdown.Anchors(own.Outline().Headings) {
			offer(anchor, headingItem, anchor)
		}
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
