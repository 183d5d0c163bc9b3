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

// checkSpaces reports a space from a web page or a word processor where YAML needs a plain one.
// YAML takes it for text, so it would fail on another line, or silently change a pattern.
func (p *parser) checkSpaces() {
	text := p.file.Content()
	for _, match := range oddSpaces().FindAllStringSubmatchIndex(text, -1) {
		if start, end := match[2], match[3]; start >= 0 && !isInsideValue(text[:start], text[end:]) {
			space, _ := utf8.DecodeRuneInString(text[start:])
			p.fail(p.contentAt(start), "this is a non-breaking or wide space (%U), where YAML needs a plain one", space)
			return
		}
	}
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
	if match := tightColon().FindStringSubmatchIndex(p.file.Content()); match != nil {
		p.fail(p.contentAt(match[2]), "this colon needs a space after it")
	}
}

func (p *parser) contentAt(offset int) source.Span {
	return source.Range(p.file.ContentSpan().Start+offset, 1)
}
