// Package jsonfile reads JSON files, and says where and what a mistake is in their author's terms.
package jsonfile

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/source"
)

// Error is a mistake in a JSON file.
type Error struct {
	At      source.Span
	Message string
}

func (e *Error) Error() string { return e.Message }

// Decode is json.Unmarshal of the file's content, with an *Error for a mistake in it.
func Decode(file *source.File, into any) error {
	err := json.Unmarshal([]byte(file.Content()), into)
	at := func(offset int64) source.Span { return source.At(file.ContentSpan().Start + max(int(offset)-1, 0)) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return &Error{At: at(syntax.Offset), Message: "it is not valid JSON: " + syntax.Error()}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		what := "the top level"
		if wrong.Field != "" {
			what = "`" + strings.ToLower(wrong.Field) + "`"
		}
		return &Error{At: at(wrong.Offset), Message: what + " cannot be a JSON " + chars.Head(wrong.Value, 30)}
	}
	return err
}
