package client

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/lint/frontmatter"
)

// isText reports whether a parser without a date type reads v as a string.
func isText(v *frontmatter.Value) bool { return v.Is(frontmatter.String, frontmatter.Date) }

func isString(v *frontmatter.Value) bool { return v.Is(frontmatter.String) }

func isFalse(v *frontmatter.Value) bool { return v.Is(frontmatter.Bool) && !v.IsTrue() }

// isSet reports whether a field is there and not null.
func isSet(v *frontmatter.Value) bool { return !v.Is(frontmatter.Absent, frontmatter.Null) }

// Truth reads a switch as Claude Code does, which is the most lenient. ok is false for anything else.
func Truth(v *frontmatter.Value) (on, ok bool) {
	word := strings.ToLower(strings.TrimSpace(v.Scalar()))
	on = slices.Contains([]string{"true", "yes", "on", "1"}, word)
	return on, on || slices.Contains([]string{"false", "no", "off", "0"}, word)
}

// isOneOrMany reports whether v passes a test, or is a list of values that do.
func isOneOrMany(v *frontmatter.Value, passes func(*frontmatter.Value) bool) bool {
	if !v.Is(frontmatter.List) {
		return passes(v)
	}
	return !slices.ContainsFunc(v.Items, func(item *frontmatter.Value) bool { return !passes(item) })
}

func stringValue(text string) *frontmatter.Value {
	return &frontmatter.Value{Kind: frontmatter.String, Text: text}
}

// lookup finds a top-level field, in parsed YAML or in what a client's line parser has gathered.
type lookup func(key string) *frontmatter.Value

// jsString is a scalar as JavaScript prints it, so that 1.10 becomes 1.1.
func jsString(v *frontmatter.Value) string {
	switch v.Type() {
	case frontmatter.Number:
		if number, err := strconv.ParseFloat(v.Text, 64); err == nil {
			return strconv.FormatFloat(number, 'f', -1, 64)
		}
	case frontmatter.Bool:
		return strings.ToLower(v.Text)
	}
	return v.Scalar()
}

// jsStrings is jsString of each item of a list, or of any other value.
func jsStrings(v *frontmatter.Value) []string {
	if v == nil {
		return nil
	}
	if !v.Is(frontmatter.List) {
		return []string{jsString(v)}
	}
	var items []string
	for _, item := range v.Items {
		items = append(items, jsString(item))
	}
	return items
}

// lastOf returns the value of the last field that has one of several spellings.
func lastOf(fields *frontmatter.Value, keys ...string) *frontmatter.Value {
	for _, field := range slices.Backward(fields.Entries()) {
		if slices.Contains(keys, field.Key) {
			return field.Value
		}
	}
	return nil
}

// commaJoined is a value as JavaScript makes a string of it.
func commaJoined(v *frontmatter.Value) string { return strings.Join(jsStrings(v), ",") }

// asJSON is a value as JSON.stringify writes it. An alias is not followed, since aliases can multiply without end.
func asJSON(v *frontmatter.Value) string {
	var parts []string
	switch {
	case v.Alias || !isSet(v):
		return "null"
	case v.Is(frontmatter.List):
		for _, item := range v.Items {
			parts = append(parts, asJSON(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case v.Is(frontmatter.Map):
		for _, field := range v.Fields {
			parts = append(parts, strconv.Quote(field.Key)+":"+asJSON(field.Value))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case isText(v):
		return strconv.Quote(v.Text)
	}
	return jsString(v)
}
