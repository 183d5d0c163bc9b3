package rules

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/shell"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// shellBlockAt returns the block of shell commands that holds an offset, or nil.
func shellBlockAt(d *skill.Document, at int) *markdown.CodeBlock {
	if block := d.Outline().BlockAt(at); block != nil && isShellLanguage(block.Language) {
		return block
	}
	return nil
}

var commandContinuation = &lint.Rule{
	ID: "command-continuation", Severity: lint.Warning, Fixable: true, Source: "POSIX shell grammar, on the escape character",
	Summary: "A comment or a space after a backslash ends a command that was meant to go on.",
	Why: "A backslash continues a command only as the last character of its line. The command runs without the rest, " +
		"which then runs as a command of its own. A comment line between two continued lines does the same.",
	Bad:  goodSkill + "\n```sh\ncsvcut -c total \\  # the last column\n  out.csv\n```\n",
	Good: goodSkill + "\n```sh\n# the last column\ncsvcut -c total \\\n  out.csv\n```\n",
	Run: func(p *lint.Pass) {
		for _, d := range p.Instructions() {
			reportBreaks(p, d, func(at int) bool { return isCommandLine(d, at) })
		}
		for _, d := range shellScripts(p) {
			quotations := sync.OnceValue(func() []source.Span { return d.Shell().Quotations() })
			reportBreaks(p, d, func(at int) bool {
				_, isQuoted := markdown.Find(quotations(), at)
				return !isQuoted
			})
		}
	},
}

// isCommandLine reports whether an offset is in a shell block, or in an unmarked block that goes on with a flag.
func isCommandLine(d *skill.Document, at int) bool {
	block := d.Outline().BlockAt(at)
	if block == nil || block.Language != "" {
		return shellBlockAt(d, at) != nil
	}
	return strings.HasPrefix(strings.TrimLeft(d.Text[source.NextLine(d.Text, at):], " \t"), "--")
}

// reportBreaks gives one finding for each command, whose fix mends all of its lines.
func reportBreaks(p *lint.Pass, d *skill.Document, isCode func(at int) bool) {
	var command []shell.Break
	start := 0
	for found := range shell.Breaks(d.Text) {
		before := d.Text[d.LineAround(found.Backslash).Start:found.Backslash]
		isInComment := strings.HasPrefix(strings.TrimSpace(before), "#") || strings.Contains(before, " # ")
		if p.Full() || found.Backslash < d.Body.Start || isInComment || !isCode(found.Backslash) {
			continue
		}
		if first := shell.CommandStart(d.Text, found.Backslash); first != start || command == nil {
			reportBrokenCommand(p, d, start, command)
			command, start = nil, first
		}
		command = append(command, found)
	}
	reportBrokenCommand(p, d, start, command)
}

func reportBrokenCommand(p *lint.Pass, d *skill.Document, start int, breaks []shell.Break) {
	if breaks == nil {
		return
	}
	line := d.Text[start:source.NextLine(d.Text, start)]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t>"))]
	var comments strings.Builder
	var edits []source.Edit
	for _, found := range breaks {
		edits = append(edits, source.Delete(found.Extra))
		for comment := range strings.Lines(found.Comment) {
			comments.WriteString(indent + strings.TrimSpace(comment) + source.LineEnd(line))
		}
	}
	at := source.Range(breaks[0].Backslash, 1)
	if comments.Len() == 0 {
		p.ReportIn(d.File, at, "a space follows this backslash, so the command ends here; remove it").
			WithFix(lint.Fix{Title: "remove the space", Changes: lint.Edit(d.File, edits...)})
		return
	}
	edits = slices.Insert(edits, 0, source.Insert(start, comments.String()))
	p.ReportIn(d.File, at, "a comment follows this backslash, so the command ends here and its other lines run by themselves; "+
		"move the comment above the command").WithFix(lint.Fix{Title: "move the comments above the command", Changes: lint.Edit(d.File, edits...)})
}

// ownPathForms are how a script file finds itself.
var ownPathForms = []string{"BASH_SOURCE", `dirname "$0"`, `dirname $0`, `dirname -- "$0"`, `readlink -f "$0"`, `realpath "$0"`, "${0%/*}"}

var commandOwnFolder = &lint.Rule{
	ID: "command-own-folder", Severity: lint.Warning, Source: "The Bash manual, on BASH_SOURCE and $0",
	Summary: "Shell in the instructions looks for the skill's folder through `BASH_SOURCE` or `$0`.",
	Why: "An agent passes the commands to a shell and saves no file, so `BASH_SOURCE` is empty and `$0` is the shell. " +
		"Only commands that go on to use one of the skill's files are reported.",
	Bad:  inSkill + "\n```sh\nsh \"$(dirname \"${BASH_SOURCE[0]}\")/scripts/count.sh\"\n```\n" + countFile + countLines,
	Good: inSkill + "\n```sh\nsh \"${CLAUDE_SKILL_DIR}/scripts/count.sh\"\n```\n" + countFile + countLines,
	Run: func(p *lint.Pass) {
		for _, d := range p.Instructions() {
			if !search.ContainsAny(d.Text, "BASH_SOURCE", "$0", "${0%") {
				continue
			}
			for _, code := range commandsIn(d) {
				checkOwnPath(p, d, code)
			}
		}
	},
}

// commandsIn returns the shell blocks of a document, and its inline code.
func commandsIn(d *skill.Document) []source.Span {
	code := slices.Clone(d.Outline().CodeSpans)
	for _, block := range d.Outline().Blocks {
		if block.Language == "" || isShellLanguage(block.Language) {
			code = append(code, block.Span)
		}
	}
	return code
}

func checkOwnPath(p *lint.Pass, d *skill.Document, code source.Span) {
	text := code.In(d.Text)
	for _, form := range ownPathForms {
		at := strings.Index(text, form)
		if at < 0 {
			continue
		}
		isFileToWrite := search.ContainsAny(text[:at], "#!", "<<")
		// In ${SKILL_DIR:-…} it is only the last resort.
		isFallback := search.ContainsAny(text[source.LineStart(text, at):at], ":-$(", ":=$(")
		if !isFileToWrite && !isFallback && usesOwnFiles(p, text) {
			p.ReportIn(d.File, source.Range(code.Start+at, len(form)), "these commands are not run from a file, so %s does not "+
				"lead to the skill's folder; give the path from that folder instead", phrase.Quote(form))
		}
		return
	}
}

// usesOwnFiles reports whether code has a path that ends in one of the skill's files, or keeps the skill's folder in a variable.
func usesOwnFiles(p *lint.Pass, code string) bool {
	if search.ContainsAny(code, "SKILL_DIR=", "SKILL_ROOT=", "SKILL_PATH=", "PLUGIN_ROOT=", "PLUGIN_DIR=", "skill_dir=") {
		return true
	}
	isInPath := func(r rune) bool {
		return r == '/' || r == '.' || r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return !isInPath(r) }) {
		_, rest, isPath := strings.Cut(word, "/")
		if isPath && (p.Resolve(rest).Kind == tree.File || p.Resolve("scripts/"+path.Base(rest)).Kind == tree.File) {
			return true
		}
	}
	return false
}
