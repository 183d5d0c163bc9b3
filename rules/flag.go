package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/program"
	"github.com/skilllint/skilllint/lint/shell"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

const withExport = "-- skills/invoices/scripts/export.py --\nimport argparse\n\nparser = argparse.ArgumentParser()\n" +
	"parser.add_argument(\"--format\")\nprint(parser.parse_args())\n"

// maxFlagSearches bounds how many different flags of one skill are looked for, each through a whole script.
const maxFlagSearches = 2000

var scriptFlagUnknown = &lint.Rule{
	ID: "script-flag-unknown", Severity: lint.Warning, Fixable: true, Source: fromGuide,
	Summary: "A command passes a flag that the bundled script does not have.",
	Why: "The script stops with a usage message, or goes on without it. " +
		"Flags are read from Python, JavaScript, Ruby and shell scripts and the bundled modules that they load. " +
		"A script that may take flags in some other way is passed over.",
	Bad:  inSkill + "Run `python3 scripts/export.py --fromat csv`.\n" + withExport,
	Good: inSkill + "Run `python3 scripts/export.py --format csv`.\n" + withExport,
	Run: func(p *lint.Pass) {
		options, first := map[*skill.Document]*program.Options{}, firstOfEach()
		searches := 0
		isUnknown := func(run invocation, flag string) bool {
			if searches++; program.IsBuiltIn(flag) || isQuotedIn(run.script.Text, flag) {
				return false
			}
			if _, isRead := options[run.script]; !isRead {
				options[run.script] = optionsOf(p, run.script)
			}
			known := options[run.script]
			return known != nil && !known.Takes(flag) && run.isInCode() && !run.isCounterexample()
		}
		for _, run := range invocations(p) {
			if p.Full() {
				return
			}
			if searches > maxFlagSearches {
				p.StopAfter(maxFlagSearches, "different flags")
				return
			}
			var unknown []shell.Word
			for _, flag := range flagsAmong(run.arguments()) {
				if first(run.document.Name+" "+run.script.Name+" "+flag.Text) && isUnknown(run, flag.Text) {
					unknown = append(unknown, flag)
				}
			}
			if unknown != nil {
				reportFlags(p, run, unknown, options[run.script])
			}
		}
	},
}

var counterexample = search.Pattern(`(?i)❌|✗|\b(?:wrong|incorrect|bad|don't|do not (?:use|pass|run)|` +
	`never|no longer|removed|deprecated|instead of)\b`)

// isCounterexample reports whether the command's line, or a comment above it, shows it as what not to do.
func (i invocation) isCounterexample() bool {
	d := i.document
	line := d.LineAround(i.Start)
	text := d.Text[line.Start:i.Start]
	if line.Start > d.Body.Start && strings.HasPrefix(d.LineAround(line.Start-1).In(d.Text), "#") {
		text += d.LineAround(line.Start - 1).In(d.Text)
	}
	_, comment, _ := strings.Cut(d.Text[i.Start:line.End], " # ")
	return counterexample().MatchString(text + comment)
}

// isQuotedIn is the quick test that settles nearly every flag. Only the start of a very long script is searched.
func isQuotedIn(script, flag string) bool {
	script = script[:min(len(script), 100_000)]
	for at := range search.Occurrences(script, flag) {
		startsWord := at > 0 && script[at-1] != '-' && !chars.IsWordByte(script[at-1])
		if startsWord && search.HasAnyPrefix(script[at+len(flag):], `"`, `'`, ")") {
			return true
		}
	}
	return false
}

func reportFlags(p *lint.Pass, run invocation, unknown []shell.Word, known *program.Options) {
	file, script := run.document.File, phrase.Quote(run.script.Name)
	var others []shell.Word
	var names []string
	for _, flag := range unknown {
		meant := flagMeant(flag.Text, known)
		if meant == "" {
			others, names = append(others, flag), append(names, phrase.Quote(flag.Text))
			continue
		}
		p.ReportIn(file, flag.Span, "%s has no flag %s; did you mean %s?", script, phrase.Quote(flag.Text), phrase.Quote(meant)).
			WithFix(lint.Rewrite("write `"+meant+"`", file, flag.Span, meant))
	}
	if others != nil {
		p.ReportIn(file, others[0].Span, "%s has no flag %s; correct the command, or the script", script, phrase.List(names, "or"))
	}
}

// flagMeant does not take one letter for another, since --date is no slip for --data, nor --ipv6 for --ipv4.
func flagMeant(flag string, known *program.Options) string {
	meant := misspelling(flag, known.Long())
	typed, name := bareName(flag), bareName(meant)
	if len(typed) == len(name) && search.Distance(typed, name, 1) == 1 {
		return ""
	}
	return meant
}

// flagsAmong returns the long flags and the single short ones, without their values and brackets.
func flagsAmong(arguments []shell.Word) (flags []shell.Word) {
	for _, word := range arguments {
		if word.Text == "--" {
			break
		}
		text := strings.TrimPrefix(word.Text, "[")
		start := word.End - len(text)
		text, _, _ = strings.Cut(strings.TrimRight(text, "],"), "=")
		if flagShape().MatchString(text) {
			flags = append(flags, shell.Word{Span: source.Range(start, len(text)), Text: text})
		}
	}
	return flags
}

var flagShape = search.Pattern(`^(?:--[a-zA-Z][\w-]*[a-zA-Z0-9]|-[a-zA-Z])$`)

// maxModules bounds how many files are read for one script's flags.
const maxModules = 30

// optionsOf returns nil when the script's flags cannot all be known.
func optionsOf(p *lint.Pass, script *skill.Document) *program.Options {
	language := languageOf(script)
	if language == program.Shell && script.Shell().MayForward() {
		return nil
	}
	loaded := []*skill.Document{script}
	var modules []string
	for i := 0; i < len(loaded); i++ {
		for _, imported := range program.Imports(language, loaded[i].Text, true) {
			module := moduleOf(p, loaded[i], imported)
			isOutOfSight := module == nil && imported.IsLocal()
			if isOutOfSight || len(loaded) > maxModules {
				return nil
			}
			if module != nil && !slices.Contains(loaded, module) {
				loaded, modules = append(loaded, module), append(modules, module.Text)
			}
		}
	}
	return program.OptionsOf(language, script.Text, modules)
}

// moduleOf returns the bundled file that an import loads.
func moduleOf(p *lint.Pass, from *skill.Document, imported program.Import) *skill.Document {
	folders := []string{path.Dir(from.Name)}
	if imported.Kind == program.ByName {
		folders = append(folders, ".", "scripts", "lib", "scripts/lib")
	}
	for _, folder := range folders {
		for _, name := range program.Candidates(languageOf(from), path.Join(folder, imported.Path)) {
			if imported.Path == "" || strings.HasPrefix(name, "../") {
				continue
			}
			if module := p.Open(name); module != nil {
				return module
			}
		}
	}
	return nil
}
