// Package program reads what a bundled script shows of itself in its text: its options, its imports and its questions.
// It searches and does not parse, so wherever the text leaves room for doubt it says that it does not know.
package program

import (
	"path"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
)

// Language is what a script is written in.
type Language uint8

// The languages. JavaScript includes TypeScript.
const (
	Other Language = iota
	Python
	JavaScript
	Shell
	Ruby
)

var byExtension = map[string]Language{
	".py": Python, ".js": JavaScript, ".mjs": JavaScript, ".cjs": JavaScript, ".ts": JavaScript,
	".sh": Shell, ".bash": Shell, ".rb": Ruby,
}

var byInterpreter = map[string]Language{"python": Python, "node": JavaScript, "sh": Shell, "bash": Shell, "ruby": Ruby}

// LanguageOf judges by a script's #! line, or failing that by its name.
func LanguageOf(name, text string) Language {
	language := byExtension[path.Ext(name)]
	nameMayMislead := language == Other || language == Shell
	if interpreter := Interpreter(text); interpreter != "" && nameMayMislead {
		return byInterpreter[interpreter]
	}
	return language
}

// Interpreter returns the program in a script's #! line, without its folder and version.
func Interpreter(text string) string {
	line, ok := strings.CutPrefix(text[:min(len(text), reach)], "#!")
	if !ok {
		return ""
	}
	line, _, _ = strings.Cut(line, "\n")
	for word := range strings.FieldsSeq(line) {
		if name := path.Base(word); name != "env" && name[0] != '-' {
			return strings.TrimRight(name, "0123456789.")
		}
	}
	return ""
}

// reach is how much of a line is read on either side of a match, so that a minified file costs no more than another.
const reach = 200

// lineBefore returns the start of an offset's line, up to that offset.
func lineBefore(text string, at int) string {
	before := text[max(0, at-reach):at]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// lineAfter returns the rest of an offset's line.
func lineAfter(text string, at int) string {
	line, _, _ := strings.Cut(text[at:min(len(text), at+reach)], "\n")
	return strings.TrimSuffix(line, "\r")
}

func isComment(line string) bool {
	return search.HasAnyPrefix(strings.TrimLeft(line, " \t"), "#", "//", "*", "/*")
}

// leadingName returns the identifier that text starts with, which may also have the bytes in extra.
func leadingName(text, extra string) string {
	end := 0
	for end < len(text) && (chars.IsWordByte(text[end]) || strings.IndexByte(extra, text[end]) >= 0) {
		end++
	}
	return text[:end]
}

// trailingName returns the identifier that text ends with.
func trailingName(text string) string {
	start := len(text)
	for start > 0 && chars.IsWordByte(text[start-1]) {
		start--
	}
	return text[start:]
}

func hasWord(text, word string) bool {
	for range search.Words(text, word) {
		return true
	}
	return false
}

// longStrings tells whether offsets, given in rising order, lie in a string of several lines.
type longStrings struct {
	text, delimiter string
	counted, seen   int
}

func longStringsOf(language Language, text string) *longStrings {
	if language == JavaScript {
		return &longStrings{text: text, delimiter: "`"}
	}
	return &longStrings{text: text, delimiter: `"""`}
}

func (l *longStrings) hold(at int) bool {
	if at < l.counted {
		l.counted, l.seen = 0, 0
	}
	part := l.text[l.counted:at]
	l.seen += strings.Count(part, l.delimiter) + strings.Count(part, "'''") - strings.Count(part, "\\`")
	l.counted = at
	return l.seen%2 != 0
}
