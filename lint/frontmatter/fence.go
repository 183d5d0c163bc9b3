package frontmatter

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Frontmatter further down than this is taken for an example in the body.
const maxLinesAbove = 40

// fenceFinder works on lines of text in which every line end has an LF.
type fenceFinder struct {
	text, eol string
	// margin is the indentation of the opening fence, which a paste can give to the whole file.
	margin int
	faults faults
	// found is set once there is frontmatter, and yaml and body are as in a Block.
	found      bool
	yaml, body source.Span
}

func findFences(text string) *Block {
	top := len(text) - len(strings.TrimLeft(text, source.BOM))
	f := fenceFinder{text: text, eol: source.LineEnd(text), body: source.Span{Start: top, End: len(text)}}
	first := f.nextText(top)
	switch content := first.In(text); {
	case content == "":
		f.faults.add(NoFrontmatter, source.At(top), "the file is empty; a skill needs frontmatter with a name and a description")
	case content == "+++":
		f.faults.add(OtherLanguage, first, "the frontmatter is TOML; write it as YAML between `---` lines")
	case isScriptFence(content):
		f.faults.add(OtherLanguage, first,
			"`%s` makes OpenCode run the frontmatter as code while it looks for skills; write YAML between `---` lines", content)
	case f.opens(first):
		f.readAt(top, first)
	case isRequiredField(content):
		f.readUnopened(top, first)
	default:
		f.readBelow(top, first)
	}
	return &Block{Found: f.found, YAML: f.yaml, Body: f.body, Faults: f.faults}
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
	return ok && slices.Contains([]string{"js", "javascript"}, strings.ToLower(strings.TrimSpace(language)))
}

// isDashes accepts what a typo or a word processor makes of a fence.
func isDashes(line string) bool { return len(line) > 1 && strings.Trim(line, "-—–−") == "" }

func isBackticks(line string) bool { return line != "" && strings.Trim(line, "`") == "" }

// isRequiredField reports whether a line starts the name or the description.
func isRequiredField(line string) bool {
	key := splitKey(strings.TrimSpace(line)).key
	return strings.EqualFold(key, "name") || strings.EqualFold(key, "description")
}

// fieldsFollow reports whether a name or description comes before the next fence.
func (f *fenceFinder) fieldsFollow(offset int) bool {
	for _, line := range source.Lines(f.text, source.Span{Start: offset, End: min(len(f.text), offset+MaxSize)}) {
		if isRequiredField(line) {
			return true
		}
		if search.HasAnyPrefix(line, "---", "```") {
			break
		}
	}
	return false
}

// opens reports whether a line is the opening fence, or was meant to be.
func (f *fenceFinder) opens(line source.Span) bool {
	content := line.In(f.text)
	if content == "---" {
		return true
	}
	isNearMiss := isDashes(content) || strings.HasPrefix(content, "---")
	return isNearMiss && f.fieldsFollow(line.End-len(strings.TrimLeft(content, "-")))
}

// readAt reads frontmatter whose opening fence is the first text in the file.
func (f *fenceFinder) readAt(top int, fence source.Span) {
	if above := (source.Span{Start: top, End: fence.Start}); above.End > top {
		what := "blank lines come"
		if !strings.Contains(above.In(f.text), "\n") {
			what = "white space comes"
		}
		f.faults.add(NotAtTop, fence, "%s before the opening `---`, which must be the very first thing in the file", what).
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
		f.faults.add(BadFence, source.Span{Start: fence.End, End: whole.End}, "white space follows the %s `---`", which).
			repair(true, "remove the white space", source.Replace(whole, "---")).Silent = true
	case isDashes(content) || rest == "" || content == "..." || isBackticks(content):
		f.faults.add(BadFence, fence, "the %s fence is `%s`; it must be exactly `---`", which, chars.Head(content, 20)).
			repair(true, "write `---`", source.Replace(whole, "---"))
	case which == "opening" && !strings.Contains(rest, ":") && rest[0] != '#':
		f.faults.add(BadFence, fence, "text follows the opening `---`, which must be alone on its line").
			repair(false, "remove the text after `---`", source.Replace(whole, "---"))
	default:
		glued := fence.End - len(rest)
		f.faults.add(BadFence, source.Range(glued, len(rest)), "text follows the %s `---`, which must be alone on its line", which).
			repair(true, "start a new line after `---`", source.Replace(source.Span{Start: fence.Start, End: glued}, "---"+f.eol))
		return glued
	}
	return source.NextLine(f.text, fence.End)
}

// readUnopened reads fields at the top of a file that has no opening fence.
func (f *fenceFinder) readUnopened(top int, first source.Span) {
	f.readFrom(first.Start)
	opening := source.Replace(source.Span{Start: top, End: first.Start}, "---"+f.eol)
	if last := len(f.faults) - 1; last >= 0 && f.faults[last].Kind == Unclosed {
		closing := f.faults[last].Edits
		f.faults = f.faults[:last]
		f.faults.add(BadFence, first, "the fields are not between `---` lines").
			repair(false, "add the fences", append(closing, opening)...)
		return
	}
	f.faults.add(BadFence, first, "the opening `---` is missing").repair(true, "add the opening `---`", opening)
}

// readBelow looks for frontmatter under a title or comment, or wrapped in a code block.
func (f *fenceFinder) readBelow(top int, first source.Span) {
	if strings.HasPrefix(first.In(f.text), "```") {
		f.readInCodeBlock(top, first)
	} else {
		f.readUnderText(top, first)
	}
	if !f.found {
		f.faults.add(NoFrontmatter, first, "there is no frontmatter; start the file with a name and a description between `---` lines")
	}
}

func (f *fenceFinder) opensFields(line source.Span) bool {
	return line.In(f.text) == "---" && f.fieldsFollow(f.lineEnd(line.End))
}

func (f *fenceFinder) readUnderText(top int, first source.Span) {
	line := first
	for range maxLinesAbove {
		line = f.nextText(line.End)
		if search.HasAnyPrefix(line.In(f.text), "```", "~~~") {
			return
		}
		if f.opensFields(line) {
			f.readFrom(f.checkFence(line, "opening"))
			f.reportTextAbove(source.Span{Start: top, End: line.Start}, first)
			return
		}
	}
}

func (f *fenceFinder) reportTextAbove(above, first source.Span) {
	moved := f.eol + strings.TrimSpace(above.In(f.text)) + f.eol
	if !strings.HasSuffix(f.text[:f.body.Start], "\n") {
		moved = f.eol + moved
	}
	f.faults.add(NotAtTop, first, "text comes before the frontmatter, which must be the very first thing in the file").
		repair(false, "move this text below the frontmatter", source.Delete(above), source.Insert(f.body.Start, moved))
}

// readInCodeBlock reads fields that have backticks in place of their fences, or around them.
func (f *fenceFinder) readInCodeBlock(top int, backticks source.Span) {
	switch line := f.nextText(backticks.End); {
	case isRequiredField(line.In(f.text)):
		f.readFrom(source.LineStart(f.text, line.Start))
		fences := []source.Edit{source.Replace(source.Span{Start: top, End: backticks.End}, "---")}
		for _, closing := range f.faults {
			fences = append(fences, closing.Edits...)
		}
		f.faults = nil
		f.faults.add(BadFence, backticks, "the fields are in a code block, not between `---` lines").
			repair(false, "use `---` fences", fences...)
	case f.opensFields(line):
		f.readFrom(f.checkFence(line, "opening"))
		f.reportCodeBlock(source.Span{Start: top, End: line.Start}, backticks)
	}
}

func (f *fenceFinder) reportCodeBlock(above, backticks source.Span) {
	edits := []source.Edit{source.Delete(above)}
	// The code block closes right after the frontmatter, or else at the end of the file.
	closing, body := f.nextText(f.body.Start), source.Trim(f.text, f.body)
	if isLeftOpen := strings.Count(body.In(f.text), "```")%2 == 1; isLeftOpen && !isBackticks(closing.In(f.text)) {
		closing = source.Span{Start: source.LineStart(f.text, body.End), End: body.End}
	}
	if isBackticks(closing.In(f.text)) {
		edits = append(edits, source.Delete(source.Span{Start: closing.Start, End: source.NextLine(f.text, closing.End)}))
	}
	f.faults.add(NotAtTop, backticks, "the frontmatter is inside a code block; it must be the very first thing in the file").
		repair(false, "remove the code block around it", edits...)
}
