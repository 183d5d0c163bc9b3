package rules

import (
	"path"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

const (
	runsCount  = inSkill + "\n```sh\nscripts/count.sh out.csv\n```\n"
	countFile  = "-- skills/invoices/scripts/count.sh --\n"
	executable = "-- skills/invoices/scripts/count.sh (executable) --\n"
	countLines = "#!/bin/sh\nwc -l < \"$1\"\n"
)

var scriptNotExecutable = &lint.Rule{
	ID: "script-not-executable", Severity: lint.Warning, Fixable: true, Source: "POSIX: a command must have execute permission",
	Summary: "A script is run directly but lacks the executable bit.",
	Why: "The command fails with \"permission denied\". A script that is run through an interpreter needs no such bit. " +
		"Where git disregards the bit on disk, as on Windows, it is the one in git that counts.",
	Bad: runsCount + countFile + countLines, Good: runsCount + executable + countLines,
	Run: func(p *lint.Pass) {
		if search.Contains(p.File.Text, "chmod +x") {
			return
		}
		// Only git may know, and it is not asked about a script that is never run so.
		mayLackBit := func(string) bool { return true }
		eachDirectRun(p, mayLackBit, func(ref skill.Reference, name string) {
			if executable, known := p.Project.IsExecutable(ref.Target.Path); executable || !known {
				return
			}
			command := "chmod +x"
			if p.Project.Git != nil && p.Project.Git.Settings().IgnoresModes {
				command = "git add --chmod=+x"
			}
			reportReference(p, ref, "%s is run directly but is not executable; run `%s` on it, or put its interpreter in front",
				phrase.Quote(name), command).
				WithFix(lint.Fix{Title: "make it executable", Safe: true, Changes: lint.MakeExecutable(ref.Target.Path)})
		})
	},
}

var scriptShebang = &lint.Rule{
	ID: "script-shebang", Severity: lint.Warning, Fixable: true, Source: "The execve manual page",
	Summary: "A script is run directly but does not start with `#!`.",
	Why:     "The system then hands it to a shell, whatever language it is in.",
	Bad:     runsCount + executable + "wc -l < \"$1\"\n", Good: runsCount + executable + countLines,
	Run: func(p *lint.Pass) {
		lacksShebang := func(name string) bool {
			script := p.Open(name)
			return script != nil && script.Text != "" && !strings.HasPrefix(script.Text, "#!")
		}
		eachDirectRun(p, lacksShebang, func(_ skill.Reference, name string) {
			script := p.Open(name)
			problem, fix := shebangProblem(script)
			p.ReportIn(script.File, source.Span{}, "this script is run directly, but %s", problem).WithFix(fix)
		})
	},
}

// shebangs holds the interpreter of each extension that settles it.
var shebangs = map[string]string{
	".bash": "bash", ".cjs": "node", ".js": "node", ".mjs": "node", ".pl": "perl", ".py": "python3", ".rb": "ruby",
	".sh": "bash", ".zsh": "zsh",
}

func shebangProblem(script *skill.Document) (string, lint.Fix) {
	rest := strings.TrimLeft(script.Content(), " \t\r\n")
	if strings.HasPrefix(rest, "#!") {
		what := "white space"
		if rest == script.Content() {
			what = "a byte order mark"
		}
		lead := source.Delete(source.Span{End: len(script.Text) - len(rest)})
		fix := lint.Fix{Title: "start with the shebang", Safe: true, Changes: lint.Edit(script.File, lead)}
		return "has " + what + " before its shebang (`#!`)", fix
	}
	const problem = "has no shebang (`#!`) line to name its interpreter"
	interpreter, isSettled := shebangs[path.Ext(script.Name)]
	hasOneFurtherDown := strings.Contains(script.Text[:min(len(script.Text), 2000)], "\n#!")
	if !isSettled || hasOneFurtherDown {
		return problem, lint.Fix{}
	}
	// A script that lists its own dependencies needs a runner that reads them, and there are several.
	listsDependencies := strings.Contains(script.Text, "# /// script")
	if listsDependencies {
		interpreter = "-S uv run --script"
	}
	line := "#!/usr/bin/env " + interpreter
	edit := source.Replace(source.Span{End: script.Body.Start}, line+source.LineEnd(script.Text))
	return problem, lint.Fix{Title: "add `" + line + "`", Safe: !listsDependencies, Changes: lint.Edit(script.File, edit)}
}

var scriptCRLF = &lint.Rule{
	ID: "script-crlf", Severity: lint.Warning, Fixable: true, Source: "POSIX shell grammar, in which CR is not white space",
	Summary: "A shell script, or any script that is run directly, has CRLF line ends; or any script has lone CRs.",
	Why: "The shell takes the CR for part of each command. " +
		"`*.sh text eol=lf` in .gitattributes keeps a Windows checkout from adding it. " +
		"Line ends that git converts as it commits do not count.",
	Bad: runsCount + executable + "#!/bin/sh«U+000D»\nwc -l«U+000D»\n", Good: runsCount + executable + countLines,
	Run: func(p *lint.Pass) {
		for _, d := range p.Texts() {
			switch {
			case !skill.IsScript(d.Name):
			case endsLinesInCR(d.Text):
				reportLoneCR(p, d)
			case d.IsShellScript() && p.Project.ShipsCRLF(d.File):
				reportCRLF(p, d, "this shell script has CRLF line ends, which a shell cannot run")
			}
		}
		shipsBrokenShebang := func(name string) bool {
			d := p.Open(name)
			return d != nil && !d.IsShellScript() && strings.HasPrefix(d.Text, "#!") && p.Project.ShipsCRLF(d.File)
		}
		eachDirectRun(p, shipsBrokenShebang, func(_ skill.Reference, name string) {
			reportCRLF(p, p.Open(name), "this script is run directly, but its CRLF line end becomes part of the interpreter's name")
		})
	},
}

func endsLinesInCR(text string) bool {
	text = strings.TrimSpace(text)
	return !strings.Contains(text, "\n") && strings.Contains(text, "\r")
}

func reportLoneCR(p *lint.Pass, d *skill.Document) {
	changes := lint.Edit(d.File, source.Replace(d.Body, source.WithoutLoneCR(d.Content())))
	changes[0].ChangesLineEnds = true
	f := p.ReportIn(d.File, d.Line(1),
		"this script's lines end in a lone carriage return (CR), so shells and skilllint take it for one line; save it with LF")
	// Without a shebang it may really be one line, which has a CR in a string.
	hasShebang := strings.HasPrefix(d.Text, "#!")
	f.WithFix(lint.Fix{Title: "use LF line ends", Safe: hasShebang, Changes: changes})
	if !d.IsShellScript() && !hasShebang {
		f.At(lint.Note) // its interpreter reads it all the same
	}
}

func reportCRLF(p *lint.Pass, d *skill.Document, problem string) {
	if p.Project.AsksForCRLF(d.Path) {
		p.ReportIn(d.File, d.Line(1), "%s; .gitattributes gives it CRLF in every checkout, so set `eol=lf` for it there", problem)
		return
	}
	// One edit for the rest of the file costs far less than one for each line.
	rest := source.Span{Start: d.Line(1).End, End: len(d.Text)}
	changes := lint.Edit(d.File, source.Replace(rest, strings.ReplaceAll(rest.In(d.Text), "\r\n", "\n")))
	changes[0].ChangesLineEnds = true
	p.ReportIn(d.File, d.Line(1), "%s; save it with LF",
		problem).WithFix(lint.Fix{Title: "use LF line ends", Safe: true, Changes: changes})
}
