package frontmatter

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/source"
)

// Frontmatter further down than this is taken for an example in the body.
const maxLinesAbove = 40

// fenceFinder works on lines of text in which every line end has an LF.
type fenceFinder struct {
	text, eol string
	// margin is the indentation of the opening fence, which a paste can give to the whole file.
	margin int
	*Block
}

func findFences(text string) *Block {
	top := len(text) - len(strings.TrimLeft(text, source.BOM))
	f := fenceFinder{text, source.LineEnd(text), 0, &Block{Body: source.Span{Start: top, End: len(text)}}}
	first := f.nextText(top)
	switch content := first.In(text); {
	case content == "":
		f.fault(NoFrontmatter, source.At(top), "the file is empty; a skill needs frontmatter with a name and a description")
	case content == "+++":
		f.fault(OtherLanguage, first, "the frontmatter is TOML; write it as YAML between `---` lines")
	case isScriptFence(content):
		f.fault(OtherLanguage, first, fmt.Sprintf("`%s` makes OpenCode run the frontmatter as code while it looks for skills; write YAML between `---` lines", content))
	case f.opens(first):
		f.readAt(top, first)
	case isField(content, "name", "description"):
		f.readUnopened(top, first)
	default:
		f.readBelow(top, first)
	}
	return f.Block
}

func (f *fenceFinder) fault(kind FaultKind, span source.Span, message string) *Fault {
	f.Faults = append(f.Faults, Fault{Kind: kind, Span: span, Message: message})
	return &f.Faults[len(f.Faults)-1]
}

func (f *Fault) repair(safe bool, remedy string, edits ...source.Edit) *Fault {
	f.Safe, f.Remedy, f.Edits = safe, remedy, edits
	return f
}

// nextText returns the first line at or after offset that is not blank, trimmed.
func (f *fenceFinder) nextText(offset int) source.Span {
	start := len(f.text) - len(strings.TrimLeftFunc(f.text[offset:], unicode.IsSpace))
	return source.Trim(f.text, source.Span{Start: start, End: source.NextLine(f.text, start)})
}

// lineEnd returns the offset of the line end that follows offset.
func (f *fenceFinder) lineEnd(offset int) int {
	return offset + len(strings.TrimRight(f.text[offset:source.NextLine(f.text, offset)], "\r\n"))
}

func isScriptFence(line string) bool {
	language, ok := strings.CutPrefix(line, "---")
	language = strings.ToLower(strings.TrimSpace(language))
	return ok && (language == "js" || language == "javascript")
}

// isDashes accepts what a typo or a word processor makes of a fence.
func isDashes(line string) bool { return len(line) > 1 && strings.Trim(line, "-—–−") == "" }

func isField(line string, names ...string) bool {
	key, _, _ := splitKey(strings.TrimSpace(line))
	for _, name := range names {
		if strings.EqualFold(key, name) {
			return true
		}
	}
	return false
}

// fieldsFollow reports whether a name or description comes before the next fence.
func (f *fenceFinder) fieldsFollow(offset int) bool {
	for _, line := range source.Lines(f.text, source.Span{Start: offset, End: min(len(f.text), offset+MaxSize)}) {
		if isField(line, "name", "description") {
			return true
		} else if strings.HasPrefix(line, "---") || strings.HasPrefix(line, "```") {
			break
		}
	}
	return false
}

func (f *fenceFinder) opens(line source.Span) bool {
	content := line.In(f.text)
	return content == "---" || (isDashes(content) || strings.HasPrefix(content, "---")) && f.fieldsFollow(line.Start+len(content)-len(strings.TrimLeft(content, "-")))
}

// readAt reads frontmatter whose opening fence is the first text in the file.
func (f *fenceFinder) readAt(top int, fence source.Span) {
	if above := (source.Span{Start: top, End: fence.Start}); above.End > top {
		what := "blank lines come"
		if !strings.Contains(above.In(f.text), "\n") {
			what = "white space comes"
		}
		f.fault(NotAtTop, fence, what+" before the opening `---`, which must be the very first thing in the file").
			repair(true, "remove the space above the frontmatter", source.Delete(above))
	}
	f.margin = fence.Start - max(top, source.LineStart(f.text, fence.Start))
	f.readFrom(f.checkFence(fence, "opening"))
}

// checkFence reports a fence that is not exactly ---, and returns where the text after it starts.
func (f *fenceFinder) checkFence(fence source.Span, which string) int {
	content := fence.In(f.text)
	whole := source.Span{Start: fence.Start, End: f.lineEnd(fence.End)}
	rest := strings.TrimLeft(content, "- \t")
	switch {
	case whole.In(f.text) == "---":
	case content == "---":
		f.fault(BadFence, source.Span{Start: fence.End, End: whole.End}, "white space follows the "+which+" `---`").
			repair(true, "remove the white space", source.Replace(whole, "---")).Silent = true
	case isDashes(content) || rest == "" || content == "..." || strings.Trim(content, "`") == "":
		f.fault(BadFence, fence, fmt.Sprintf("the %s fence is `%s`; it must be exactly `---`", which, chars.Head(content, 20))).
			repair(true, "write `---`", source.Replace(whole, "---"))
	case which == "opening" && !strings.Contains(rest, ":") && rest[0] != '#':
		f.fault(BadFence, fence, "text follows the opening `---`, which must be alone on its line").
			repair(false, "remove the text after `---`", source.Replace(whole, "---"))
	default:
		glued := fence.End - len(rest)
		f.fault(BadFence, source.Span{Start: glued, End: fence.End}, "text follows the "+which+" `---`, which must be alone on its line").
			repair(true, "start a new line after `---`", source.Replace(source.Span{Start: fence.Start, End: glued}, "---"+f.eol))
		return glued
	}
	return source.NextLine(f.text, fence.End)
}

// readUnopened reads fields at the top of a file that has no opening fence.
func (f *fenceFinder) readUnopened(top int, first source.Span) {
	f.readFrom(first.Start)
	opening := source.Replace(source.Span{Start: top, End: first.Start}, "---"+f.eol)
	if last := len(f.Faults) - 1; last >= 0 && f.Faults[last].Kind == Unclosed {
		closing := f.Faults[last].Edits
		f.Faults = f.Faults[:last]
		f.fault(BadFence, first, "the fields are not between `---` lines").repair(false, "add the fences", append(closing, opening)...)
		return
	}
	f.fault(BadFence, first, "the opening `---` is missing").repair(true, "add the opening `---`", opening)
}

// readBelow looks for frontmatter under a title or comment, or wrapped in a code block.
func (f *fenceFinder) readBelow(top int, first source.Span) {
	wrapped := strings.HasPrefix(first.In(f.text), "```")
	line := first
	for n := 0; n < maxLinesAbove && line.End > line.Start; n++ {
		line = f.nextText(line.End)
		content := line.In(f.text)
		switch {
		case wrapped && n == 0 && isField(content, "name", "description"):
			f.readFrom(source.LineStart(f.text, line.Start))
			fences := []source.Edit{source.Replace(source.Span{Start: top, End: first.End}, "---")}
			for _, closing := range f.Faults {
				fences = append(fences, closing.Edits...)
			}
			f.Faults = nil
			f.fault(BadFence, first, "the fields are in a code block, not between `---` lines").repair(false, "use `---` fences", fences...)
			return
		case content == "---" && f.fieldsFollow(f.lineEnd(line.End)) && (n == 0 || !wrapped):
			f.readFrom(f.checkFence(line, "opening"))
			f.reportAbove(source.Span{Start: top, End: line.Start}, first, wrapped)
			return
		case strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~"):
			n = maxLinesAbove
		}
	}
	f.fault(NoFrontmatter, first, "there is no frontmatter; start the file with a name and a description between `---` lines")
}

func (f *fenceFinder) reportAbove(above, first source.Span, wrapped bool) {
	if !wrapped {
		moved := f.eol + strings.TrimSpace(above.In(f.text)) + f.eol
		if !strings.HasSuffix(f.text[:f.Body.Start], "\n") {
			moved = f.eol + moved
		}
		f.fault(NotAtTop, first, "text comes before the frontmatter, which must be the very first thing in the file").
			repair(false, "move this text below the frontmatter", source.Delete(above), source.Insert(f.Body.Start, moved))
		return
	}
	edits := []source.Edit{source.Delete(above)}
	// The code block closes right after the frontmatter, or else at the end of the file.
	closing := f.nextText(f.Body.Start)
	if body := source.Trim(f.text, f.Body); strings.Trim(closing.In(f.text), "`") != "" && strings.Count(body.In(f.text), "```")%2 == 1 {
		closing = source.Span{Start: source.LineStart(f.text, body.End), End: body.End}
	}
	if content := closing.In(f.text); content != "" && strings.Trim(content, "`") == "" {
		edits = append(edits, source.Delete(source.Span{Start: closing.Start, End: source.NextLine(f.text, closing.End)}))
	}
	f.fault(NotAtTop, first, "the frontmatter is inside a code block; it must be the very first thing in the file").
		repair(false, "remove the code block around it", edits...)
}
