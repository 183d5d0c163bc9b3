package frontmatter

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// isUnindentedText reports whether a top-level line is a stray piece of the value above it.
func (s *scanner) isUnindentedText(l line) bool {
	if l.depth > s.top || l.content == "..." || search.HasAnyPrefix(l.content, "? ", ": ") {
		return false
	}
	// "Use when: ..." is a valid key, but so is "Last updated: ...", which is meant as one.
	saysUse := strings.Contains(l.key, " ") && strings.HasPrefix(strings.ToLower(l.key), "use")
	return l.key == "" || saysUse || strings.Contains(l.key, " when") || strings.Count(l.key, " ") > 2
}

// extent returns the last line of a value that is on line from, and its lines that lack indentation.
func (s *scanner) extent(e entry, from int, isBlock bool) (last int, unindented []int) {
	last = from
	// doubtful holds lines such as `user: ...` in a pasted <example>, which are text if more text follows.
	var doubtful []int
	for i := from + 1; i < len(s.lines); i++ {
		l := s.lines[i]
		isDeeper := l.depth > e.depth
		switch {
		case l.content == "", isDeeper && doubtful != nil:
		case isDeeper && isBlock:
			last = i
		case isDeeper && l.isComment():
			if e.prose && !readsAsComment("", l.content) {
				last = i
			}
		case isDeeper && l.isFieldBelow(e):
			s.reportOverIndented(i, e)
			return last, unindented
		case isDeeper:
			last = i
		case l.isComment():
			return last, unindented
		case e.prose && s.isUnindentedText(l):
			last, unindented, doubtful = i, append(append(unindented, doubtful...), i), nil
		case unindented != nil && s.lines[unindented[0]].content[0] == '<' && !slices.Contains(commonKeys, l.key):
			doubtful = append(doubtful, i)
		default:
			return last, unindented
		}
	}
	return last, unindented
}

// isFieldBelow reports whether a line that is indented under an entry's text was meant as a field of its own.
func (l line) isFieldBelow(e entry) bool {
	if l.isMistyped {
		return false
	}
	looksLikeKey := !e.prose && isIdentifier(l.key) && unicode.IsLower(rune(l.key[0]))
	return looksLikeKey || slices.Contains(commonKeys, l.key)
}

func (s *scanner) reportOverIndented(i int, e entry) {
	l := &s.lines[i]
	s.faults.add(BadIndent, l.Span, "`%s` is indented further than the key above it, so YAML reads it as part of that value", l.key).
		repair(false, "line it up with the key above", s.reindent(i, e.depth))
	l.depth = e.depth
}

func (s *scanner) reindent(i, depth int) source.Edit {
	s.lines[i].isSettled = true
	return source.Replace(s.lines[i].marginSpan(), strings.Repeat(" ", depth))
}

func (s *scanner) reindentAll(lines []int, depth int) (edits []source.Edit) {
	for _, i := range lines {
		edits = append(edits, s.reindent(i, depth))
	}
	return edits
}

// reportUnindented indents wrapped lines. That is safe where quotes or brackets show that they belong.
func (s *scanner) reportUnindented(e entry, lines []int, depth int, safe bool) {
	if len(lines) == 0 {
		return
	}
	s.faults.add(BadIndent, s.lines[lines[0]].Span, "%s continues on a line that is not indented", e.subject()).
		repair(safe, "indent the wrapped lines", s.reindentAll(lines, depth)...).Silent = true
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
			s.lines[i].isSettled = true // whatever follows the indentation is content
		} else if l.depth < depth && !l.isComment() {
			shallow = append(shallow, i)
		}
	}
	statesIndent := strings.ContainsAny(s.lines[e.line].content, "123456789")
	if shallow != nil && !statesIndent {
		s.faults.add(BadIndent, s.lines[shallow[0]].Span, "this line is indented less than the first line of %s", e.subject()).
			repair(false, "indent it like the first line", s.reindentAll(shallow, depth)...)
	}
	s.reportUnindented(e, unindented, cmp.Or(depth, e.depth+2), false)
	return last + 1
}

// checkMargins reports indentation with anything but spaces, once for the whole block.
func (s *scanner) checkMargins() {
	var edits []source.Edit
	for i, l := range s.lines {
		if !l.hasPlainMargin() && !l.isSettled {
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
	s.faults.add(BadIndent, edits[0].Span, "this line is indented with %s; YAML allows only plain spaces", what).
		repair(true, "indent with spaces", edits...).Silent = silent
}
