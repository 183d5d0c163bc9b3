package frontmatter

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/skilllint/skilllint/lint/source"
)

// converter turns the nodes of yaml.v3 into values, and notes their quirks.
type converter struct {
	text     string
	origin   func(int) int
	document *Document
	anchors  map[*yaml.Node]*Value
	// Nodes come in file order, so one cursor turns all their positions into offsets.
	at, line, column int
	bracketDepth     int
}

// seek moves the cursor to a node, and returns its offset.
func (c *converter) seek(n *yaml.Node) int {
	for c.at < len(c.text) && cmp.Or(c.line-n.Line, c.column-n.Column) < 0 {
		r, size := utf8.DecodeRuneInString(c.text[c.at:])
		c.at += size
		c.column++
		isLoneCR := r == '\r' && !strings.HasPrefix(c.text[c.at:], "\n")
		if r == '\n' || isLoneCR || IsOldLineEnd(r) {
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
	if isDelimited := v.Quoted || v.Bracketed; isDelimited && !v.Alias && c.bracketDepth == 0 {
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
	v.Kind, v.Fields = Map, make([]Field, 0, len(n.Content)/2)
	for i := 0; i+1 < len(n.Content); i += 2 {
		indent := n.Content[i].Column - 1
		key := c.convert(n.Content[i], indent)
		field := Field{key.Text, key.Span, c.convert(n.Content[i+1], indent)}
		switch {
		case key.Is(List, Map):
			if c.bracketDepth == 0 && n.Column == 1 {
				c.document.Quirks |= CollectionKey
			}
		case v.Get(key.Text) != nil && len(c.document.Duplicates) < maxDuplicates:
			c.document.Quirks |= DuplicateKey
			c.document.Duplicates = append(c.document.Duplicates, field)
		}
		v.add(field)
	}
}

// scalar fills in v, and returns where it ends.
func (c *converter) scalar(v *Value, n *yaml.Node, start int) (end int) {
	v.Text = withoutStandIns(n)
	v.Kind = kindOf(n)
	if v.Kind == Number && isHugeInteger(v.Text) {
		c.document.Quirks |= HugeInteger
	}
	switch {
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		v.Quoted = true
		end, _ = quoteEnd(c.text, start+max(0, strings.IndexAny(c.text[start:], `"'`)), len(c.text))
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		end = source.Trim(c.text, source.Span{Start: start, End: source.NextLine(c.text, start)}).End
	case strings.HasPrefix(c.text[start:], v.Text):
		end = start + len(v.Text)
	default: // it is wrapped, or has a tag or an anchor before it
		end = start
		for word := range strings.FieldsSeq(v.Text) {
			if i := strings.Index(c.text[end:], word); i >= 0 {
				end += i + len(word)
			}
		}
	}
	return end
}

func kindOf(scalar *yaml.Node) Kind {
	switch tag := scalar.ShortTag(); {
	case tag == "!!null":
		return Null
	case tag == "!!bool" && scalar.Value != "":
		return Bool
	case tag == "!!timestamp":
		return Date
	case tag == "!!int", tag == "!!float":
		return Number
	}
	return String
}

func isHugeInteger(number string) bool {
	_, err := strconv.ParseUint(strings.TrimPrefix(number, "-"), 10, 64)
	return errors.Is(err, strconv.ErrRange) && strings.Trim(number, "-0123456789") == ""
}

func (c *converter) noteLayout(value source.Span, indent int) {
	if strings.HasPrefix(c.text[value.End:], "#") {
		c.document.Quirks |= GluedComment
	}
	for span, text := range source.Lines(c.text, value) {
		content := strings.TrimLeft(text, " ")
		depth := len(text) - len(content)
		isBracket := content == "]" || content == "}"
		closes := isBracket && depth == indent
		if span.Start > value.Start && strings.TrimSpace(content) != "" && depth <= indent && !closes {
			c.document.Quirks |= UnindentedWrap
		}
	}
}
