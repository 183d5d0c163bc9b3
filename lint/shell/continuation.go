package shell

import (
	"iter"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// Break is a place where a command was meant to go on to the next line, and ends instead.
type Break struct {
	// Backslash is the offset of the backslash that was meant to continue it.
	Backslash int
	// Extra is what has to go: the rest of the backslash's line, or the whole comment line below it.
	Extra source.Span
	// Comment is the comment in Extra, or "" if that has only blanks.
	Comment string
}

// Breaks searches text for what looks like a Break. It does not know whether that text is code.
func Breaks(text string) iter.Seq[Break] {
	return func(yield func(Break) bool) {
		for at := range search.Occurrences(text, `\`) {
			if at == 0 || text[at-1] != ' ' || at+1 == len(text) || text[at+1] > ' ' {
				continue
			}
			if found, ok := breakAt(text, at); ok && !yield(found) {
				return
			}
		}
	}
}

func breakAt(text string, backslash int) (Break, bool) {
	rest := strings.TrimLeft(text[backslash+1:], " \t")
	hasBlanks := len(rest) < len(text)-backslash-1
	if !search.HasAnyPrefix(rest, "#", "\n", "\r\n") {
		return Break{}, false
	}
	next := source.NextLine(text, backslash)
	if hasBlanks {
		extra := strings.TrimRight(text[backslash+1:next], "\r\n")
		found := Break{Backslash: backslash, Extra: source.Range(backslash+1, len(extra)), Comment: strings.TrimSpace(extra)}
		return found, goesOn(text[next:], "")
	}
	after := next
	for isComment(text[after:]) && after-next < LongestCommand {
		after = source.NextLine(text, after)
	}
	found := Break{backslash, source.Span{Start: next, End: after}, strings.TrimSpace(text[next:after])}
	return found, after > next && goesOn(text[after:], "-")
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") }

// goesOn reports whether text starts with a line of code that has this prefix.
func goesOn(text, prefix string) bool {
	line := strings.TrimLeft(text, " \t")
	return line != "" && strings.HasPrefix(line, prefix) && !search.HasAnyPrefix(line, "\n", "\r", "```", "~~~")
}

// CommandStart returns the offset of the first line of the command that was meant to go on at a backslash.
// It looks back no further than LongestCommand.
func CommandStart(text string, backslash int) int {
	floor := max(0, backslash-LongestCommand)
	start := floor + source.LineStart(text[floor:], backslash-floor)
	for line := start; line > floor; {
		end := line
		line = floor + source.LineStart(text[floor:], end-1-floor)
		if isComment(text[line:end]) {
			continue
		}
		code, _, _ := strings.Cut(text[line:end], " #")
		if !search.HasAnySuffix(strings.TrimSpace(code), `\`) {
			break
		}
		start = line
	}
	return start
}
