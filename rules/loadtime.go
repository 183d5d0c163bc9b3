package rules

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/shell"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var loadTimeCommand = &lint.Rule{
	ID: "load-time-command", Severity: lint.Warning, Source: fromClients,
	Summary: "A load-time command cannot work, or sits in an example.",
	Why: "Claude Code runs ``!`command` ``, and a code block whose language is `!`, when it loads the skill, even inside a " +
		"code fence or a comment, and a failure aborts the skill. A backslash before the `!` stops that. " +
		"A script that `allowed-tools` does not approve is a note, since the user's settings may.",
	Bad:  goodSkill + "\n```markdown\nRows: !`wc -l <file>`\n```\n",
	Good: goodSkill + "\nBranch: !`git branch --show-current`\n",
	Run: func(p *lint.Pass) {
		grants := sync.OnceValue(func() []grant { return grantsOf(p) })
		for _, command := range slices.Concat(inlineCommands(p.Main), fencedCommands(p.Main)) {
			if p.Full() {
				return
			}
			runners, ceiling := having(p.Targets, func(c *client.Client) bool { return c.RunsCommands })
			if problem, level := command.problem(p, runners[0], grants()); problem != "" {
				p.Report(command.marked, "%s the command %s when it loads the skill, but %s",
					runners.Do("run"), phrase.Quote(command.text), problem).At(min(level, ceiling))
			}
		}
	},
}

// loadCommand is shell code that a client runs as it loads the skill.
type loadCommand struct {
	text   string
	marked source.Span
	// aside says why it was not meant to run, if it was not.
	aside string
}

const onlyAnExample = "it is only an example here"

func inlineCommands(d *skill.Document) (commands []loadCommand) {
	for at := range search.Occurrences(d.Text, "!`") {
		if at <= d.Body.Start || d.Text[at-1] > ' ' {
			continue
		}
		text, _, closed := strings.Cut(d.Text[at+2:max(at+2, d.LineAround(at).End)], "`")
		if !closed || strings.TrimSpace(text) == "" {
			continue
		}
		command := loadCommand{text: text, marked: source.Range(at, len(text)+3), aside: asideAt(d, at)}
		if span, inline := markdown.Find(d.Outline().CodeSpans, at); inline {
			if !strings.HasPrefix(span.In(d.Text), "``") {
				continue
			}
			command.aside = onlyAnExample
		}
		commands = append(commands, command)
	}
	return commands
}

func fencedCommands(d *skill.Document) (commands []loadCommand) {
	const fence = "```!"
	end := 0
	for at := range search.Occurrences(d.Text, fence) {
		if at < max(end, d.Body.Start) {
			continue
		}
		text, _, closed := strings.Cut(d.Text[at+len(fence):], "```")
		end = at + len(fence) + len(text)
		if closed && search.HasAnyPrefix(text, "\n", "\r\n") && strings.TrimSpace(text) != "" {
			commands = append(commands, loadCommand{strings.TrimSpace(text), source.Range(at, len(fence)), asideAt(d, at)})
		}
	}
	return commands
}

func asideAt(d *skill.Document, at int) string {
	if block := d.Outline().BlockAt(at); block != nil && slices.Contains([]string{"markdown", "md", "yaml"}, block.Language) {
		return onlyAnExample
	}
	if html, _ := markdown.Find(d.Outline().HTML, at); strings.HasPrefix(html.In(d.Text), "<!--") {
		return "it is commented out"
	}
	return ""
}

var (
	commandPlaceholder = search.Pattern(`(?:^|[\s=/])<[A-Za-z][\w -]*>|` +
		`^(?:cmd|command|\.\.\.|…|(?:your|some|shell|bash)[-_ ]command)$|\s\.\.\.$`)
	quotedText = search.Pattern(`"[^"]*"|'[^']*'|(?m)(?:^|\s)#.*|(?s)<<.*`)
)

func (c loadCommand) problem(p *lint.Pass, runner *client.Client, grants []grant) (string, lint.Severity) {
	if commandPlaceholder().MatchString(quotedText().ReplaceAllString(c.text, "''")) {
		return "it has a placeholder, so it fails and aborts the skill", lint.Warning
	}
	if c.aside != "" {
		return c.aside, lint.Warning
	}
	if strings.EqualFold(p.Text("shell"), "powershell") {
		return "", lint.Off
	}
	script := shell.Parse(c.text)
	if script.Mistake != nil {
		return "the shell cannot parse it (" + chars.Head(script.Mistake.Message, 100) + "), which aborts the skill", lint.Warning
	}
	if problem := c.pathProblem(p, runner, script); problem != "" {
		return problem, lint.Warning
	}
	if name := unapproved(grants, runner, script); name != "" {
		return "`allowed-tools` does not approve " + phrase.Quote(name) +
			", which aborts the skill unless the user's settings do", lint.Note
	}
	return "", lint.Off
}

func (c loadCommand) pathProblem(p *lint.Pass, runner *client.Client, script *shell.Script) string {
	if strings.Contains(c.text, "cd ") {
		return ""
	}
	for _, command := range script.Commands() {
		for _, word := range command.Words {
			if isBarePathInSkill(p, word.Text) {
				variable, _ := runner.VariableFor(client.SkillFolder)
				return "it runs in the project's folder, where the skill's files need `" + variable.Written + "/` in front"
			}
		}
	}
	if !staysInProject(p) || hasFallback(c.text) {
		return ""
	}
	for _, name := range scriptsRunBy(script) {
		if lacks(p, p.Project.Root, name) {
			return "the project has no " + phrase.Quote(name) + ", which aborts the skill"
		}
	}
	return ""
}

// isBarePathInSkill leaves out a name that the project is as likely to have, such as README.md.
func isBarePathInSkill(p *lint.Pass, word string) bool {
	name := path.Clean(word)
	mayBeOwn := strings.Contains(name, "/") || skill.IsScript(name)
	if !mayBeOwn || search.HasAnyPrefix(name, "/", "../", "$", "~") {
		return false
	}
	isInProject := p.Place.Root != "" && p.Project.FS.Resolve(p.Project.Root, name).Exists()
	return p.Resolve(name).Kind == tree.File && !isInProject
}

// unapproved returns a program that needs approval, since it runs code, and that no entry of `allowed-tools` could match.
func unapproved(grants []grant, runner *client.Client, script *shell.Script) string {
	for _, command := range script.Commands() {
		name := command.Words[0].Text
		if !isInterpreter(name) && !skill.IsScript(name) {
			continue
		}
		mayMatch := func(g grant) bool {
			pattern := strings.TrimPrefix(g.text, runner.ShellTool)
			isForShell := g.key == "allowed-tools" && g.tool() == runner.ShellTool
			isWideEnough := pattern == "" || search.ContainsAny(pattern, path.Base(name), "(*", "/*")
			return isForShell && isWideEnough
		}
		if !slices.ContainsFunc(grants, mayMatch) {
			return name
		}
	}
	return ""
}
