package rules

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// eachDirectRun visits, once each, the bundled scripts with some fault that the instructions run without an interpreter.
// The fault is asked about first, since it is rare, and telling how a script is run takes a parse of the document.
func eachDirectRun(p *lint.Pass, hasFault func(name string) bool, visit func(ref skill.Reference, name string)) {
	first, interpreted := firstOfEach(), sync.OnceValue(func() map[string]bool { return interpretedScripts(p) })
	eachReference(p, func(ref skill.Reference) {
		name, isScript := scriptOf(ref)
		if !isScript || !hasFault(name) {
			return
		}
		// Where a command shows the interpreter, a sentence that leaves it out, or a bare path, only speaks of the script.
		how := howRun(ref)
		isBarePath := how == asCommand && !isWrittenAsCommand(ref)
		if mayBeMention := how == inProse || isBarePath; mayBeMention && interpreted()[name] {
			return
		}
		if how != notRun && first(name) {
			visit(ref, name)
		}
	})
}

func scriptOf(ref skill.Reference) (name string, isScript bool) {
	if ref.LooksLikeLink || ref.Target.Kind != tree.File || path.Ext(ref.Path) == ".ps1" {
		return "", false
	}
	name, inside := ref.InSkill()
	return name, inside && skill.IsScript(name)
}

var interpreters = []string{"bash", "bun", "deno", "node", "perl", "python", "python3", "ruby", "run", "sh", "tsx", "zsh"}

// interpretedScripts returns the names of the scripts that some command hands to an interpreter.
func interpretedScripts(p *lint.Pass) map[string]bool {
	names := map[string]bool{}
	for _, d := range p.Instructions() {
		for _, ref := range d.References() {
			name, isScript := scriptOf(ref)
			if !isScript {
				continue
			}
			before := strings.TrimRight(d.Text[d.LineAround(ref.Start).Start:ref.Start], `"'`)
			command, hasSpace := strings.CutSuffix(before, " ")
			if hasSpace && slices.Contains(interpreters, command[strings.LastIndexAny(command, " `")+1:]) {
				names[name] = true
			}
		}
	}
	return names
}

// run is how a script's path stands in the text.
type run uint8

const (
	notRun run = iota
	// inProse is a command in inline code that its sentence says to run.
	inProse
	asCommand
)

var assignments = search.Pattern(`^(?:\s*[A-Z_]+=[^\s"'$]+)+$`)

// howRun tells whether a path stands as the command itself, with no interpreter before it.
func howRun(ref skill.Reference) run {
	d := ref.Document
	line := d.LineAround(ref.Start)
	before := strings.TrimRight(d.Text[line.Start:ref.Start], " \t\"'")
	isCommand := false
	switch {
	case search.HasAnySuffix(before, "&&", "$(", "!`"):
		isCommand = true
	case strings.HasSuffix(before, "`"):
		return howRunInProse(ref)
	case search.HasAnySuffix(before, "|", ";"), strings.Contains(before, "=") && assignments().MatchString(before):
		block := d.Outline().BlockAt(ref.Start)
		isCommand = block != nil && prose.IsShellLanguage(block.Language) && ref.Start > line.Start+len(before)
	case before == "" || before == "$":
		isCommand = !isContinued(d, line.Start) && startsCommandInBlock(ref)
	}
	if isCommand {
		return asCommand
	}
	return notRun
}

func howRunInProse(ref skill.Reference) run {
	if !isWrittenAsCommand(ref) {
		return notRun
	}
	if _, inline := markdown.Find(ref.Document.Outline().CodeSpans, ref.Start); !inline || !around(ref).IsToBeRun() {
		return notRun
	}
	return inProse
}

// isContinued reports whether the line before an offset was meant to go on, even if a comment after its backslash ends it.
func isContinued(d *skill.Document, lineStart int) bool {
	if lineStart <= d.Body.Start {
		return false
	}
	previous, _, _ := strings.Cut(d.LineAround(lineStart-1).In(d.Text), " #")
	return strings.HasSuffix(strings.TrimSpace(previous), `\`)
}

func startsCommandInBlock(ref skill.Reference) bool {
	block := ref.Document.Outline().BlockAt(ref.Start)
	switch {
	case block == nil:
		return false
	case prose.IsShellLanguage(block.Language):
		return true
	case block.Language == "":
		return isWrittenAsCommand(ref)
	}
	// Plain text lists files too, but not behind a variable and with arguments.
	return block.Language == "text" && ref.Anchor != skill.Relative && hasArguments(ref)
}

// isWrittenAsCommand is false for a path alone, which may be no more than a mention.
func isWrittenAsCommand(ref skill.Reference) bool {
	return strings.HasPrefix(ref.Written(), "./") || hasArguments(ref)
}

// hasArguments tells what follows a command from a comment or a description beside a file's name.
func hasArguments(ref skill.Reference) bool {
	d := ref.Document
	rest, hasSpace := strings.CutPrefix(strings.TrimLeft(d.Text[ref.End:max(ref.End, d.LineAround(ref.Start).End)], `"'`), " ")
	if !hasSpace || rest == "" {
		return false
	}
	return rest[0] > ' ' && rest[0] < utf8.RuneSelf && !search.HasAnyPrefix(rest, "- ", "#", "(", "`")
}
