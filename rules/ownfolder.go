package rules

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// ownPathForms are how a script file finds itself.
var ownPathForms = []string{
	"BASH_SOURCE", `dirname "$0"`, `dirname $0`, `dirname -- "$0"`, `readlink -f "$0"`, `realpath "$0"`, "${0%/*}",
}

var commandOwnFolder = &lint.Rule{
	ID: "command-own-folder", Severity: lint.Warning, Source: "The Bash manual, on BASH_SOURCE and $0",
	Summary: "Shell in the instructions looks for the skill's folder through `BASH_SOURCE` or `$0`.",
	Why: "An agent passes the commands to a shell and saves no file, so `BASH_SOURCE` is empty and `$0` is the shell. " +
		"Only commands that go on to use one of the skill's files are reported.",
	Bad:  inSkill + "\n```sh\nsh \"$(dirname \"${BASH_SOURCE[0]}\")/scripts/count.sh\"\n```\n" + countFile + countLines,
	Good: inSkill + "\n```sh\nsh \"${CLAUDE_SKILL_DIR}/scripts/count.sh\"\n```\n" + countFile + countLines,
	Run: func(p *lint.Pass) {
		for _, d := range p.Instructions() {
			if !search.ContainsAny(d.Text, "BASH_SOURCE", `$0")`, "$0)", "${0%") {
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
		if block.Language == "" || prose.IsShellLanguage(block.Language) {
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
		return strings.ContainsRune("/.-_", r) || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return !isInPath(r) }) {
		_, rest, isPath := strings.Cut(word, "/")
		if !isPath {
			continue
		}
		isFile := func(name string) bool { return p.Resolve(name).Kind == tree.File }
		if isFile(rest) || isFile("./"+word) || isFile("scripts/"+path.Base(rest)) {
			return true
		}
	}
	return false
}
