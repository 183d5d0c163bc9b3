package rules

import (
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/shell"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

var commandContinuation = &lint.Rule{
	ID: "command-continuation", Severity: lint.Warning, Fixable: true, Source: "POSIX shell grammar, on the escape character",
	Summary: "A comment or a space after a backslash ends a command that was meant to go on.",
	Why: "A backslash continues a command only as the last character of its line. " +
		"The command runs without the rest, which then runs as a command of its own. " +
		"A comment line between two continued lines does the same.",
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
	if block == nil {
		return false
	}
	if block.Language != "" {
		return prose.IsShellLanguage(block.Language)
	}
	return strings.HasPrefix(strings.TrimLeft(d.Text[source.NextLine(d.Text, at):], " \t"), "--")
}

// reportBreaks gives one finding for each command, whose fix mends all of its lines.
func reportBreaks(p *lint.Pass, d *skill.Document, isCode func(at int) bool) {
	var command []shell.Break
	start := 0
	for found := range shell.Breaks(d.Text) {
		if found.Backslash < d.Body.Start {
			continue
		}
		before := d.Text[d.LineAround(found.Backslash).Start:found.Backslash]
		isInComment := strings.HasPrefix(strings.TrimSpace(before), "#") || strings.Contains(before, " # ")
		if p.Full() || isInComment || !isCode(found.Backslash) {
			continue
		}
		isOnNextLine := command != nil && source.NextLine(d.Text, command[len(command)-1].Backslash) == found.Backslash-len(before)
		if isOnNextLine { // the same command, whose start need not be looked for again
			command = append(command, found)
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
	line := d.Text[start:d.LineAround(start).End]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t>"))]
	var comments strings.Builder
	var edits []source.Edit
	for _, found := range breaks {
		edits = append(edits, source.Delete(found.Extra))
		for comment := range strings.Lines(found.Comment) {
			comments.WriteString(indent + strings.TrimSpace(comment) + source.LineEnd(d.Text[start:]))
		}
	}
	at := source.Range(breaks[0].Backslash, 1)
	if comments.Len() == 0 {
		p.ReportIn(d.File, at, "a space follows this backslash, so the command ends here; remove it").
			WithFix(lint.Fix{Title: "remove the space", Changes: lint.Edit(d.File, edits...)})
		return
	}
	f := p.ReportIn(d.File, at,
		"a comment follows this backslash, so the command ends here and its other lines run by themselves; "+
			"move the comment above the command")
	// The start of a very long command is not looked for.
	if breaks[0].Backslash-start < shell.LongestCommand/2 {
		edits = slices.Insert(edits, 0, source.Insert(start, comments.String()))
		f.WithFix(lint.Fix{Title: "move the comments above the command", Changes: lint.Edit(d.File, edits...)})
	}
}
