package frontmatter

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Quirk is something that yaml.v3 accepts and some other parser does not.
type Quirk uint8

// The quirks, as bits.
const (
	DuplicateKey Quirk = 1 << iota
	CustomTag
	HugeInteger
	// UnindentedWrap is a quoted or bracketed value that continues no deeper than its key.
	UnindentedWrap
	// GluedComment is a # straight after a closing quote or bracket.
	GluedComment
	CollectionKey
)

// maxDuplicates is more repeated keys than any report shows.
const maxDuplicates = 500

// Document is the result of parsing YAML.
type Document struct {
	// Root is nil when the text is empty or Err is set.
	Root *Value
	Err  error
	// ErrAt is the line that Err is about. Only ParseFile sets it.
	ErrAt  source.Span
	Quirks Quirk
	// Duplicates holds each field that repeats an earlier key of its map.
	Duplicates []Field
}

// Stand-ins of as many characters for two things that are valid YAML, and that yaml.v3 alone
// rejects: the escape \/, and a question mark after a word inside [brackets].
const (
	escapedSlash = "\U000F005C\U000F002F"
	questionMark = "\U000F003F"
)

func withStandIns(text string) string {
	if strings.Contains(text, `\/`) {
		text = strings.NewReplacer(`\\`, `\\`, `\/`, escapedSlash).Replace(text)
	}
	var edits []source.Edit
	for at := range search.Occurrences(text, "?") {
		if at > 0 && text[at-1] > ' ' {
			edits = append(edits, source.Replace(source.Range(at, 1), questionMark))
		}
	}
	return source.Apply(text, edits)
}

// Parse reads YAML as libyaml does. Spans are offsets in text.
func Parse(text string) *Document { return parse(text, func(offset int) int { return offset }) }

func parse(text string, origin func(int) int) *Document {
	decoder := yaml.NewDecoder(strings.NewReader(withStandIns(text)))
	var first, second yaml.Node
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return &Document{}
	} else if err != nil {
		return &Document{Err: withoutLocation(err)}
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		return &Document{Err: errors.New("text follows the end of the YAML document")}
	}
	c := converter{text: text, origin: origin, document: &Document{}, line: 1, column: 1}
	c.document.Root = c.convert(first.Content[0], -1)
	return c.document
}

// withoutLocation drops yaml.v3's line number, which is often wrong.
func withoutLocation(err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if _, rest, ok := strings.Cut(message, ": "); ok && strings.HasPrefix(message, "line ") {
		message = rest
	}
	return errors.New(message)
}

type converter struct {
	text     string
	origin   func(int) int
	document *Document
	anchors  map[*yaml.Node]*Value
	// Nodes come in file order, so one cursor turns all their positions into offsets.
	at, line, column int
	bracketDepth     int
}

func (c *converter) seek(n *yaml.Node) int {
	for c.at < len(c.text) && (c.line < n.Line || c.line == n.Line && c.column < n.Column) {
		r, size := utf8.DecodeRuneInString(c.text[c.at:])
		c.at += size
		c.column++
		if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(c.text[c.at:], "\n") {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.at
}

// convert builds the value of a node whose key or list marker is indented by indent.
func (c *converter) convert(n *yaml.Node, indent int) *Value {
	start := c.seek(n)
	end := start
	v := &Value{}
	switch {
	case n.Kind == yaml.AliasNode:
		if anchored := c.anchors[n.Alias]; anchored != nil {
			*v = *anchored
		}
		v.Alias, end = true, start+1+len(n.Value)
	case n.Kind == yaml.ScalarNode:
		end = c.scalar(v, n, start)
	case n.Style&yaml.FlowStyle != 0:
		v.Bracketed = true
		c.bracketDepth++
		c.collection(v, n)
		if c.bracketDepth--; c.bracketDepth == 0 {
			end, _ = bracketEnd(c.text, start, len(c.text))
		}
	default:
		c.collection(v, n)
	}
	if (v.Quoted || v.Bracketed) && !v.Alias && c.bracketDepth == 0 {
		c.noteLayout(source.Span{Start: start, End: end}, indent)
	}
	if n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!") {
		c.document.Quirks |= CustomTag
	}
	v.Span = source.Span{Start: c.origin(start), End: c.origin(min(end, len(c.text)))}
	if last := v.last(); last != nil && !v.Alias {
		v.Span.End = max(v.Span.End, last.Span.End)
	}
	if n.Anchor != "" {
		if c.anchors == nil {
			c.anchors = map[*yaml.Node]*Value{}
		}
		c.anchors[n] = v
	}
	return v
}

func (v *Value) last() *Value {
	switch {
	case len(v.Items) > 0:
		return v.Items[len(v.Items)-1]
	case len(v.Fields) > 0:
		return v.Fields[len(v.Fields)-1].Value
	}
	return nil
}

func (c *converter) collection(v *Value, n *yaml.Node) {
	if n.Kind == yaml.SequenceNode {
		v.Kind = List
		for _, item := range n.Content {
			v.Items = append(v.Items, c.convert(item, n.Column-1))
		}
		return
	}
	v.Kind, v.Fields, v.index = Map, make([]Field, 0, len(n.Content)/2), map[string]int{}
	for i := 0; i+1 < len(n.Content); i += 2 {
		indent := n.Content[i].Column - 1
		key := c.convert(n.Content[i], indent)
		field := Field{key.Text, key.Span, c.convert(n.Content[i+1], indent)}
		switch _, seen := v.index[key.Text]; {
		case key.Is(List, Map):
			if c.bracketDepth == 0 && n.Column == 1 {
				c.document.Quirks |= CollectionKey
			}
		case seen && len(c.document.Duplicates) < maxDuplicates:
			c.document.Quirks |= DuplicateKey
			c.document.Duplicates = append(c.document.Duplicates, field)
		}
		v.index[key.Text] = len(v.Fields)
		v.Fields = append(v.Fields, field)
	}
}

func (c *converter) scalar(v *Value, n *yaml.Node, start int) (end int) {
	v.Text, v.Kind = strings.ReplaceAll(n.Value, questionMark, "?"), String
	if slash := `\/`; strings.Contains(v.Text, escapedSlash) {
		if n.Style&yaml.DoubleQuotedStyle != 0 {
			slash = "/"
		}
		v.Text = strings.ReplaceAll(v.Text, escapedSlash, slash)
	}
	switch n.ShortTag() {
	case "!!null":
		v.Kind = Null
	case "!!bool":
		if v.Text != "" {
			v.Kind = Bool
		}
	case "!!timestamp":
		v.Kind = Date
	case "!!int", "!!float":
		v.Kind = Number
		if _, err := strconv.ParseUint(strings.TrimPrefix(v.Text, "-"), 10, 64); errors.Is(err, strconv.ErrRange) && strings.Trim(v.Text, "-0123456789") == "" {
			c.document.Quirks |= HugeInteger
		}
	}
	switch {
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		v.Quoted = true
		end, _ = quoteEnd(c.text, start+max(0, strings.IndexAny(c.text[start:], `"'`)), len(c.text))
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		end = source.Trim(c.text, source.Span{Start: start, End: source.NextLine(c.text, start)}).End
	case strings.HasPrefix(c.text[start:], v.Text):
		end = start + len(v.Text)
	default:
		end = start
		for word := range strings.FieldsSeq(v.Text) {
			if i := strings.Index(c.text[end:], word); i >= 0 {
				end += i + len(word)
			}
		}
	}
	return end
}

func (c *converter) noteLayout(value source.Span, indent int) {
	if strings.HasPrefix(c.text[value.End:], "#") {
		c.document.Quirks |= GluedComment
	}
	for span, text := range source.Lines(c.text, value) {
		content := strings.TrimLeft(text, " ")
		depth := len(text) - len(content)
		closes := depth == indent && (content == "]" || content == "}")
		if span.Start > value.Start && strings.TrimSpace(content) != "" && depth <= indent && !closes {
			c.document.Quirks |= UnindentedWrap
		}
	}
}

// quoteEnd returns the offset after the quote that closes the one at start, looking no further than limit.
func quoteEnd(text string, start, limit int) (end int, closed bool) {
	for i := start + 1; i < limit; i++ {
		switch c, quote := text[i], text[start]; {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(text[i:limit], "''"):
			i++
		case c == quote:
			return i + 1, true
		}
	}
	return limit, false
}

// bracketEnd is quoteEnd for the first [ or { at or after start.
func bracketEnd(text string, start, limit int) (end int, closed bool) {
	depth, previous := 0, byte('[')
	for i := start; i < limit; i++ {
		switch c := text[i]; {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			if depth--; depth == 0 {
				return i + 1, true
			}
		case (c == '"' || c == '\'') && strings.IndexByte("[{,:", previous) >= 0:
			end, _ := quoteEnd(text, i, limit)
			i = end - 1
		case c == '#' && i > start && text[i-1] <= ' ':
			i = min(source.NextLine(text, i), limit) - 1
		}
		if text[i] > ' ' {
			previous = text[i]
		}
	}
	return limit, false
}
