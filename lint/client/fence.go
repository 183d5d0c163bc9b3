package client

import (
	"strings"

	"github.com/skilllint/skilllint/lint/source"
)

// fence is how a client cuts the frontmatter out of a file.
type fence struct {
	// boms is how many byte order marks it drops.
	boms int
	// opens returns where the YAML starts, if the text starts with an opening fence.
	opens func(text string) (start int, ok bool)
	// closes returns the closing fence in the text from there on.
	closes func(rest string) (fence source.Span, ok bool)
	// anyLineEnd is set when a lone CR ends a line too.
	anyLineEnd bool
	// trims is set when it trims the YAML, and with it the indentation of the first line alone.
	trims bool
}

// cut returns the YAML without its last line end, and the body. With no frontmatter, all is body.
func (f fence) cut(text string) (yaml, body string, found bool) {
	for range f.boms {
		text = strings.TrimPrefix(text, source.BOM)
	}
	start, ok := f.opens(text)
	if !ok {
		return "", text, false
	}
	rest := text[start:]
	closing, ok := f.closes(rest)
	if !ok {
		return "", text, false
	}
	yaml = strings.TrimSuffix(strings.TrimSuffix(rest[:closing.Start], "\n"), "\r")
	if f.trims {
		yaml = trimJS(yaml)
	}
	return yaml, rest[closing.End:], true
}

// The ways in which a line can count as a fence.
func exactly(line string) bool     { return line == "---" }
func withBlanks(line string) bool  { return strings.TrimRight(line, " \t") == "---" }
func onceTrimmed(line string) bool { return strings.TrimSpace(line) == "---" }

// firstLine opens if the text starts with such a line.
func firstLine(is func(string) bool) func(string) (int, bool) {
	return func(text string) (int, bool) {
		line, _, ok := strings.Cut(text, "\n")
		return len(line) + 1, ok && is(strings.TrimSuffix(line, "\r"))
	}
}

// anyLine opens at the first such line, whatever comes before it.
func anyLine(is func(string) bool) func(string) (int, bool) {
	return func(text string) (int, bool) {
		line, ok := nextLine(is)(text)
		return source.NextLine(text, line.End), ok
	}
}

// nextLine closes at the first such line.
func nextLine(is func(string) bool) func(string) (source.Span, bool) {
	return func(rest string) (source.Span, bool) {
		for from := 0; ; {
			i := strings.Index(rest[from:], "---")
			if i < 0 {
				return source.Span{}, false
			}
			start := from + strings.LastIndexByte(rest[from:from+i], '\n') + 1
			from = source.NextLine(rest, from+i)
			if line := strings.TrimSuffix(strings.TrimSuffix(rest[start:from], "\n"), "\r"); is(line) {
				return source.Range(start, len(line)), true
			}
		}
	}
}

// dashesStartingLine closes at --- whatever follows it on its line.
func dashesStartingLine(rest string) (source.Span, bool) {
	if strings.HasPrefix(rest, "---") {
		return source.Range(0, 3), true
	}
	i := strings.Index(rest, "\n---")
	return source.Range(i+1, 3), i >= 0
}

// dashesAnywhere closes at --- even in the middle of a line.
func dashesAnywhere(rest string) (source.Span, bool) {
	i := strings.Index(rest, "---")
	return source.Range(i, 3), i >= 0
}
