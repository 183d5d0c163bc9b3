package config

import (
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// oddSpaces matches, as its group, a run of what only looks like spaces. Quoted text and comments are matched to be passed over.
var oddSpaces = search.Pattern(`(?m)"[^"\n]*"|'[^'\n]*'|(?:^|[ \t])#.*|([\x{a0}\x{2000}-\x{200a}\x{202f}\x{205f}\x{3000}]+)`)

// tightColon matches a key whose value follows with no space.
var tightColon = search.Pattern(`(?m)^[ -]*[a-z][a-z0-9-]*(:)[^\s]`)

// withPlainSpaces reads a space from a web page or a word processor as the plain one that YAML needs there.
// YAML takes it for text, so it would fail on another line, or silently change a pattern. Lines and columns stay as they are.
func withPlainSpaces(file *source.File) *source.File {
	text := file.Content()
	var edits []source.Edit
	for _, match := range oddSpaces().FindAllStringSubmatchIndex(text, -1) {
		run := source.Span{Start: match[2], End: match[3]}
		if run.Start >= 0 && !isInsideValue(text[:run.Start], text[run.End:]) {
			edits = append(edits, source.Replace(run, strings.Repeat(" ", utf8.RuneCountInString(run.In(text)))))
		}
	}
	return &source.File{Path: file.Path, Text: source.Apply(text, edits)}
}

// isInsideValue reports whether a space with this text around it is part of a name.
func isInsideValue(before, after string) bool {
	if before == "" || after == "" {
		return false
	}
	return !strings.ContainsAny(before[len(before)-1:], " \t\r\n:-,[{") && !strings.ContainsAny(after[:1], " \t\r\n:#,]}")
}

// checkColons names the likely cause of a file that is not the YAML it should be.
func (p *parser) checkColons() {
	if match := tightColon().FindStringSubmatchIndex(p.file.Text); match != nil {
		p.fail(source.Range(match[2], 1), "this colon needs a space after it")
	}
}
