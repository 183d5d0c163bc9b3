package frontmatter

import (
	"errors"
	"fmt"

	"github.com/skilllint/skilllint/lint/source"
)

// ParseFile reads a file that is all YAML. It locates an error, and names it as in frontmatter if it is a common one.
func ParseFile(file *source.File) *Document {
	content := file.Content()
	if len(content) > MaxSize {
		return &Document{Err: fmt.Errorf("it is over the limit of %d KiB", MaxSize>>10)}
	}
	whole := file.ContentSpan()
	origin := func(offset int) int { return offset + whole.Start }
	document := parse(content, origin)
	if document.Err == nil {
		return document
	}
	at := firstBadLine(content, document.Err, origin)
	_, line := file.LineAt(at.Start)
	for _, fault := range scan(source.WithoutLoneCR(file.Text), whole, false) {
		if line.Contains(fault.Span.Start) && !fault.Silent {
			return &Document{Err: errors.New(fault.Message), ErrAt: fault.Span}
		}
	}
	return &Document{Err: document.Err, ErrAt: at}
}
