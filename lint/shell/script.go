// Package shell reduces shell code to the positioned facts that rules ask about. It runs none of it.
package shell

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Script is shell code, read as Bash.
type Script struct {
	// Mistake is what keeps Bash from reading it, if that is certain.
	Mistake *Mistake

	text string
	// file is nil when the code did not parse.
	file *syntax.File
}

// Mistake is a syntax error.
type Mistake struct {
	Offset  int
	Message string
}

// Parse reads shell code. Offsets count from the start of text.
func Parse(text string) *Script {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err == nil {
		return &Script{text: text, file: file, Mistake: runawayDocument(text, file)}
	}
	script := &Script{text: text}
	if mistake, ok := errors.AsType[syntax.ParseError](err); ok && bashAgrees(text, mistake) {
		script.Mistake = &Mistake{min(int(mistake.Pos.Offset()), len(text)), mistake.Text}
	}
	return script
}

// grammarMistakes are parts of the parser's messages about the shape of commands. It also refuses
// things that Bash accepts, or judges only if it comes to run them, so its other messages are not passed on.
var grammarMistakes = []string{
	"without closing quote", "without matching", "must end with", "must be followed by", "can only be used",
	"can only immediately follow", "must be separated by", "can only contain words", "not a valid test operator",
	"case patterns must", "array element values",
}

// lateForms are those whose content Bash leaves unread until it runs them: arithmetic, subscripts and backquotes.
var lateForms = []string{"((", "$[", "`"}

func bashAgrees(text string, mistake syntax.ParseError) bool {
	if !search.ContainsAny(mistake.Text, grammarMistakes...) {
		return false
	}
	at := min(int(mistake.Pos.Offset()), len(text))
	start := source.LineStart(text, at)
	before := text[start:at]
	inSubscript := strings.Count(before, "[") > strings.Count(before, "]") && !strings.Contains(before, "[ ")
	inExpansion := strings.Count(before, "${") > strings.Count(before, "}")
	if inSubscript || inExpansion || search.ContainsAny(text[start:min(len(text), at+len("$(("))], lateForms...) {
		return false
	}
	// An installer keeps its payload after the last command, where the shell never reads.
	return !search.ContainsAny(text[:at], "\nexit\n", "\nexit ", "\nexec ")
}

// runawayDocument finds a here-document that swallows the rest of the script, because its last word has blanks beside it.
func runawayDocument(text string, file *syntax.File) (mistake *Mistake) {
	if len(file.Stmts) == 0 {
		return nil
	}
	for _, redirect := range file.Stmts[len(file.Stmts)-1].Redirs {
		if redirect.Hdoc == nil {
			continue
		}
		word := strings.TrimPrefix(unquoted(spanOf(redirect.Word).In(text)), `\`)
		for span, line := range source.Lines(text, source.Span{Start: spanOf(redirect.Hdoc).Start, End: len(text)}) {
			if redirect.Op == syntax.DashHdoc {
				line = strings.TrimLeft(line, "\t")
			}
			if line == word {
				mistake = nil
				break
			}
			if mistake == nil && strings.TrimSpace(line) == word {
				mistake = &Mistake{span.Start, "the word that ends a here-document must be alone on its line, with no blanks"}
			}
		}
	}
	return mistake
}

func (s *Script) walk(visit func(syntax.Node) bool) {
	if s.file != nil {
		syntax.Walk(s.file, visit)
	}
}

func spanOf(node syntax.Node) source.Span {
	return source.Span{Start: int(node.Pos().Offset()), End: int(node.End().Offset())}
}

// Quotations returns, in order, the parts that are text and not commands: here-documents and quoted strings.
func (s *Script) Quotations() (spans []source.Span) {
	s.walk(func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.SglQuoted, *syntax.DblQuoted:
			spans = append(spans, spanOf(n))
			return false
		case *syntax.Redirect:
			if n.Hdoc != nil {
				spans = append(spans, spanOf(n.Hdoc))
				return false
			}
		}
		return true
	})
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	return spans
}

// Command is a simple command.
type Command struct{ Words []Word }

// Word is one word of a command. Text has no quotes, and keeps each variable as it is written.
type Word struct {
	source.Span
	Text string
}

// Commands returns the simple commands, wherever they stand.
func (s *Script) Commands() (commands []Command) {
	s.walk(func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			commands = append(commands, s.command(call))
		}
		return true
	})
	return commands
}

// longestWord is more than any path, and keeps nested commands from being copied once for each level.
const longestWord = 1000

func (s *Script) command(call *syntax.CallExpr) (command Command) {
	for _, argument := range call.Args {
		span := spanOf(argument)
		written := span.In(s.text)
		command.Words = append(command.Words, Word{span, unquoted(written[:min(len(written), longestWord)])})
	}
	return command
}

var quotes = strings.NewReplacer(`"`, "", `'`, "")

func unquoted(text string) string { return quotes.Replace(text) }

func nameOf(call *syntax.CallExpr) string {
	if len(call.Args) == 0 {
		return ""
	}
	return call.Args[0].Lit()
}

// hasOption reports whether one of a command's words is a group of short options with this letter.
func hasOption(words []*syntax.Word, letter string) bool {
	for _, word := range words {
		if text := word.Lit(); strings.HasPrefix(text, "-") && strings.Contains(text, letter) {
			return true
		}
	}
	return false
}
