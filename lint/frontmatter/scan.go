package frontmatter

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/source"
)

// line is one line of YAML. Span covers its content, without indentation or trailing blanks.
type line struct {
	source.Span
	content string
	// margin is the indentation as typed, and depth its width once repaired.
	margin string
	depth  int
}

func (l line) isComment() bool { return strings.HasPrefix(l.content, "#") }

func (l line) marginSpan() source.Span { return source.Range(l.Start-len(l.margin), len(l.margin)) }

// scanner outlines YAML by its indentation alone, which still works where a parser gives up.
type scanner struct {
	text   string
	lines  []line
	faults []Fault
	// top is the depth of the top-level keys.
	top int
	// reindented holds the lines whose margin has an edit already.
	reindented map[int]bool
}

// entry is a key or list item, and the line it is on.
type entry struct {
	key   string
	line  int
	depth int
	prose bool
}

// subject names the entry's value in a message.
func (e entry) subject() string {
	switch e.key {
	case "":
		return "this value"
	case "description":
		return "the description"
	}
	return "the value of `" + chars.Head(e.key, 40) + "`"
}

func scan(text string, yaml source.Span) []Fault {
	s := &scanner{text: text[:yaml.End], reindented: map[int]bool{}}
	s.split(yaml)
	first := s.nextContent(0)
	if first < len(s.lines) && s.lines[first].content[0] != '{' {
		s.top = s.lines[first].depth
		for i := first; i < len(s.lines); i = s.nextContent(i) {
			i = s.readEntry(i)
		}
		s.checkMargins()
	}
	s.checkCharacters(yaml)
	return s.faults
}

func (s *scanner) fault(kind FaultKind, span source.Span, format string, args ...any) *Fault {
	s.faults = append(s.faults, Fault{Kind: kind, Span: span, Message: fmt.Sprintf(format, args...)})
	return &s.faults[len(s.faults)-1]
}

func (s *scanner) split(yaml source.Span) {
	tabWidth := 0
	for span, text := range source.Lines(s.text, yaml) {
		content := strings.TrimLeft(text, " \t\u00a0\u3000")
		margin := text[:len(text)-len(content)]
		content = strings.TrimRight(content, " \t")
		s.lines = append(s.lines, line{Span: source.Range(span.Start+len(margin), len(content)), content: content, margin: margin})
		// A tab stands for whatever the lines around it use.
		if content != "" && strings.Trim(margin, " ") == "" && margin != "" && (tabWidth == 0 || len(margin) < tabWidth) {
			tabWidth = len(margin)
		}
	}
	for i, l := range s.lines {
		s.lines[i].depth = utf8.RuneCountInString(l.margin) + strings.Count(l.margin, "\t")*(max(tabWidth, 2)-1)
	}
}

// nextContent returns the first line from i on that is neither blank nor a comment.
func (s *scanner) nextContent(i int) int {
	for i < len(s.lines) && (s.lines[i].content == "" || s.lines[i].isComment()) {
		i++
	}
	return i
}

// readEntry checks the entry on line i and returns the first line that is not part of its value.
func (s *scanner) readEntry(i int) int {
	l := s.lines[i]
	content, e := l.content, entry{line: i, depth: l.depth}
	for isItem(content) {
		e.depth = l.depth + len(l.content) - len(content)
		content = strings.TrimLeft(content[1:], " \t")
	}
	inList, start := len(content) < len(l.content), l.End-len(content)
	key, valueAt, mistyped := splitKey(content)
	switch {
	case inList && (key == "" || mistyped.End > 0):
		return s.readValue(e, start)
	case key == "":
		return i + 1
	case mistyped.End > 0:
		s.reportSeparator(key, source.Range(start+mistyped.Start, mistyped.End-mistyped.Start), valueAt == len(content))
	}
	e.key, e.depth = key, l.depth+len(l.content)-len(content)
	e.prose = e.depth == s.top && slices.Contains(proseKeys, strings.ToLower(key))
	return s.readValue(e, start+valueAt)
}

func (s *scanner) reportSeparator(key string, typed source.Span, endsLine bool) {
	message, separator := "the colon after `%s` needs a space after it", ": "
	switch text := typed.In(s.text); {
	case strings.Contains(text, "："):
		message = "`%s` is followed by a full-width colon (U+FF1A), which YAML does not accept"
	case strings.ContainsAny(text, "\u00a0\u3000"):
		message = "the colon after `%s` is next to a non-breaking or full-width space, which YAML does not accept"
	}
	if endsLine {
		separator = ":"
	}
	s.fault(BadSeparator, typed, message, key).repair(true, "write a plain colon and a space", source.Replace(typed, separator)).Silent = true
}

// readValue checks the value that starts at offset start of the entry's line.
func (s *scanner) readValue(e entry, start int) int {
	value := s.text[start:s.lines[e.line].End]
	next := s.nextContent(e.line + 1)
	nested := next < len(s.lines) && s.lines[next].depth > e.depth
	if words := strings.Fields(chars.Head(value, 200)); len(words) == 1 && nested && !e.prose && (value[0] == '&' || value[0] == '!') {
		value = "" // an anchor or tag on the block below
	} else if len(words) > 1 && (value[0] == '&' || value[0] == '!') && isBlockHeader(words[1]) {
		value = words[1]
	}
	switch {
	case isBlockHeader(value):
		return s.readBlockScalar(e)
	case value != "" && (value[0] != '#' || e.prose && !readsAsComment("", value)):
		return s.readInline(e, e.line, start)
	case nested && s.startsText(e, next):
		return s.readInline(e, next, s.lines[next].Start)
	case !nested && e.prose && next == e.line+1 && next < len(s.lines) && s.isUnindentedText(s.lines[next]) && !isItem(s.lines[next].content):
		return s.readInline(e, e.line, s.lines[next].Start)
	}
	return e.line + 1
}

// startsText reports whether the line under an empty key is its value, rather than a nested entry.
func (s *scanner) startsText(e entry, i int) bool {
	l := s.lines[i]
	key, _, mistyped := splitKey(l.content)
	switch {
	case isItem(l.content) || strings.HasPrefix(l.content, "? ") || isBlockHeader(l.content):
		return false
	case mistyped.End > 0:
		return e.key != "metadata"
	}
	if key == "" || !e.prose {
		return key == ""
	}
	// Under a field for prose, `en: ...` is meant as a map and `Use when: ...` is not.
	for i+1 < len(s.lines) && (s.lines[i+1].depth > e.depth || s.lines[i+1].content == "") {
		i++
	}
	return e.key != "compatibility" && (!isIdentifier(key) || unicode.IsUpper(rune(key[0]))) || !parsesAlone(s.text[l.marginSpan().Start:s.lines[i].End])
}

// isUnindentedText reports whether a top-level line is a stray piece of the value above it.
func (s *scanner) isUnindentedText(l line) bool {
	key, _, _ := splitKey(l.content)
	// "Use when: ..." is a valid key, but so is "Last updated: ...", which is meant as one.
	sentence := strings.Count(key, " ") > 2 || strings.Contains(key, " ") && strings.HasPrefix(strings.ToLower(key), "use") || strings.Contains(key, " when")
	return l.depth <= s.top && (key == "" || sentence) && l.content != "..." && !strings.HasPrefix(l.content, "? ") && !strings.HasPrefix(l.content, ": ")
}

// extent returns the last line of a value that is on line from, and its lines that lack indentation.
func (s *scanner) extent(e entry, from int, block bool) (last int, unindented []int) {
	last = from
	var passed []int
	for i := from + 1; i < len(s.lines); i++ {
		l := s.lines[i]
		key, _, mistyped := splitKey(l.content)
		switch {
		case l.content == "" || l.depth > e.depth && passed != nil:
		case l.depth > e.depth && block:
			last = i
		case l.isComment():
			if l.depth > e.depth && e.prose && !readsAsComment("", l.content) {
				last = i
			} else if l.depth <= e.depth {
				return last, unindented
			}
		case l.depth > e.depth:
			if mistyped.End == 0 && (slices.Contains(commonKeys, key) || !e.prose && isIdentifier(key) && unicode.IsLower(rune(key[0]))) {
				s.reportOverIndented(i, e, key)
				return last, unindented
			}
			last = i
		case e.prose && s.isUnindentedText(l):
			last, unindented, passed = i, append(append(unindented, passed...), i), nil
		case unindented != nil && s.lines[unindented[0]].content[0] == '<' && !slices.Contains(commonKeys, key):
			passed = append(passed, i) // such as `user: ...` in a pasted <example>; text if more text follows
		default:
			return last, unindented
		}
	}
	return last, unindented
}

func (s *scanner) reportOverIndented(i int, e entry, key string) {
	l := &s.lines[i]
	s.fault(BadIndent, l.Span, "`%s` is indented further than the key above it, so YAML reads it as part of that value", key).
		repair(false, "line it up with the key above", s.reindent(i, e.depth))
	l.depth = e.depth
}

func (s *scanner) reindent(i, depth int) source.Edit {
	s.reindented[i] = true
	return source.Replace(s.lines[i].marginSpan(), strings.Repeat(" ", depth))
}

// reportUnindented indents wrapped lines. That is safe where quotes or brackets show that they belong.
func (s *scanner) reportUnindented(e entry, lines []int, depth int, safe bool) {
	if len(lines) == 0 {
		return
	}
	var edits []source.Edit
	for _, i := range lines {
		edits = append(edits, s.reindent(i, depth))
	}
	s.fault(BadIndent, s.lines[lines[0]].Span, "%s continues on a line that is not indented", e.subject()).
		repair(safe, "indent the wrapped lines", edits...).Silent = true
}

func (s *scanner) readBlockScalar(e entry) int {
	last, unindented := s.extent(e, e.line, true)
	depth := 0
	var shallow []int
	for i := e.line + 1; i <= last; i++ {
		l := s.lines[i]
		if l.content == "" || l.depth <= e.depth {
			continue
		}
		spaces := len(l.margin) - len(strings.TrimLeft(l.margin, " "))
		if depth == 0 {
			depth = l.depth
			if spaces > e.depth {
				depth = spaces
			}
		}
		if spaces >= depth {
			s.reindented[i] = true // whatever follows the indentation is content
		} else if l.depth < depth && !l.isComment() {
			shallow = append(shallow, i)
		}
	}
	if shallow != nil && !strings.ContainsAny(s.lines[e.line].content, "123456789") {
		var edits []source.Edit
		for _, i := range shallow {
			edits = append(edits, s.reindent(i, depth))
		}
		s.fault(BadIndent, s.lines[shallow[0]].Span, "this line is indented less than the first line of %s", e.subject()).
			repair(false, "indent it like the first line", edits...)
	}
	if depth == 0 {
		depth = e.depth + 2
	}
	s.reportUnindented(e, unindented, depth, false)
	return last + 1
}

// checkMargins reports indentation with anything but spaces, once for the whole block.
func (s *scanner) checkMargins() {
	var edits []source.Edit
	for i, l := range s.lines {
		if strings.Trim(l.margin, " ") != "" && !s.reindented[i] {
			if l.content == "" {
				l.depth = 0
			}
			edits = append(edits, s.reindent(i, l.depth))
		}
	}
	if edits == nil {
		return
	}
	what, silent := "a tab", false
	if !strings.Contains(edits[0].In(s.text), "\t") {
		what, silent = "a non-breaking or full-width space", true
	}
	s.fault(BadIndent, edits[0].Span, "this line is indented with %s; YAML allows only plain spaces", what).
		repair(true, "indent with spaces", edits...).Silent = silent
}

// IsUnprintable reports whether YAML forbids r, or some parsers take it for a line end.
func IsUnprintable(r rune) bool {
	if r < 0x7f {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r'
	}
	return r < 0xa0 || r == '\u2028' || r == '\u2029' || r == 0xfffe || r == 0xffff
}

func (s *scanner) checkCharacters(yaml source.Span) {
	var edits []source.Edit
	var first rune
	for i, r := range yaml.In(s.text) {
		if IsUnprintable(r) {
			edit := source.Delete(source.Range(yaml.Start+i, utf8.RuneLen(r)))
			if unicode.IsSpace(r) {
				edit.Text = " "
			}
			if edits = append(edits, edit); len(edits) == 1 {
				first = r
			}
		}
	}
	if edits != nil {
		s.fault(ControlCharacter, edits[0].Span, "the frontmatter holds the control character %U, which YAML parsers refuse", first).
			repair(false, "remove control characters", edits...)
	}
}
