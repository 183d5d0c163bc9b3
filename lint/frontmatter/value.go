package frontmatter

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/source"
)

// Kind is the type of a YAML value.
type Kind uint8

// The kinds. Absent is that of a field which is not there.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	Date
	String
	List
	Map
)

// String describes the kind as a message would.
func (k Kind) String() string {
	return [...]string{"missing", "empty", "a boolean", "a number", "a date", "a string", "a list", "a map"}[k]
}

// Value is a positioned YAML value. A nil *Value is an absent one, and its methods work.
type Value struct {
	Kind Kind
	// Text is a scalar's content; a number keeps the digits as typed.
	Text string
	// Span covers a scalar or a bracketed collection whole. Of a block scalar it covers
	// the header, and of a block collection everything from the first entry to the last.
	Span   source.Span
	Items  []*Value
	Fields []Field
	// Quoted is set for quoted scalars, Bracketed for [lists] and {maps}, and Alias where
	// the value is a *reference, whose content is written elsewhere.
	Quoted, Bracketed, Alias bool

	// index says where in Fields the last entry with each key is. Only a large map has one.
	index map[string]int
}

// maxUnindexed is the most entries for which a search is quicker than an index.
const maxUnindexed = 16

// NewMap returns a map with these entries.
func NewMap(fields []Field) *Value {
	v := &Value{Kind: Map, Fields: make([]Field, 0, len(fields))}
	for _, field := range fields {
		v.add(field)
	}
	return v
}

func (v *Value) add(field Field) {
	v.Fields = append(v.Fields, field)
	switch {
	case v.index != nil:
		v.index[field.Key] = len(v.Fields) - 1
	case len(v.Fields) > maxUnindexed:
		v.index = map[string]int{}
		for i, earlier := range v.Fields {
			v.index[earlier.Key] = i
		}
	}
}

// Field is one entry of a map.
type Field struct {
	Key     string
	KeySpan source.Span
	Value   *Value
}

// Span is where to point at a field: at its value, unless that is empty or on the lines below.
func (f Field) Span() source.Span {
	v := f.Value
	if v == nil || v.Span.Start == v.Span.End {
		return f.KeySpan
	}
	if v.IsScalar() || v.Bracketed {
		return v.Span
	}
	return f.KeySpan
}

// Type is the value's kind, or Absent.
func (v *Value) Type() Kind {
	if v == nil {
		return Absent
	}
	return v.Kind
}

// Is reports whether the value has one of these kinds.
func (v *Value) Is(kinds ...Kind) bool { return slices.Contains(kinds, v.Type()) }

// IsScalar reports whether the value is a string, number, boolean or date.
func (v *Value) IsScalar() bool { return v.Is(Bool, Number, Date, String) }

// IsTrue reports whether the value is the YAML boolean true.
func (v *Value) IsTrue() bool { return v.Is(Bool) && strings.EqualFold(v.Text, "true") }

// Scalar is the text of a string, number, boolean or date, and otherwise "".
func (v *Value) Scalar() string {
	if !v.IsScalar() {
		return ""
	}
	return v.Text
}

// Entries returns the fields of a map, and none for any other value.
func (v *Value) Entries() []Field {
	if v == nil {
		return nil
	}
	return v.Fields
}

// Field returns the last entry with this key. Its Value is nil when there is none.
func (v *Value) Field(key string) Field {
	if v != nil && v.index != nil {
		if i, ok := v.index[key]; ok {
			return v.Fields[i]
		}
		return Field{}
	}
	for _, field := range slices.Backward(v.Entries()) {
		if field.Key == key {
			return field
		}
	}
	return Field{}
}

// Get returns the value of the last entry with this key, or nil.
func (v *Value) Get(key string) *Value { return v.Field(key).Value }

// Equal reports whether two values have the same content, wherever they are written.
func (v *Value) Equal(other *Value) bool {
	if v == nil || other == nil {
		return v == other
	}
	if v.Kind != other.Kind || v.Text != other.Text {
		return false
	}
	// What an alias refers to is compared where it is written; following it could take forever.
	if v.Alias && other.Alias {
		return true
	}
	sameField := func(a, b Field) bool { return a.Key == b.Key && a.Value.Equal(b.Value) }
	return slices.EqualFunc(v.Items, other.Items, (*Value).Equal) && slices.EqualFunc(v.Fields, other.Fields, sameField)
}
