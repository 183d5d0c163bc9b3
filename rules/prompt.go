package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/program"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// unattended are signs that a script can run with nobody to answer: it tests for a terminal, or has a flag for that.
var unattended = []string{
	"isatty", "istty", "-t 0", "-t 1", "tty -s", "isinputredirected", "interactive", "eoferror", "import input",
	"--yes", ".yes", `"-y"`, `'-y'`, "-y)", "--force", "--no-input", "--no-prompt", "--no-confirm", "assume_yes", "auto_confirm",
}

// forAPerson are words that, on the line that names a script, say who is to run it or that it asks.
var forAPerson = search.Pattern(`(?i)\b(?:(?:users?|person|operator) (?:to|can|must|should|runs?|starts?|answers?)|human|` +
	`yourself|themselves|by hand|manually|` +
	`interactive\w*|wizard|terminal|prompts? (?:you|for|the user))\b`)

var scriptInteractive = &lint.Rule{
	ID: "script-interactive", Severity: lint.Warning, Source: fromGuide,
	Summary: "A script that the skill names waits for an answer.",
	Why: "An agent has no terminal to answer in, so the script hangs or fails. " +
		"One that tests for a terminal, or has a flag such as `--yes`, is passed over. " +
		"It is a note unless the instructions have the agent run the script, and every run comes to the question.",
	Bad:  runsCount + executable + "#!/bin/bash\nread -p \"File? \" file\nwc -l \"$file\"\n",
	Good: runsCount + executable + countLines,
	Run: func(p *lint.Pass) {
		for _, d := range bundledScripts(p) {
			runsIt := func(run invocation) bool { return run.script == d }
			if !p.KeepsNotes() && !slices.ContainsFunc(invocations(p), runsIt) {
				continue
			}
			prompt, always := promptOf(d)
			if prompt.End == 0 || search.ContainsAny(strings.ToLower(d.Text), unattended...) {
				continue
			}
			namesIt := func(from *skill.Document) bool { return strings.Contains(from.Text, path.Base(d.Name)) }
			if !slices.ContainsFunc(p.Documents(), namesIt) {
				continue
			}
			if !always {
				p.ReportIn(d.File, prompt, "if a run comes to this, it waits for input, which an agent cannot give").At(lint.Note)
				continue
			}
			f := p.ReportIn(d.File, prompt,
				"this waits for input, which an agent cannot give; take a flag or an environment variable")
			if isMaterial(d.Name) || !slices.ContainsFunc(commandsByScript(p)[d], isRunUnanswered) {
				f.At(lint.Note)
			}
		}
	},
}

func promptOf(d *skill.Document) (prompt source.Span, always bool) {
	switch {
	case !d.IsShellScript():
		return program.Prompt(languageOf(d), d.Text)
	case search.ContainsAny(d.Text, "read ", "select "):
		return d.Shell().Prompt()
	}
	return source.Span{}, false
}

// isRunUnanswered reports whether the instructions have the agent run a script, with nothing on its input.
func isRunUnanswered(run invocation) bool {
	d := run.document
	line := d.LineAround(run.Start)
	before, after := d.Text[line.Start:run.Start], d.Text[run.End:max(run.End, line.End)]
	if strings.Contains(before, "| ") || search.ContainsAny(after, " < ", "<<") {
		return false // it is given its answers, or is only listed in a table
	}
	if block := d.Outline().BlockAt(run.Start); block != nil {
		before = d.Text[max(d.Body.Start, block.Start-200, line.Start-400):run.Start]
	}
	return !forAPerson().MatchString(before + " " + after)
}
