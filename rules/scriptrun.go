package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/shell"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// invocation is a place where the instructions run a bundled script.
type invocation struct {
	document, script *skill.Document
	// Span covers the script's path.
	source.Span
	// interpreter is the program before that path, or "".
	interpreter string
}

func (i invocation) arguments() []shell.Word {
	text, end := i.document.Text, i.End
	if search.HasAnyPrefix(text[end:], `"`, `'`) {
		end++
	}
	if !search.HasAnyPrefix(text[end:], " ", "\t") {
		return nil
	}
	return shell.Arguments(text, end)
}

// invocations finds them by their words alone, without asking whether they are in code.
var invocations = lint.Shared(findInvocations)

func findInvocations(p *lint.Pass) (found []invocation) {
	byBase := map[string][]*skill.Document{}
	var needles []string
	for _, script := range bundledScripts(p) {
		byBase[path.Base(script.Name)] = append(byBase[path.Base(script.Name)], script)
		if needle := needleFor(script.Name); !slices.Contains(needles, needle) {
			needles = append(needles, needle)
		}
	}
	if needles == nil {
		return nil
	}
	for _, d := range p.Instructions() {
		for _, needle := range needles {
			for at := range search.Occurrences(d.Text, needle) {
				span := commandWordAround(d.Text, at)
				written := strings.ReplaceAll(span.In(d.Text), `"`, "")
				if span.Start < d.Body.Start || needleFor(written) != needle {
					continue
				}
				if run, ok := invocationAt(d, span, scriptMeant(p, written, byBase[path.Base(written)])); ok {
					found = append(found, run)
				}
			}
		}
	}
	return found
}

// needleFor is what to search for to find a script's name.
func needleFor(name string) string { return cmp.Or(path.Ext(name), "scripts/") }

func invocationAt(d *skill.Document, span source.Span, script *skill.Document) (invocation, bool) {
	if script == nil {
		return invocation{}, false
	}
	lineStart := d.LineAround(span.Start).Start
	interpreter, ok := commandBefore(d.Text[lineStart:span.Start])
	if interpreter == "" && ok {
		ok = !isContinued(d, lineStart) && !strings.HasSuffix(d.Text[:span.Start], "=")
	}
	return invocation{d, script, span, interpreter}, ok
}

// commandWordAround widens an offset to the path that it is in, with any variable or <placeholder> at its start.
func commandWordAround(text string, at int) source.Span {
	const longest = 200
	start, end := at, at
	for start > 0 && at-start < longest && text[start-1] > ' ' && strings.IndexByte("`'(=|;&", text[start-1]) < 0 {
		start--
	}
	for end < len(text) && end-at < longest && (chars.IsWordByte(text[end]) || strings.IndexByte("./-", text[end]) >= 0) {
		end++
	}
	return source.Span{Start: start, End: end}
}

// scriptMeant returns the one of some scripts of the same name that a path leads to, from wherever the skill is installed.
func scriptMeant(p *lint.Pass, written string, namesakes []*skill.Document) *skill.Document {
	for _, script := range namesakes[:min(len(namesakes), 20)] {
		prefix, ok := strings.CutSuffix("/"+written, "/"+script.Name)
		folder := path.Base(prefix)
		isOwnFolder := folder == "." || folder == p.Folder() || standsForOwnFolder(folder)
		if ok && isOwnFolder {
			return script
		}
	}
	// Instructions often leave out the folder, but a file to copy has the name of one that the project has too.
	if len(namesakes) == 1 && path.Dir(written) == "." && path.Dir(namesakes[0].Name) == "scripts" {
		return namesakes[0]
	}
	return nil
}

// standsForOwnFolder is true of a variable or placeholder such as ${SKILL_DIR}, <skill-path> or {baseDir}.
func standsForOwnFolder(folder string) bool {
	name := strings.ToLower(folder)
	if !strings.ContainsAny(name, "$<{") || search.ContainsAny(name, "project", "repo", "plugin") {
		return false
	}
	return search.ContainsAny(name, "skill", "base")
}

// launchers start a script as an interpreter does.
var launchers = []string{"pwsh", "py", "ts-node", "uv"}

func isInterpreter(word string) bool {
	name := strings.TrimRight(path.Base(word), "0123456789.")
	return name != "run" && slices.Contains(slices.Concat(interpreters, launchers), name)
}

// commandBefore reports whether the start of a line ends where a script to run is named, and returns its interpreter.
func commandBefore(line string) (interpreter string, ok bool) {
	words := strings.Fields(strings.Trim(line[strings.LastIndexAny(line, "`|;&(")+1:], ` "'`))
	for i, word := range slices.Backward(words) {
		switch {
		case word == "-m", word == "-c", word == "-n":
			return "", false // the script is an argument of something else
		case isInterpreter(word):
			return path.Base(word), true
		case word == "run" && i > 0 && slices.Contains(words[:i], "uv"):
			return "uv", true
		case word == "$", word == "run", word == "sudo", word[0] == '-' && i > 0, strings.Contains(word, "="):
		case i > 1 && strings.HasPrefix(words[i-1], "--"): // the value of the interpreter's own flag
		default:
			return "", false
		}
	}
	// With no interpreter, the script has to start the command, and not be the value of a flag.
	return "", len(words) == 0 || words[len(words)-1][0] != '-'
}

// isInCode reports whether it is in inline code, or in a block that can hold commands.
func (i invocation) isInCode() bool {
	if block := i.document.Outline().BlockAt(i.Start); block != nil {
		return slices.Contains([]string{"", "text", "powershell"}, block.Language) || prose.IsShellLanguage(block.Language)
	}
	return i.document.Outline().InCode(i.Start)
}

// isCommand tells a command from a path that is only mentioned.
func (i invocation) isCommand() bool {
	if i.interpreter != "" {
		return true
	}
	context := prose.Around(i.document, i.Span)
	if context.Block == nil {
		return context.IsToBeRun()
	}
	return prose.IsShellLanguage(context.Block.Language) || i.arguments() != nil
}

// commandsByScript returns the commands that run each script.
var commandsByScript = lint.Shared(func(p *lint.Pass) map[*skill.Document][]invocation {
	byScript := map[*skill.Document][]invocation{}
	for _, run := range invocations(p) {
		if run.isCommand() {
			byScript[run.script] = append(byScript[run.script], run)
		}
	}
	return byScript
})
