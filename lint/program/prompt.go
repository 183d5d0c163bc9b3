package program

import (
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// promptCall finds a call that asks the user, outside a comment or a string. A bare input() may read piped data.
var promptCall = search.Pattern(`^[^#"'\x60/*]*?(?:^|[\s=(])(` +
	`input\(f?["']|input\(\)\.(?:strip\(\)\.)?lower|(?:getpass\.)?getpass\(|` +
	`(?:click|typer|inquirer)\.(?:confirm|prompt)\(|(?:rl|readline)\.question\(|Read-Host\b)`)

// promptWords are what a call that asks has in it.
var promptWords = map[Language][]string{
	Python:     {"input(", "getpass(", "confirm(", "prompt("},
	JavaScript: {"question(", "prompt("},
	Other:      {"Read-Host"},
}

// maxCalls bounds how many calls of one name are looked at.
const maxCalls = 100

// Prompt finds a call that asks the user, in a script that is not for a shell. always is set when every run comes to it.
func Prompt(language Language, text string) (prompt source.Span, always bool) {
	for _, word := range promptWords[language] {
		strs, calls := longStringsOf(language, text), 0
		for at := range search.Occurrences(text, word) {
			before := lineBefore(text, at)
			if trailingName(before) != "" {
				continue
			}
			if calls++; calls > maxCalls {
				break
			}
			match := promptCall().FindStringSubmatchIndex(before + lineAfter(text, at))
			if match == nil || strs.hold(at) {
				continue
			}
			start := at - len(before)
			prompt = source.Span{Start: start + match[2], End: start + match[3]}
			flow := flow{text: text, calls: maxCalls}
			return prompt, flow.alwaysReaches(prompt.Start)
		}
	}
	return source.Span{}, false
}

// flow follows a script by its indentation.
type flow struct {
	text string
	// calls is how many more calls may be followed.
	calls int
}

var (
	// alternative matches the start of a line whose rest runs only if something is missing.
	alternative = search.Pattern(`(?:\b(?:else|or|and)|\|\||\?\??|&&) +(?:await +)?$|` +
		`^\s*(?:if|elif|else)\b.*[:{)] +\S*(?: = )?(?:await +)?$`)
	branch   = search.Pattern(`^(?:\} *)?(?:if|elif|elseif|else|case|switch|except|catch|unless|while +(?:not|\(?!))\b`)
	function = search.Pattern(`^(?:export +)?(?:async +)?(?:def|function|const) +([\w-]+)(?: *[({]| *=.*=>)`)
)

func (f *flow) alwaysReaches(at int) bool {
	before := lineBefore(f.text, at)
	if alternative().MatchString(before) {
		return false
	}
	depth, returns := indentation(before+"x"), false
	for end := source.LineStart(f.text, at); end > 0 && depth > 0; {
		start := source.LineStart(f.text, end-1)
		line := lineAfter(f.text, start)
		code := strings.TrimSpace(line)
		end = start
		if hasWord(code, "return") && !isComment(code) {
			returns = true
		}
		if code == "" || isComment(code) || code[0] == ')' || indentation(line) >= depth {
			continue
		}
		depth = indentation(line)
		if branch().MatchString(code) && !search.ContainsAny(code, "__main__", "require.main", "import.meta") {
			return false
		}
		if match := function().FindStringSubmatch(code); match != nil {
			return !returns && f.isAlwaysCalled(match[1], source.Range(start, len(line)))
		}
	}
	return true
}

func (f *flow) isAlwaysCalled(name string, definition source.Span) bool {
	for at := range search.Words(f.text, name) {
		if definition.Contains(at) || !isCode(lineBefore(f.text, at)) || !search.HasAnyPrefix(f.text[at+len(name):], "(", ")") {
			continue
		}
		if f.calls--; f.calls < 0 {
			return false
		}
		if f.alwaysReaches(at) {
			return true
		}
	}
	return false
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
