package rules

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/program"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

var scriptSyntax = &lint.Rule{
	ID: "script-syntax", Severity: lint.Warning, Source: "The grammars of Bash and of the POSIX shell",
	Summary: "A bundled shell script does not parse.",
	Why: "The shell stops when it comes to the mistake. " +
		"A script for `sh` is also held to the syntax of a plain `sh`, as Debian and Ubuntu have it. " +
		"In a template or a fixture this is a note.",
	Bad:  runsCount + executable + "#!/bin/sh\nif [ -f \"$1\" ]; then\n  wc -l < \"$1\"\n",
	Good: runsCount + executable + countLines,
	Run: func(p *lint.Pass) {
		for _, d := range shellScripts(p) {
			var f *lint.Finding
			if mistake := d.Shell().Mistake; mistake != nil && conflictsIn(d.Text) == nil {
				f = p.ReportIn(d.File, source.At(mistake.Offset), "the shell cannot parse this script: %s",
					chars.Head(mistake.Message, 100))
			} else if program.Interpreter(d.Text) == "sh" {
				f = checkPlainShell(p, d)
			}
			if f != nil && isMaterial(d.Name) && commandsByScript(p)[d] == nil {
				f.At(lint.Note)
			}
		}
	},
}

func checkPlainShell(p *lint.Pass, d *skill.Document) *lint.Finding {
	feature, found := d.Shell().BeyondPOSIX()
	if !found || strings.Contains(d.Text, "BASH_VERSION") {
		return nil
	}
	f := p.ReportIn(d.File, feature.Span, "this script is for `sh`, which cannot parse %s; start it with `#!/usr/bin/env bash`",
		feature.Name)
	if !slices.ContainsFunc(commandsByScript(p)[d], func(run invocation) bool { return run.interpreter != "bash" }) {
		f.At(lint.Note)
	}
	return f
}

var saysNewerBash = search.Pattern(`(?i)bash[ \x60]*(?:v|version |>=? ?|≥ ?)?[45]\b`)

var scriptBashVersion = &lint.Rule{
	ID: "script-bash-version", Severity: lint.Note, Source: "Bash's release notes for 4.0 to 4.4",
	Summary: "A bundled script needs Bash 4 or later.",
	Why: "macOS comes with Bash 3.2. " +
		"A script that tests the version, or a skill whose `compatibility` asks for Bash 4 or Linux, is passed over.",
	Bad:  runsCount + executable + "#!/bin/bash\nmapfile -t rows < \"$1\"\necho \"${#rows[@]}\"\n",
	Good: runsCount + executable + countLines,
	Run: func(p *lint.Pass) {
		for _, d := range shellScripts(p) {
			feature, found := d.Shell().NewerThanBash3()
			if !found || isMaterial(d.Name) || strings.Contains(d.Text, "BASH_VERS") {
				continue
			}
			needs := p.Text("compatibility")
			isForLinux := search.ContainsFold(needs, "linux") && !search.ContainsFold(needs, "mac")
			if isForLinux || saysNewerBash().MatchString(needs) {
				return
			}
			p.ReportIn(d.File, feature.Span,
				"%s needs Bash 4, and macOS comes with 3.2; do without it, or say so in `compatibility`", feature.Name)
		}
	},
}
