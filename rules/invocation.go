package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/program"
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

// bundledScripts returns the skill's scripts.
func bundledScripts(p *lint.Pass) (scripts []*skill.Document) {
	for _, d := range p.Texts() {
		if skill.IsScript(d.Name) {
			scripts = append(scripts, d)
		}
	}
	return scripts
}

func languageOf(d *skill.Document) program.Language { return program.LanguageOf(d.Name, d.Text) }

// invocations finds them by their words alone, without asking whether they are in code.
func invocations(p *lint.Pass) (found []invocation) {
	byBase := map[string][]*skill.Document{}
	var needles []string
	for _, script := range bundledScripts(p) {
		byBase[path.Base(script.Name)] = append(byBase[path.Base(script.Name)], script)
		if needle := cmp.Or(path.Ext(script.Name), "scripts/"); !slices.Contains(needles, needle) {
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
				if at < d.Body.Start || cmp.Or(path.Ext(written), "scripts/") != needle {
					continue
				}
				script := scriptMeant(p, written, byBase[path.Base(written)])
				if script == nil {
					continue
				}
				if interpreter, ok := commandBefore(d.Text[d.LineAround(span.Start).Start:span.Start]); ok {
					found = append(found, invocation{d, script, span, interpreter})
				}
			}
		}
	}
	return found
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
		if ok && (folder == "." || folder == p.Folder() || standsForOwnFolder(folder)) {
			return script
		}
	}
	if len(namesakes) == 1 && path.Dir(written) == "." {
		return namesakes[0]
	}
	return nil
}

// standsForOwnFolder is true of a variable or placeholder such as ${SKILL_DIR}, <skill-path> or {baseDir}.
func standsForOwnFolder(folder string) bool {
	return strings.ContainsAny(folder, "$<{") && search.ContainsAny(strings.ToLower(folder), "skill", "base", "dir", "path", "root") &&
		!search.ContainsAny(strings.ToLower(folder), "project", "repo")
}

var interpreters = []string{"bash", "bun", "deno", "node", "perl", "pwsh", "py", "python", "ruby", "sh", "ts-node", "tsx", "uv", "zsh"}

func isInterpreter(word string) bool {
	return slices.Contains(interpreters, strings.TrimRight(path.Base(word), "0123456789."))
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
		case i > 0 && strings.HasPrefix(words[i-1], "--"): // the value of the interpreter's own flag
		default:
			return "", false
		}
	}
	return "", true
}

// isInCode reports whether it is in inline code, or in a block that can hold commands.
func (i invocation) isInCode() bool {
	if block := i.document.Outline().BlockAt(i.Start); block != nil {
		return slices.Contains([]string{"", "text", "powershell"}, block.Language) || isShellLanguage(block.Language)
	}
	return i.document.Outline().InCode(i.Start)
}

// scriptsRunBy returns the relative paths that commands run, directly or through an interpreter.
func scriptsRunBy(script *shell.Script) (paths []string) {
	for _, command := range script.Commands() {
		name := command.Words[0].Text
		if isInterpreter(name) {
			i := slices.IndexFunc(command.Words[1:], func(word shell.Word) bool { return word.Text != "run" && !strings.HasPrefix(word.Text, "-") })
			name = command.Words[i+1].Text
		} else if !strings.Contains(name, "/") {
			continue
		}
		if skill.IsScript(path.Clean(name)) && !strings.ContainsAny(name, "$~*{ ") && !path.IsAbs(name) {
			paths = append(paths, path.Clean(name))
		}
	}
	return paths
}

func invocationsByScript(p *lint.Pass) map[*skill.Document][]invocation {
	byScript := map[*skill.Document][]invocation{}
	for _, run := range invocations(p) {
		byScript[run.script] = append(byScript[run.script], run)
	}
	return byScript
}
