package frontmatter

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/source"
)

// readFrom finds the end of the YAML that begins at start.
func (f *fenceFinder) readFrom(start int) {
	f.found = true
	t := trail{end: start, beforeProse: -1, beforeStray: -1, blockIndent: -1}
	for span, line := range source.Lines(f.text, source.Span{Start: start, End: len(f.text)}) {
		content, indent := strings.TrimSpace(line), len(line)-len(trimBlanks(line))
		switch {
		case content == "":
		case t.blockIndent >= 0 && indent > t.blockIndent:
			t.end = span.End
		case f.closes(span, indent, t.beforeProse >= 0):
			f.closeAt(start, span)
			return
		default:
			t.follow(content, indent, span.End)
		}
		if t.isInBody {
			break
		}
		t.afterBlank = content == ""
	}
	f.leaveOpen(start, t.guessEnd(f.text, start))
}

// trail follows the lines after an opening fence, to tell where the YAML ends if no fence closes it.
type trail struct {
	// end is that of the last line that may be YAML.
	end int
	// beforeProse is end as it was when text that may be the body began, or -1.
	beforeProse int
	// beforeStray is the same for text right under a field, which is that field's unless no fence follows.
	beforeStray int
	// blockIndent is that of the key whose block scalar is being read, or -1.
	blockIndent int

	afterBlank, afterHeading, isInBody bool
}

// follow takes in a line that is not blank, no fence and no part of a block scalar.
func (t *trail) follow(content string, indent, end int) {
	t.blockIndent = -1
	switch pair := splitKey(content); {
	case indent == 0 && content[0] == '#':
		t.afterHeading = t.afterHeading || t.afterBlank
	case indent == 0 && t.isText(content, pair):
		t.followText(content, end)
	default:
		t.end, t.afterHeading = end, false
		if t.beforeProse < 0 && slices.Contains(commonKeys, pair.key) {
			t.beforeStray = -1
		}
		if pair.key != "" && isBlockHeader(content[pair.valueAt:]) {
			t.blockIndent = indent
		}
	}
}

// isText reports whether a line at the margin reads as Markdown, and not as an entry.
func (t *trail) isText(content string, pair keyValue) bool {
	switch {
	case strings.HasPrefix(content, "- "):
		return t.afterHeading
	case !pair.hasWordKey():
		return true
	}
	return t.afterHeading && t.afterBlank && isRemark(pair.key, content[pair.valueAt:])
}

func (t *trail) followText(content string, end int) {
	if t.beforeStray < 0 {
		t.beforeStray = t.end
	}
	if isSetApart := t.afterBlank || t.afterHeading; isSetApart && t.beforeProse < 0 {
		t.beforeProse = t.end
	}
	t.isInBody = t.afterHeading || strings.HasPrefix(content, "```")
	if !t.isInBody {
		t.end = end
	}
}

func (t *trail) guessEnd(text string, start int) int {
	end := t.end
	if t.beforeProse >= 0 {
		end = t.beforeProse
	}
	if t.beforeStray > start && !strings.HasSuffix(strings.TrimSpace(text[t.beforeStray:end]), "---") {
		return t.beforeStray
	}
	return end
}

// leaveOpen takes the text from start to end for YAML that has no closing fence on a line of its own.
func (f *fenceFinder) leaveOpen(start, end int) {
	f.yaml, f.body.Start = source.Span{Start: start, End: end}, end
	content := source.Trim(f.text, f.yaml)
	if glued := content.End - len("---"); glued > start && strings.HasSuffix(content.In(f.text), "---") {
		f.yaml.End = source.Trim(f.text, source.Span{Start: start, End: glued}).End
		f.faults.add(BadFence, source.Span{Start: glued, End: content.End}, "the closing `---` must be on a line of its own").
			repair(true, "move `---` to its own line", source.Replace(source.Span{Start: f.yaml.End, End: end}, f.eol+"---"))
		return
	}
	opening := source.Trim(f.text, source.Span{Start: source.LineStart(f.text, max(start-1, 0)), End: start})
	fault := f.faults.add(Unclosed, opening, "the frontmatter is never closed; end it with a `---` line")
	if end > start {
		fault.repair(false, "add the closing `---` after the last field", source.Insert(end, f.eol+"---"))
	}
}

// isRemark tells a sentence such as "Important: never round the totals" from a field.
func isRemark(key, value string) bool {
	return isCapitalized(key) && !slices.Contains(commonKeys, strings.ToLower(key)) && strings.Count(value, " ") >= 2
}

// closes reports whether a line is the closing fence, or was meant to be.
func (f *fenceFinder) closes(line source.Span, indent int, inProse bool) bool {
	content := strings.TrimSpace(line.In(f.text))
	switch {
	case indent == 0 && strings.HasPrefix(content, "---"), indent == f.margin && content == "---":
		return true
	case inProse, indent > 0 && content != "---":
		return false
	}
	isNearMiss := content == "..." || content == "```" || isDashes(content)
	return isNearMiss && !f.carriesOn(line.End)
}

// carriesOn reports whether the text after offset is more YAML, or a proper fence.
func (f *fenceFinder) carriesOn(offset int) bool {
	next := f.nextText(offset)
	content := next.In(f.text)
	isIndented := content != "" && f.text[next.Start-1] != '\n'
	return isIndented || content == "---" || splitKey(content).hasWordKey()
}

func (f *fenceFinder) closeAt(start int, line source.Span) {
	yaml := strings.TrimSuffix(strings.TrimSuffix(f.text[start:line.Start], "\n"), "\r")
	f.yaml = source.Range(start, len(yaml))
	fence := source.Trim(f.text, line)
	if fence.Start > line.Start {
		f.faults.add(BadFence, fence, "the closing `---` is indented; it must start its line").
			repair(true, "remove the indentation", source.Delete(source.Span{Start: line.Start, End: fence.Start}))
	}
	f.body.Start = f.checkFence(fence, "closing")
}
