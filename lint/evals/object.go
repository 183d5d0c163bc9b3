package evals

import (
	"strings"

	"github.com/skilllint/skilllint/lint/jsonfile"
)

// object is decoded JSON, in which any field may be missing or of another type.
type object map[string]any

// text returns the first of the keys that holds a number or a string that is not blank.
func (o object) text(keys ...string) string {
	for _, key := range keys {
		switch value := o[key].(type) {
		case float64:
			return jsonfile.Encode(value)
		case string:
			if strings.TrimSpace(value) != "" {
				return value
			}
		}
	}
	return ""
}

// items returns the first of the keys that holds anything. A single value is a list of one.
func (o object) items(keys ...string) []any {
	for _, key := range keys {
		items, isList := o[key].([]any)
		if len(items) > 0 {
			return items
		}
		if !isList && o[key] != nil && o[key] != "" {
			return []any{o[key]}
		}
	}
	return nil
}

// fieldsOf returns an object as it is, and any other value under key.
func fieldsOf(value any, key string) object {
	if fields, isObject := value.(map[string]any); isObject {
		return fields
	}
	return object{key: value}
}
