package frontmatter

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// line is one line of YAML. Span covers its content, without indentation or trailing blanks.
type line struct {
	source.Span
	content string
	// margin is the indentation as typed, and depth its width once repaired.
	margin string
	depth  int
	keyValue
	// isSettled is set when the margin has an edit already, or needs none.
	isSettled bool
}

func (l line) isComment() bool { return strings.HasPrefix(l.content, "#") }

func (l line) hasPlainMargin() bool { return strings.Trim(l.margin, " ") == "" }

func (l line) marginSpan() source.Span { return source.Range(l.Start-len(l.margin), len(l.margin)) }

// scanner outlines YAML by its indentation alone, which still works where a parser gives up.
type scanner struct {
	text   string
	lines  []line
	faults faults
	// top is the depth of the top-level keys.
	top int
	// parses is set when the YAML is valid as written, so that no part of it has to be tried alone.
	parses bool
}

// entry is a key or list item, and the line it is on.
type entry struct {
	key   string
	line  int
	depth int
	// prose is set for a top-level field of free text.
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

// scan returns the faults of the YAML in text. If that parses, only those that are silent.
func scan(text string, yaml source.Span, parses bool) []Fault {
	s := &scanner{text: text[:yaml.End], parses: parses}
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
	return slices.DeleteFunc(s.faults, func(f Fault) bool { return parses && !f.Silent })
}

func (s *scanner) split(yaml source.Span) {
	s.lines = make([]line, 0, strings.Count(yaml.In(s.text), "\n")+1)
	narrowest := 0
	for span, text := range source.Lines(s.text, yaml) {
		margin := text[:len(text)-len(trimMargin(text))]
		content := strings.TrimRight(text[len(margin):], " \t")
		at := source.Range(span.Start+len(margin), len(content))
		l := line{Span: at, content: content, margin: margin, keyValue: splitKey(content)}
		s.lines = append(s.lines, l)
		if content != "" && margin != "" && l.hasPlainMargin() {
			narrowest = min(cmp.Or(narrowest, len(margin)), len(margin))
		}
	}
	// A tab stands for whatever the lines around it use.
	tabWidth := max(narrowest, 2)
	for i, l := range s.lines {
		s.lines[i].depth = utf8.RuneCountInString(l.margin) + strings.Count(l.margin, "\t")*(tabWidth-1)
	}
}

// nextContent returns the first line from i on that is neither blank nor a comment.
func (s *scanner) nextContent(i int) int {
	for ; i < len(s.lines); i++ {
		if s.lines[i].content != "" && !s.lines[i].isComment() {
			break
		}
	}
	return i
}

// readEntry checks the entry on line i and returns the first line that is not part of its value.
func (s *scanner) readEntry(i int) int {
	l := s.lines[i]
	content, pair, e := l.content, l.keyValue, entry{line: i, depth: l.depth}
	for isItem(content) {
		e.depth = l.depth + len(l.content) - len(content)
		content = trimBlanks(content[1:])
	}
	start := l.End - len(content)
	if isItem(l.content) {
		if pair = splitKey(content); pair.key == "" || pair.isMistyped {
			return s.readValue(e, start)
		}
	}
	if pair.key == "" {
		return i + 1
	}
	if pair.isMistyped {
		s.reportSeparator(pair.key, source.Span{Start: start + len(pair.key), End: start + pair.valueAt}, pair.valueAt == len(content))
	}
	e.key, e.depth = pair.key, l.depth+start-l.Start
	e.prose = e.depth == s.top && slices.Contains(proseKeys, strings.ToLower(e.key))
	return s.readValue(e, start+pair.valueAt)
}

func (s *scanner) reportSeparator(key string, typed source.Span, endsLine bool) {
	message, separator := "the colon after `%s` needs a space after it", ": "
	switch text := typed.In(s.text); {
	case strings.Contains(text, fullWidthColon):
		message = "`%s` is followed by a full-width colon (U+FF1A), which YAML does not accept"
	case strings.ContainsAny(text, oddSpaces):
		message = "the colon after `%s` is next to a non-breaking or full-width space, which YAML does not accept"
	}
	if endsLine {
		separator = ":"
	}
	s.faults.add(BadSeparator, typed, message, key).
		repair(true, "write a plain colon and a space", source.Replace(typed, separator)).Silent = true
}

// readValue checks the value that starts at offset start of the entry's line.
func (s *scanner) readValue(e entry, start int) int {
	next := s.nextContent(e.line + 1)
	isNested := next < len(s.lines) && s.lines[next].depth > e.depth
	value := withoutProperty(s.text[start:s.lines[e.line].End], isNested && !e.prose)
	switch {
	case isBlockHeader(value):
		return s.readBlockScalar(e)
	case value != "" && value[0] != '#', e.prose && !readsAsComment("", value):
		return s.readInline(e, e.line, start)
	case isNested && s.startsText(e, next):
		return s.readInline(e, next, s.lines[next].Start)
	case !isNested && e.prose && next == e.line+1 && s.startsUnindented(next):
		return s.readInline(e, e.line, s.lines[next].Start)
	}
	return e.line + 1
}

// withoutProperty drops an anchor or a tag that belongs to a block scalar, or to a collection below.
func withoutProperty(value string, isAboveCollection bool) string {
	if !search.HasAnyPrefix(value, "&", "!") {
		return value
	}
	switch words := strings.Fields(chars.Head(value, 200)); {
	case len(words) == 1 && isAboveCollection:
		return ""
	case len(words) > 1 && isBlockHeader(words[1]):
		return words[1]
	}
	return value
}

// startsUnindented reports whether line i, under an empty key, is its value without the indentation.
func (s *scanner) startsUnindented(i int) bool {
	return i < len(s.lines) && s.isUnindentedText(s.lines[i]) && !isItem(s.lines[i].content)
}

// startsText reports whether the line under an empty key is its value, rather than a nested entry.
func (s *scanner) startsText(e entry, i int) bool {
	l := s.lines[i]
	switch {
	case isItem(l.content), strings.HasPrefix(l.content, "? "), isBlockHeader(l.content):
		return false
	case l.isMistyped:
		return e.key != "metadata"
	case l.key == "":
		return true
	case !e.prose:
		return false
	}
	// Under a field for prose, `en: ...` is meant as a map and `Use when: ...` is not.
	if isSentence := !isIdentifier(l.key) || isCapitalized(l.key); isSentence && e.key != "compatibility" {
		return true
	}
	end := l.End
	for _, below := range s.lines[i+1:] {
		if below.depth <= e.depth && below.content != "" {
			break
		}
		end = below.End
	}
	return !parsesAlone(s.text[l.marginSpan().Start:end])
}
