package rules

import (
	"fmt"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var pathVariable = search.Pattern(`^\$(\{?)([A-Z_]+)\}?"?/([\w./-]*)`)

var variableUndefined = &lint.Rule{
	ID: "variable-undefined", Severity: lint.Warning, Source: fromClients,
	Summary: "A path starts with a variable that no client sets.",
	Why: "Claude Code replaces `${CLAUDE_SKILL_DIR}`, with its braces, and `${CLAUDE_PLUGIN_ROOT}` in a plugin. " +
		"Anything else stays as written, and a shell makes it empty.",
	Bad:  inSkill + "Read `${CLAUDE_SKILL_ROOT}/references/columns.md`.\n" + withColumns,
	Good: inSkill + "Read `${CLAUDE_SKILL_DIR}/references/columns.md`.\n" + withColumns,
	Run: func(p *lint.Pass) {
		text, first := p.File.Text, firstOfEach()
		for at := range search.Occurrences(text, "$") {
			ahead := text[at:min(len(text), at+200)]
			if at < p.Main.Body.Start || !search.ContainsAny(ahead[:min(len(ahead), 24)], "SKILL", "PLUGIN") {
				continue
			}
			match := pathVariable().FindStringSubmatch(ahead)
			if match == nil {
				continue
			}
			name, braced := match[2], match[1] != ""
			bundled := p.Resolve(match[3]).Kind == tree.File || p.Project.FS.Resolve(p.PluginRoot(), match[3]).Kind == tree.File
			problem, severity := variableProblem(p, name, braced, bundled)
			isSetByText := func() bool { return strings.Contains(text, name+"=") }
			if problem == "" || !first(name) || isSetByText() {
				continue
			}
			written := strings.TrimRight(strings.TrimSuffix(match[0], match[3]), `"/`)
			p.Report(source.Range(at, len(written)), "%s", problem).At(severity)
		}
	},
}

// variableProblem judges a variable in front of a path. bundled is set when that path leads to a file of the skill or plugin.
func variableProblem(p *lint.Pass, name string, braced, bundled bool) (string, lint.Severity) {
	variable, known := client.VariableNamed(name)
	if !known {
		return unknownVariableProblem(p, name, bundled)
	}
	setsIt := func(c *client.Client) bool { return c.Sets(variable) }
	isOutsidePlugin := len(p.Place.Plugins) == 0 && p.Place.Root != ""
	switch {
	case !bundled:
	case !braced:
		return "`$" + name + "` is replaced only with its braces; write `" + variable.Written + "`", lint.Warning
	case variable.Folder == client.PluginFolder && isOutsidePlugin:
		return "`" + variable.Written + "` is set only in a plugin, and this skill is not in one; " +
			"use a path from the skill's folder", lint.Warning
	case variable.Folder == client.SkillFolder && !p.Targets.Any(setsIt):
		return fmt.Sprintf("only %s `%s`, and this skill is for %s",
			client.All.Where(setsIt).Do("set"), variable.Written, p.Targets), lint.Warning
	}
	return "", lint.Off
}

func unknownVariableProblem(p *lint.Pass, name string, bundled bool) (string, lint.Severity) {
	for _, c := range client.All {
		if c.VariablePrefix != "" && strings.HasPrefix(name, c.VariablePrefix) && !prose.TeachesAuthoring(p.Skill) {
			return fmt.Sprintf("no client sets `%s`; %s has %s", name, c.Name, folderVariables(c)), lint.Warning
		}
	}
	if bundled && search.ContainsAny(name, "SKILL", "PLUGIN") {
		return "no client sets `" + name + "`, so the agent has to guess it; a path from the skill's folder needs no variable", lint.Note
	}
	return "", lint.Off
}

// folderVariables lists a client's variables for the skill and the plugin.
func folderVariables(c *client.Client) string {
	var names []string
	for _, variable := range c.Variables {
		if variable.Folder != client.OtherFolder {
			names = append(names, "`"+variable.Written+"`")
		}
	}
	return phrase.List(names, "and")
}
