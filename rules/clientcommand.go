package rules

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/shell"
	"github.com/skilllint/skilllint/lint/skill"
)

// What follows serves the rules on commands that a client runs by itself: hooks, and those at load time.

// staysInProject reports whether the skill is used where it is, so that such commands run in this repository.
func staysInProject(p *lint.Pass) bool { return p.Place.Root != "" && p.Project.IsRepository }

// hasFallback reports whether a command tests for its script or has a second way, and so is ready for it to be missing.
func hasFallback(command string) bool { return search.ContainsAny(command, "[ -", "test -", "||") }

// lacks reports whether a path from dir leads nowhere, and is not one that git ignores because it is built.
func lacks(p *lint.Pass, dir, name string) bool {
	return !p.Project.FS.Resolve(dir, name).Exists() && !p.Project.Ignores(filepath.Join(dir, name), false)
}

// scriptsRunBy returns the relative paths that commands run, directly or through an interpreter.
func scriptsRunBy(script *shell.Script) (paths []string) {
	for _, command := range script.Commands() {
		name := command.Words[0].Text
		if isInterpreter(name) {
			isOperand := func(word shell.Word) bool { return word.Text != "run" && !strings.HasPrefix(word.Text, "-") }
			name = command.Words[1+slices.IndexFunc(command.Words[1:], isOperand)].Text
		} else if !strings.Contains(name, "/") {
			continue
		}
		if skill.IsScript(path.Clean(name)) && !strings.ContainsAny(name, "$~*{ ") && !path.IsAbs(name) {
			paths = append(paths, path.Clean(name))
		}
	}
	return paths
}
