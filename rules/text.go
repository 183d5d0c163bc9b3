package rules

import (
	"strings"

	"github.com/skilllint/skilllint/lint/source"
)

// spanOf finds text in a file, or else is the start of the file.
func spanOf(file *source.File, text string) source.Span {
	if at := strings.Index(file.Text, text); at >= 0 {
		return source.Range(at, len(text))
	}
	return source.Span{}
}

// firstOfEach returns a test that is true once for each distinct key.
func firstOfEach() func(key string) bool {
	var seen map[string]bool
	return func(key string) bool {
		if seen == nil {
			seen = map[string]bool{}
		}
		first := !seen[key]
		seen[key] = true
		return first
	}
}

// replacedBy returns the text that edits take away. The copies let go of the file.
func replacedBy(file *source.File, edits []source.Edit) (texts []string) {
	for _, edit := range edits {
		texts = append(texts, strings.Clone(edit.In(file.Text)))
	}
	return texts
}
