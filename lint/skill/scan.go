package skill

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/lint/source"
)

// MaxReferences bounds the work on one document.
const MaxReferences = 20_000

// References returns the document's link destinations and the paths in it that may be the skill's own.
func (d *Document) References() []Reference {
	if d.scanned {
		return d.references
	}
	d.scanned = true
	text, floor := d.Text, d.Body.Start
	starts := scanStarts{text: text, found: [len(scanMarks)]int{-1, -1, -1, -1}}
	for i := floor; i < len(text)-1; i++ {
		if i = starts.next(i); i >= len(text)-1 {
			break
		}
		if len(d.references) > MaxReferences {
			d.UncheckedFrom = i
			break
		}
		span, isReference := d.scanAt(i, floor)
		if !isReference {
			continue
		}
		floor = max(span.End, i+1)
		i = floor - 1
	}
	return d.references
}

// scanAt adds the reference that the character at an offset is part of, if any. None starts before floor.
func (d *Document) scanAt(at, floor int) (span source.Span, ok bool) {
	text := d.Text
	switch c, next := text[at], text[at+1]; {
	case c == ']' && next == '(', c == ']' && next == ':' && d.startsDefinition(at):
		span = destinationAt(text, at+2)
		d.addLink(span)
	case c == '/', c == '\\', c == '.' && strings.HasPrefix(text[at+1:], "md"):
		span = pathAround(text, floor, at)
		if !isAttribute(text[:span.Start]) || !strings.Contains(d.LineAround(at).In(text), ">") {
			d.addPath(span)
			break
		}
		span.End += max(0, strings.IndexByte(text[span.End:min(len(text), span.End+maxPath)], '"'))
		d.addLink(span)
	default:
		return span, false
	}
	return span, true
}

// isAttribute reports whether text ends where an HTML link or image gives its destination.
func isAttribute(text string) bool {
	return strings.HasSuffix(text, `"`) && (strings.HasSuffix(text, ` src="`) || strings.HasSuffix(text, ` href="`))
}

// scanMarks are what every reference has one of.
var scanMarks = [...]string{"]", "/", `\`, ".md"}

// scanStarts remembers where each mark comes next, since a search for one mark is far quicker than a look at each byte.
type scanStarts struct {
	text  string
	found [len(scanMarks)]int
}

// next returns the offset of the first mark at or after from, or the length of the text.
func (s *scanStarts) next(from int) int {
	first := len(s.text)
	for i, mark := range scanMarks {
		if s.found[i] < from {
			s.found[i] = len(s.text)
			if at := strings.Index(s.text[from:], mark); at >= 0 {
				s.found[i] = from + at
			}
		}
		first = min(first, s.found[i])
	}
	return first
}

func (d *Document) startsDefinition(bracket int) bool {
	return strings.HasPrefix(strings.TrimLeft(d.Text[d.LineAround(bracket).Start:bracket], " >"), "[")
}

// maxPath is longer than any real path, and bounds the scan for the end of one.
const maxPath = 1000

func destinationAt(text string, start int) source.Span {
	limit := min(len(text), start+maxPath)
	start = limit - len(strings.TrimLeft(text[start:limit], " \t"))
	if strings.HasPrefix(text[start:limit], "<") {
		return source.Range(start+1, max(0, strings.IndexAny(text[start+1:limit], ">\n")))
	}
	end, depth := start, 0
	for ; end < limit && text[end] > ' ' && (text[end] != ')' || depth > 0); end++ {
		switch text[end] {
		case '(':
			depth++
		case ')':
			depth--
		case '\\':
			if end+1 < limit && text[end+1] > ' ' {
				end++
			}
		}
	}
	return source.Span{Start: start, End: end}
}

var inPath = func() (table [256]bool) {
	for _, c := range []byte(`abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./\~${}@%+`) {
		table[c] = true
	}
	return table
}()

// pathAround widens an offset to the path it is in. Chinese and Japanese put no spaces around
// a path, so other scripts count only after a slash and up to the file's extension.
func pathAround(text string, floor, at int) source.Span {
	start, end := at, at
	for start > floor && inPath[text[start-1]] {
		start--
	}
	// A variable may have a colon in it: $env:HOME, or ${ROOT:-default}.
	if start > floor && text[start-1] == ':' && text[start] != '/' {
		before := text[max(floor, start-40):start]
		if name := strings.TrimRight(before, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_:env{"); strings.HasSuffix(name, "$") {
			start -= len(before) - len(name) + 1
		}
	}
	for end < len(text) && end-at < maxPath {
		if inPath[text[end]] {
			end++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[end:])
		if r < utf8.RuneSelf || !unicode.IsLetter(r) || path.Ext(text[start:end]) != "" {
			break
		}
		end += size
	}
	for end > start && (text[end-1] == '.' || text[end-1] == '\\') {
		end--
	}
	return source.Span{Start: start, End: end}
}
