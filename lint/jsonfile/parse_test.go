package jsonfile_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
)

func TestRepairs(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": [1, 2,], "b": ",]",}`:             `{"a": [1, 2], "b": ",]"}`,
		"{\"a\": \"http://x\", // why\r\n}":      "{\"a\": \"http://x\" \r\n}",
		source.BOM + `{/* "a" */"b": "\"/*"}`:    source.BOM + `{"b": "\"/*"}`,
		`{"a": 1,, "b": 2} // beyond our repair`: `{"a": 1,, "b": 2} // beyond our repair`,
	} {
		d := jsonfile.Parse(source.Decode("", text))
		if got := source.Apply(text, d.Repairs); got != want || d.Err == nil || (d.Root == nil) != (got == text) {
			t.Errorf("%s: got %s, with %v and the root %v", text, got, d.Err, d.Root)
		}
	}
}

// FuzzParse holds each value to what encoding/json makes of the text in its span.
func FuzzParse(f *testing.F) {
	f.Add(source.BOM + ` {"a": [1.5e3, true, null, {}], "\u00e9": "x\\\"", "a": {"b": []}} `)
	f.Add("12")
	f.Add(`[1, /* two */ 2,]`)
	f.Fuzz(func(t *testing.T, text string) {
		d := jsonfile.Parse(source.Decode("", text))
		if d.Err == nil && utf8.ValidString(d.Text) {
			checkSpans(t, d.Text, d.Root)
		}
	})
}

func checkSpans(t *testing.T, text string, v *frontmatter.Value) {
	var decoded any
	decoder := json.NewDecoder(strings.NewReader(v.Span.In(text)))
	decoder.UseNumber()
	if err := decoder.Decode(&decoded); err != nil {
		t.Fatalf("%q: %v", v.Span.In(text), err)
	}
	if want, isString := decoded.(string); isString && want != v.Text {
		t.Errorf("%q is read as %+v", v.Span.In(text), v)
	}
	if want, _ := decoded.([]any); len(want) != len(v.Items) {
		t.Errorf("%q has %d items", v.Span.In(text), len(v.Items))
	}
	for _, item := range v.Items {
		checkSpans(t, text, item)
	}
	for _, field := range v.Fields {
		checkSpans(t, text, field.Value)
	}
}

func TestMeasure(t *testing.T) {
	got := jsonfile.Measure(`{"a": [1, 2, [3, 4]], "b,\"[": 5}]],`)
	if want := (jsonfile.Size{Values: 8, Longest: 3}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
