package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/program"
	"github.com/skilllint/skilllint/lint/skill"
)

// textsInUse returns the files that an agent comes to read or run: SKILL.md, the documents that it leads to, and the scripts.
var textsInUse = lint.Shared(func(p *lint.Pass) []*skill.Document {
	p.Documents() // that tells each document what leads to it
	return slices.DeleteFunc(slices.Clone(p.Texts()), func(d *skill.Document) bool {
		return d != p.Main && d.From == nil && !skill.IsScript(d.Name)
	})
})

// bundledScripts returns the skill's scripts.
func bundledScripts(p *lint.Pass) (scripts []*skill.Document) {
	for _, d := range p.Texts() {
		if skill.IsScript(d.Name) {
			scripts = append(scripts, d)
		}
	}
	return scripts
}

// namesInScripts returns the last name of each path that a script has in quotes.
var namesInScripts = lint.Shared(func(p *lint.Pass) map[string]bool {
	names := map[string]bool{}
	for _, script := range bundledScripts(p) {
		for part := range strings.FieldsFuncSeq(script.Text, func(r rune) bool { return r == '"' || r == '\'' }) {
			if path.Ext(part) != "" && !strings.ContainsAny(part, " \n") {
				names[path.Base(part)] = true
			}
		}
	}
	return names
})

func languageOf(d *skill.Document) program.Language { return program.LanguageOf(d.Name, d.Text) }

// shellScripts returns the bundled scripts that are for sh or Bash.
func shellScripts(p *lint.Pass) []*skill.Document {
	return slices.DeleteFunc(bundledScripts(p), func(d *skill.Document) bool { return languageOf(d) != program.Shell })
}

// isMaterial reports whether a bundled file is something to copy or test with, rather than to run where it is.
func isMaterial(name string) bool {
	for part := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return r == '/' || r == '.' }) {
		if slices.Contains(materialNames, strings.TrimSuffix(part, "s")) {
			return true
		}
	}
	return false
}

var materialNames = []string{"asset", "eval", "example", "fixture", "reference", "sample", "template", "test", "testdata"}

// isForPeople reports whether a file is there for readers of the repository rather than for the agent.
func isForPeople(name string) bool {
	base := strings.ToUpper(path.Base(name))
	first, _, _ := strings.Cut(name, "/")
	isHidden := base[0] == '_' || first[0] == '.'
	return isHidden || search.ContainsAny(base, peoplesFiles...) || slices.Contains(peoplesFolders, first)
}

var (
	peoplesFiles   = []string{"AGENTS.", "CHANGELOG", "CLAUDE.", "CONTRIBUTING", "LICEN", "NOTICE", "README", "SKILL", "SOURCES", "SPEC."}
	peoplesFolders = []string{"assets", "docs", "evals", "test", "tests"}
)
