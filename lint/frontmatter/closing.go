package frontmatter

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/source"
)

// readFrom finds the end of the YAML that begins at start.
func (f *fenceFinder) readFrom(start int) {
	f.Found = true
	var (
		lastEntry   = start // the end of the last line that is certainly YAML
		prose       = -1    // lastEntry as it was when text that may be the body began
		unindented  = -1    // the same for text right under a field, which is that field's unless no fence follows
		afterBlank  bool
		heading     bool
		blockIndent = -1
	)
scanning:
	for span, line := range source.Lines(f.text, source.Span{Start: start, End: len(f.text)}) {
		content := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if content == "" {
			afterBlank = true
			continue
		}
		if blockIndent >= 0 && indent > blockIndent {
			lastEntry, afterBlank = span.End, false
			continue
		}
		blockIndent = -1
		key, valueAt, _ := splitKey(content)
		switch {
		case f.closes(span, indent, prose >= 0):
			f.closeAt(start, span)
			return
		case indent == 0 && content[0] == '#':
			heading = heading || afterBlank
		case indent == 0 && (key == "" || strings.Contains(key, " ") || heading && afterBlank && isRemark(key, content[valueAt:])) && (heading || !strings.HasPrefix(content, "- ")):
			if unindented < 0 {
				unindented = lastEntry
			}
			if prose < 0 && (afterBlank || heading) {
				prose = lastEntry
			}
			if heading || strings.HasPrefix(content, "```") {
				break scanning
			}
			lastEntry = span.End
		default:
			lastEntry, heading = span.End, false
			if prose < 0 && slices.Contains(commonKeys, key) {
				unindented = -1
			}
			if key != "" && isBlockHeader(content[valueAt:]) {
				blockIndent = indent
			}
		}
		afterBlank = false
	}
	if prose >= 0 {
		lastEntry = prose
	}
	if unindented > start && !strings.HasSuffix(strings.TrimSpace(f.text[unindented:lastEntry]), "---") {
		lastEntry = unindented
	}
	f.YAML, f.Body.Start = source.Span{Start: start, End: lastEntry}, lastEntry
	opening := source.Trim(f.text, source.Span{Start: source.LineStart(f.text, max(start-1, 0)), End: start})
	fault := f.fault(Unclosed, opening, "the frontmatter is never closed; end it with a `---` line")
	if last := source.Trim(f.text, f.YAML); strings.HasSuffix(last.In(f.text), "---") && last.End-3 > start {
		f.YAML.End = source.Trim(f.text, source.Span{Start: start, End: last.End - 3}).End
		fault.Kind, fault.Span, fault.Message = BadFence, source.Range(last.End-3, 3), "the closing `---` must be on a line of its own"
		fault.repair(true, "move `---` to its own line", source.Replace(source.Span{Start: f.YAML.End, End: lastEntry}, f.eol+"---"))
	} else if lastEntry > start {
		fault.repair(false, "add the closing `---` after the last field", source.Insert(lastEntry, f.eol+"---"))
	}
}

// isRemark tells a sentence such as "Important: never round the totals" from a field.
func isRemark(key, value string) bool {
	return key[0] >= 'A' && key[0] <= 'Z' && !slices.Contains(commonKeys, strings.ToLower(key)) && strings.Count(value, " ") >= 2
}

// closes reports whether a line is the closing fence, or was meant to be.
func (f *fenceFinder) closes(line source.Span, indent int, inProse bool) bool {
	content := strings.TrimSpace(line.In(f.text))
	if indent == 0 && strings.HasPrefix(content, "---") || indent == f.margin && content == "---" {
		return true
	}
	if inProse || content != "..." && content != "```" && !isDashes(content) || indent > 0 && content != "---" {
		return false
	}
	// A near miss counts only where the YAML does not carry on to a proper fence.
	next := f.nextText(line.End)
	if key, _, _ := splitKey(next.In(f.text)); key != "" && !strings.Contains(key, " ") {
		return false
	}
	return next.In(f.text) != "---" && (next.End == next.Start || f.text[next.Start-1] == '\n')
}

func (f *fenceFinder) closeAt(start int, line source.Span) {
	yaml := strings.TrimSuffix(strings.TrimSuffix(f.text[start:line.Start], "\n"), "\r")
	f.YAML = source.Range(start, len(yaml))
	fence := source.Trim(f.text, line)
	if fence.Start > line.Start {
		f.fault(BadFence, fence, "the closing `---` is indented; it must start its line").
			repair(true, "remove the indentation", source.Delete(source.Span{Start: line.Start, End: fence.Start}))
	}
	f.Body.Start = f.checkFence(fence, "closing")
}
