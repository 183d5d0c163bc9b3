package split

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/source"
)

// layout says where each part of a body goes, for one choice of sections.
type layout struct {
	*Body
	terse  bool
	folder string
	// main is SKILL.md, and files the new ones.
	main  *file
	files []*file
	// moves is in file order.
	moves []*move
	// needed holds the labels that any file needs.
	needed map[string]bool
	// replaced holds the destinations of links that have been rewritten.
	replaced []string
	// size is that of SKILL.md afterwards.
	size Size
}

// file is SKILL.md as it will be, or a new file.
type file struct {
	name string
	// title is set when it has several sections, to stand above them.
	title string
	moves []*move
	// anchors holds that of each heading, by its offset in the old SKILL.md.
	anchors map[int]string
	// needs holds the labels that its links and footnotes use.
	needs map[string]bool
	// suppressed holds the rules that it needs a comment for.
	suppressed []string
}

type move struct {
	*section
	file *file
}

func (b *Body) layOut(chosen []*section, terse bool) *layout {
	l := &layout{Body: b, terse: terse, folder: b.findFolder(), main: &file{name: b.skill.Name}}
	l.group(chosen)
	l.nameFiles()
	l.findAnchors()
	l.findNeeds()
	l.remeasure()
	return l
}

func (l *layout) remeasure() { l.size, _ = l.measure(source.Apply(l.skill.File.Text, l.edits())) }

// moveAt returns the move whose content or heading holds an offset, or nil.
func (l *layout) moveAt(offset int) *move {
	if m, found := source.LastAt(l.moves, offset, func(m *move) int { return m.Start }); found && offset < m.content.End {
		return m
	}
	return nil
}

// home returns the file that the text at an offset ends up in. A moved section's heading stays, and is copied.
func (l *layout) home(offset int) *file {
	if m := l.moveAt(offset); m != nil && offset >= m.End {
		return m.file
	}
	return l.main
}

// withLineEnds gives new text, which is written with LF, the line ends of SKILL.md.
func (l *layout) withLineEnds(text string) string {
	return strings.ReplaceAll(text, "\n", source.LineEnd(l.skill.File.Text[:source.NextLine(l.text, 0)]))
}

// edits returns those of SKILL.md.
func (l *layout) edits() (edits []source.Edit) {
	start := l.skill.Main.Body.Start
	for i, m := range l.moves {
		edits = append(edits, l.editsFor(source.Span{Start: start, End: m.End}, l.main)...)
		destination := l.folder + "/" + m.file.name
		if len(m.file.moves) > 1 {
			destination += "#" + m.file.anchors[m.Start]
		}
		stub := l.withLineEnds(l.pointer(m.section, m.file.name, destination, l.terse) + "\n")
		stub += l.definitionsFor(l.main, m.content)
		if i == 0 {
			stub += l.comment(l.main)
		}
		// Without a blank line, a rule below would make the pointer a heading.
		if below := l.text[m.content.End:source.NextLine(l.text, m.content.End)]; strings.TrimSpace(below) != "" {
			stub += l.withLineEnds("\n")
		}
		edits = append(edits, source.Replace(m.content, stub))
		start = m.content.End
	}
	return append(edits, l.editsFor(source.Span{Start: start, End: len(l.text)}, l.main)...)
}

// editsFor returns the edits that make a span of the old text work in a file.
func (l *layout) editsFor(span source.Span, f *file) []source.Edit {
	return slices.Concat(l.dropDefinitions(span, f), l.redirectWithin(span, f))
}

// copyOf returns a span of the old text with edits made.
func (l *layout) copyOf(span source.Span, edits []source.Edit) string {
	for i := range edits {
		edits[i].Start -= span.Start
		edits[i].End -= span.Start
	}
	return source.Apply(span.In(l.skill.File.Text), edits)
}

// render returns the text of a new file.
func (l *layout) render(f *file) string {
	var parts []string
	top := 1
	if f.title != "" {
		parts, top = append(parts, l.withLineEnds("# "+f.title+"\n")), 2
	}
	for _, m := range f.moves {
		span := source.Span{Start: m.Start, End: m.content.End}
		edits := l.editsFor(span, f)
		for _, s := range source.StartingIn(l.sections, span, startOf) {
			edits = append(edits, l.relevel(s.Heading, min(6, s.Level-m.Level+top))...)
		}
		parts = append(parts, strings.TrimRight(l.copyOf(span, edits), "\r\n")+l.withLineEnds("\n"))
	}
	return strings.Join(parts, l.withLineEnds("\n")) + l.definitionsFor(f, l.skill.Main.Body) + l.comment(f)
}

// relevel returns the edit that gives a heading another level, where its form has that level.
func (l *layout) relevel(h markdown.Heading, level int) []source.Edit {
	if !h.Underlined {
		marks := source.Range(h.Start+strings.IndexByte(l.text[h.Start:], '#'), h.Level)
		return []source.Edit{source.Replace(marks, strings.Repeat("#", level))}
	}
	underline := source.Trim(l.text, source.Span{Start: source.LineStart(l.text, h.End-1), End: h.End})
	mark := "-"
	if level == 1 {
		mark = "="
	}
	return []source.Edit{source.Replace(underline, strings.Repeat(mark, underline.End-underline.Start))}
}
