package jsonfile

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// Document is a JSON file, read as its author meant it.
type Document struct {
	*source.File
	// Root is nil when the text does not parse even with Repairs. Spans are offsets in the file.
	Root *frontmatter.Value
	// Err is the first mistake, or nil if the file is valid JSON after any byte order mark.
	Err *Error
	// Repairs take out the trailing commas and comments, if those are the only mistakes.
	Repairs     []source.Edit
	HasComments bool
}

// Parse reads a file into positioned values.
func Parse(file *source.File) *Document {
	d, text := &Document{File: file}, file.Content()
	if !json.Valid([]byte(text)) {
		d.Err, _ = errors.AsType[*Error](Decode(file, new(json.RawMessage)))
		if text = d.withoutSlips(); !json.Valid([]byte(text)) {
			d.Repairs, d.HasComments = nil, false
			return d
		}
		d.Err.Message = "it is not valid JSON, which allows no comma before a closing bracket"
		if d.HasComments {
			d.Err.Message = "it is not valid JSON, which allows no comments"
		}
	}
	d.Root = (&parser{text: text, base: file.ContentSpan().Start}).value()
	return d
}

// withoutSlips fills in Repairs, and returns the content with spaces in place of what they take out.
func (d *Document) withoutSlips() string {
	text, base := d.Content(), d.ContentSpan().Start
	blanked := []byte(text)
	blank := func(start, end int) {
		copy(blanked[start:end], strings.Repeat(" ", end-start))
		d.Repairs = append(d.Repairs, source.Delete(source.Span{Start: base + start, End: base + end}))
	}
	comma := -1
	for at := 0; at < len(text); {
		end := at + 1
		switch comment := commentLength(text[at:]); {
		case comment > 0:
			end, d.HasComments = at+comment, true
			blank(at, end)
		case text[at] == '"':
			end, comma = endOfString(text, at), -1
		case text[at] == ',':
			comma = at
		case comma >= 0 && strings.IndexByte("]}", text[at]) >= 0:
			blank(comma, comma+1)
			comma = -1
		case strings.IndexByte(space, text[at]) < 0:
			comma = -1
		}
		at = end
	}
	return string(blanked)
}

const space = " \t\r\n"

// commentLength measures the comment that text starts with. One that is never closed runs to the end.
func commentLength(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		line, _, _ := strings.Cut(text, "\n")
		return len(strings.TrimSuffix(line, "\r"))
	case strings.HasPrefix(text, "/*"):
		_, rest, _ := strings.Cut(text[2:], "*/")
		return len(text) - len(rest)
	}
	return 0
}

// endOfString returns the offset after the string that opens at start.
func endOfString(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return len(text)
}

// parser adds positions to text that encoding/json has found valid, which also bounds its depth.
type parser struct {
	text     string
	at, base int
}

// next moves to the next value or closing bracket, and returns its first byte.
func (p *parser) next() byte {
	for strings.IndexByte(space+",:", p.text[p.at]) >= 0 {
		p.at++
	}
	return p.text[p.at]
}

func (p *parser) value() *frontmatter.Value {
	var v *frontmatter.Value
	first := p.next()
	start := p.at
	switch first {
	case '{':
		v = p.object()
	case '[':
		v = p.list()
	case '"':
		v = p.string()
	default:
		v = p.word()
	}
	v.Span = source.Span{Start: p.base + start, End: p.base + p.at}
	return v
}

func (p *parser) object() *frontmatter.Value {
	var fields []frontmatter.Field
	for p.at++; p.next() != '}'; {
		key := p.value()
		fields = append(fields, frontmatter.Field{Key: key.Text, KeySpan: key.Span, Value: p.value()})
	}
	p.at++
	v := frontmatter.NewMap(fields)
	v.Bracketed = true
	return v
}

func (p *parser) list() *frontmatter.Value {
	v := &frontmatter.Value{Kind: frontmatter.List, Bracketed: true}
	for p.at++; p.next() != ']'; {
		v.Items = append(v.Items, p.value())
	}
	p.at++
	return v
}

func (p *parser) string() *frontmatter.Value {
	written := p.text[p.at:endOfString(p.text, p.at)]
	p.at += len(written)
	v := &frontmatter.Value{Kind: frontmatter.String, Text: written[1 : len(written)-1], Quoted: true}
	if strings.Contains(written, `\`) {
		_ = json.Unmarshal([]byte(written), &v.Text) // it is known to be valid
	}
	return v
}

func (p *parser) word() *frontmatter.Value {
	start := p.at
	for p.at < len(p.text) && strings.IndexByte(space+",]}", p.text[p.at]) < 0 {
		p.at++
	}
	v := &frontmatter.Value{Kind: frontmatter.Number, Text: p.text[start:p.at]}
	switch v.Text {
	case "null":
		v.Kind, v.Text = frontmatter.Null, ""
	case "true", "false":
		v.Kind = frontmatter.Bool
	}
	return v
}

// Encode writes a string, or a value that came from JSON, on one line.
func Encode(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // those always encode
	return strings.TrimSuffix(out.String(), "\n")
}
