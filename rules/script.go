package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

const (
	runsCount  = inSkill + "\n```sh\nscripts/count.sh out.csv\n```\n"
	countFile  = "-- skills/invoices/scripts/count.sh --\n"
	executable = "-- skills/invoices/scripts/count.sh (executable) --\n"
	countLines = "#!/bin/sh\nwc -l < \"$1\"\n"
)

var assignments = search.Pattern(`^(?:\s*[A-Z_]+=[^\s"'$]+)+$`)

// isRunDirectly reports whether a path stands as the command itself, with no interpreter before it.
func isRunDirectly(ref skill.Reference) bool {
	d := ref.Document
	line := d.LineAround(ref.Start)
	before := strings.TrimRight(d.Text[line.Start:ref.Start], " \t\"'")
	after := strings.TrimLeft(d.Text[ref.End:max(ref.End, line.End)], `"'`)
	chained := slices.ContainsFunc([]string{"&&", "$(", "!`"}, func(operator string) bool { return strings.HasSuffix(before, operator) })
	piped := strings.HasSuffix(before, "|") || strings.HasSuffix(before, ";") || assignments().MatchString(before)
	dotted := strings.HasPrefix(ref.Written(), "./")
	hasArguments := len(after) > 1 && after[0] == ' ' && after[1] > ' ' && !strings.HasPrefix(after, " - ") && !strings.ContainsAny(after[1:2], "#(`") && after[1] < 0x80
	switch {
	case strings.HasSuffix(before, "`") && !chained:
		// In prose, a path alone is a mention, unless the sentence says to run it as it stands.
		if !hasArguments && (!dotted || !strings.HasSuffix(strings.ToLower(strings.TrimRight(before, "`: ")), "run")) {
			return false
		}
		_, inline := markdown.Find(d.Outline().CodeSpans, ref.Start)
		return inline
	case piped && !chained:
		block := d.Outline().BlockAt(ref.Start)
		return block != nil && isShellLanguage(block.Language) && ref.Start > line.Start+len(before)
	case before != "" && before != "$" && !chained, strings.HasSuffix(strings.TrimRight(d.Text[:line.Start], "\r\n"), `\`):
		return false
	}
	block := d.Outline().BlockAt(ref.Start)
	return chained || block != nil && (isShellLanguage(block.Language) || block.Language == "" && (dotted || hasArguments))
}

// eachDirectRun visits, once each, the bundled scripts that the instructions run without an interpreter.
func eachDirectRun(p *lint.Pass, worthChecking func(ref skill.Reference, name string) bool, visit func(ref skill.Reference, name string)) {
	first := firstOfEach()
	eachReference(p, func(ref skill.Reference) {
		if ref.LooksLikeLink || ref.Target.Kind != tree.File || path.Ext(ref.Path) == ".ps1" {
			return
		}
		if name, inside := ref.InSkill(); inside && skill.IsScript(name) && worthChecking(ref, name) && isRunDirectly(ref) && first(name) {
			visit(ref, name)
		}
	})
}

var scriptNotExecutable = &lint.Rule{
	ID: "script-not-executable", Severity: lint.Warning, Source: "POSIX: a command must have execute permission",
	Summary: "A script is run directly but lacks the executable bit.",
	Why:     "The command fails with \"permission denied\". A script that is run through an interpreter needs no such bit. Windows has none, so it is not checked there.",
	Bad:     runsCount + countFile + countLines, Good: runsCount + executable + countLines,
	Run: func(p *lint.Pass) {
		eachDirectRun(p, func(skill.Reference, string) bool { return true }, func(ref skill.Reference, name string) {
			if executable, known := p.Project.IsExecutable(ref.Target.Path); known && !executable && !strings.Contains(p.File.Text, "chmod +x") {
				reportReference(p, ref, "%s is run directly but is not executable; run `chmod +x` on it, or put its interpreter in front", phrase.Quote(name))
			}
		})
	},
}

var scriptShebang = &lint.Rule{
	ID: "script-shebang", Severity: lint.Warning, Source: "The execve manual page",
	Summary: "A script is run directly but does not start with `#!`.",
	Why:     "The system then hands it to a shell, whatever language it is in.",
	Bad:     runsCount + executable + "wc -l < \"$1\"\n", Good: runsCount + executable + countLines,
	Run: func(p *lint.Pass) {
		eachDirectRun(p, func(_ skill.Reference, name string) bool {
			script := p.Open(name)
			return script != nil && script.Text != "" && !strings.HasPrefix(script.Text, "#!")
		}, func(_ skill.Reference, name string) {
			script, problem := p.Open(name), "has no shebang (`#!`) line to name its interpreter"
			if strings.HasPrefix(script.Content(), "#!") {
				problem = "has a byte order mark before its shebang (`#!`)"
			}
			p.ReportIn(script.File, source.Span{}, "this script is run directly, but %s", problem)
		})
	},
}

var scriptCRLF = &lint.Rule{
	ID: "script-crlf", Severity: lint.Warning, Source: "POSIX shell grammar, in which CR is not white space",
	Summary: "A shell script, or any script that is run directly, has CRLF line ends.",
	Why:     "The shell takes the CR for part of each command. `*.sh text eol=lf` in .gitattributes keeps a Windows checkout from adding it.",
	Bad:     runsCount + executable + "#!/bin/sh«U+000D»\nwc -l«U+000D»\n", Good: runsCount + executable + countLines,
	Run: func(p *lint.Pass) {
		for _, d := range p.Texts() {
			if skill.IsScript(d.Name) && d.IsShellScript() && p.Project.ShipsCRLF(d.File) {
				p.ReportIn(d.File, d.Line(1), "this shell script has CRLF line ends, which a shell cannot run; save it with LF")
			}
		}
		eachDirectRun(p, func(_ skill.Reference, name string) bool {
			d := p.Open(name)
			return d != nil && !d.IsShellScript() && strings.HasPrefix(d.Text, "#!") && p.Project.ShipsCRLF(d.File)
		}, func(_ skill.Reference, name string) {
			d := p.Open(name)
			p.ReportIn(d.File, d.Line(1), "this script is run directly, but its CRLF line end becomes part of the interpreter's name; save it with LF")
		})
	},
}
