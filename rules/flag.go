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

var scriptFlagUnknown = &lint.Rule{
	ID: "script-flag-unknown", Severity: lint.Warning, Fixable: true, Source: fromGuide,
	Summary: "A command passes a flag that the bundled script does not have.",
	Why: "The script stops with a usage message, or goes on without it. Flags are read from Python, JavaScript, Ruby and shell " +
		"scripts and the bundled modules that they load. A script that may take flags in some other way is passed over.",
	Bad:  inSkill + "Run `python3 scripts/export.py --fromat csv`.\n" + withExport,
	Good: inSkill + "Run `python3 scripts/export.py --format csv`.\n" + withExport,
	Run: func(p *lint.Pass) {
		options := map[*skill.Document]*program.Options{}
		for _, run := range invocations(p) {
			for _, flag := range flagsAmong(run.arguments()) {
				if p.Full() || isQuotedIn(run.script.Text, flag.Text) {
					continue
				}
				if _, isRead := options[run.script]; !isRead {
					options[run.script] = optionsOf(p, run.script)
				}
				if known := options[run.script]; known != nil && !known.Takes(flag.Text) && run.isInCode() {
					reportFlag(p, run, flag, known)
				}
			}
		}
	},
}

// isQuotedIn is the quick test that settles nearly every flag. Only the start of a very long script is searched.
func isQuotedIn(script, flag string) bool {
	script = script[:min(len(script), 100_000)]
	for at := range search.Occurrences(script, flag) {
		if at > 0 && script[at-1] != '-' && search.HasAnyPrefix(script[at+len(flag):], `"`, `'`, ")") && !chars.IsWordByte(script[at-1]) {
			return true
		}
	}
	return false
}

func reportFlag(p *lint.Pass, run invocation, flag shell.Word, known *program.Options) {
	file, script := run.document.File, phrase.Quote(run.script.Name)
	meant := misspelling(flag.Text, known.Long())
	if meant == "" {
		p.ReportIn(file, flag.Span, "%s has no flag %s; correct the command, or add the flag to the script", script, phrase.Quote(flag.Text))
		return
	}
	p.ReportIn(file, flag.Span, "%s has no flag %s; did you mean %s?", script, phrase.Quote(flag.Text), phrase.Quote(meant)).
		WithFix(lint.Rewrite("write `"+meant+"`", file, flag.Span, meant))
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
			isOutOfSight := module == nil && imported.Kind == program.ByPath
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
			if strings.HasPrefix(name, "../") {
				continue
			}
			if module := p.Open(name); module != nil {
				return module
			}
		}
	}
	return nil
}
