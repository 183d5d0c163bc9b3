package rules

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// promptCall finds a call that asks the user, outside a comment or a string. A bare input() may read piped data.
var promptCall = search.Pattern(`(?m)^[^#"'\x60/*\n]*?(?:^|[\s=(])(input\(f?["']|input\(\)\.(?:strip\(\)\.)?lower|(?:getpass\.)?getpass\(|(?:click|typer|inquirer)\.(?:confirm|prompt)\(|(?:rl|readline)\.question\(|Read-Host\b)`)

// fallback matches the code before a prompt that comes only when an argument was left out.
var fallback = search.Pattern(`(?:\b(?:else|or) +|\[ -z [^\n]*\s*(?:then\s*)?|\bif (?:not (?:args\.)?\w+|(?:args\.)?\w+ is None):\s*[\w.]+ *= *)$`)

var scriptInteractive = &lint.Rule{
	ID: "script-interactive", Severity: lint.Warning, Source: fromGuide,
	Summary: "A script that the skill names waits for an answer.",
	Why:     "An agent has no terminal to answer in, so the script hangs or fails. One that tests for a terminal, or has a flag such as `--yes`, is passed over. One that asks only for an argument that was left out is a note.",
	Bad:     runsCount + executable + "#!/bin/bash\nread -p \"File? \" file\nwc -l \"$file\"\n", Good: runsCount + executable + countLines,
	Run: func(p *lint.Pass) {
		for _, d := range p.Texts() {
			var prompt source.Span
			switch {
			case !skill.IsScript(d.Name):
			case !d.IsShellScript():
				prompt = findPromptCall(d)
			case search.ContainsAny(d.Text, "read ", "select "):
				prompt = findShellPrompt(d.Text)
			}
			if prompt.End == 0 || search.ContainsAny(strings.ToLower(d.Text), "isatty", "-t 0", "-t 1", "--yes", "--force", "interactive", "eoferror", "import input") {
				continue
			}
			if slices.ContainsFunc(p.Documents(), func(from *skill.Document) bool { return strings.Contains(from.Text, path.Base(d.Name)) }) {
				f := p.ReportIn(d.File, prompt, "this waits for input, which an agent cannot give; take a flag or an environment variable")
				if fallback().MatchString(d.Text[max(0, prompt.Start-120):prompt.Start]) {
					f.At(lint.Note)
				}
			}
		}
	},
}

func findPromptCall(d *skill.Document) source.Span {
	calls := 0
	for _, call := range []string{"input(", "getpass(", "confirm(", "prompt(", "question(", "Read-Host"} {
		for at := range search.Occurrences(d.Text, call) {
			if at > 0 && chars.IsWordByte(d.Text[at-1]) {
				continue
			} else if calls++; calls > lint.MaxFindings {
				break
			}
			line := d.LineAround(at)
			if match := promptCall().FindStringSubmatchIndex(line.In(d.Text)); match != nil && strings.Count(d.Text[:at], `"""`)%2 == 0 {
				return source.Span{Start: line.Start + match[2], End: line.Start + match[3]}
			}
		}
	}
	return source.Span{}
}

// findShellPrompt finds a select, or a read that is not fed by a pipe, a redirection or a loop.
func findShellPrompt(script string) (prompt source.Span) {
	// The parser is recursive, and no real script nests anywhere near this much.
	if strings.Count(script, "(")+strings.Count(script, "{") > 20000 {
		return prompt
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return prompt
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Stmt:
			return !slices.ContainsFunc(n.Redirs, func(r *syntax.Redirect) bool { return strings.HasPrefix(r.Op.String(), "<") })
		case *syntax.BinaryCmd:
			return n.Op != syntax.Pipe
		case *syntax.ForClause:
			if n.Select && prompt.End == 0 {
				prompt = source.Range(int(n.Pos().Offset()), len("select"))
			}
		case *syntax.CallExpr:
			if len(n.Args) > 0 && n.Args[0].Lit() == "read" && prompt.End == 0 && asksUser(script, n) {
				prompt = source.Range(int(n.Args[0].Pos().Offset()), len("read"))
			}
		}
		return true
	})
	return prompt
}

// asksUser tells a prompt from a read of piped data: it has -p, or follows a question.
func asksUser(script string, read *syntax.CallExpr) bool {
	hasFlag := func(letter string) bool {
		return slices.ContainsFunc(read.Args[1:], func(argument *syntax.Word) bool {
			return strings.HasPrefix(argument.Lit(), "-") && strings.Contains(argument.Lit(), letter)
		})
	}
	before := strings.TrimRight(script[:read.Pos().Offset()], " \t\n;\"'")
	return !hasFlag("t") && (hasFlag("p") || strings.TrimRight(before, "?:]>") != before)
}
