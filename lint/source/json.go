package source

import (
	"encoding/json"
	"errors"
	"strings"
)

// JSONError is a mistake in a JSON file, in its author's terms.
type JSONError struct {
	At      Span
	Message string
	// WrongShape is set when the file is valid JSON, with a value of another type than was wanted.
	WrongShape bool
}

func (e *JSONError) Error() string { return e.Message }

// DecodeJSON is json.Unmarshal of the file's content, with a *JSONError for a mistake in it.
func (f *File) DecodeJSON(into any) error {
	err := json.Unmarshal([]byte(f.Content()), into)
	at := func(offset int64) Span { return At(f.ContentSpan().Start + max(int(offset)-1, 0)) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return &JSONError{At: at(syntax.Offset), Message: "it is not valid JSON: " + syntax.Error()}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		what := "the top level"
		if wrong.Field != "" {
			what = "`" + strings.ToLower(wrong.Field) + "`"
		}
		return &JSONError{at(wrong.Offset), what + " cannot be a JSON " + Head(wrong.Value, 30), true}
	}
	return err
}
