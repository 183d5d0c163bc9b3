package rules

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var skillFileMissing = &lint.Rule{
	ID: "skill-file-missing", Severity: lint.Warning, Source: fromSpec,
	Summary: "A folder among skills has no SKILL.md.",
	Why: "Clients pass over it without a word. " +
		"It is a warning when the folder has what looks like a skill's instructions or settings. " +
		"A folder of skills, and one that the skills beside it use, are passed over.",
	Bad:  inSkill + "-- skills/receipts/instructions.md --\nTotal the receipts.\n",
	Good: inSkill + "-- skills/receipts/SKILL.md --\n" + otherSkill,
	RunAll: func(s *lint.Survey) {
		// These hold a skill at some depth, or have another rule's finding.
		accounted := map[string]bool{}
		for _, at := range slices.Concat(s.Skills, s.Loose, s.Links) {
			for dir := at.Dir; !accounted[dir]; dir = filepath.Dir(dir) {
				accounted[dir] = true
			}
		}
		for _, scope := range s.Scopes {
			// A repository that is itself named skills has other things at its top.
			first := scope.Linted[0]
			isTop := first.Project.IsRepository && scope.Dir == first.Project.Root
			if filepath.Base(scope.Dir) == "skills" && !isTop && first.Place.Parent == "" {
				checkSkillFolders(s, scope, accounted)
			}
		}
	},
}

// sharedFolders are the names of folders that serve the skills beside them.
var sharedFolders = []string{
	"agents", "assets", "bin", "commands", "data", "dist", "docs", "evals", "examples", "hooks", "lib", "reference",
	"references", "resources", "rules", "scripts", "src", "template", "templates", "test", "tests", "tools", "utils",
}

func checkSkillFolders(s *lint.Survey, scope *lint.Scope, accounted map[string]bool) {
	project := scope.Linted[0].Project.Through(s.Finder.FS)
	entries, _ := project.FS.List(scope.Dir)
	used := sync.OnceValue(func() map[string]bool { return foldersNamedBy(scope) })
	for _, e := range entries {
		dir := tree.Join(scope.Dir, e.Name)
		if e.Kind != tree.Dir || accounted[dir] || !wasWalked(s, dir) {
			continue
		}
		if servesSkills(e.Name) || project.Ignores(dir, true) {
			continue
		}
		files, _ := project.FS.List(dir)
		if len(files) == 0 || holdsSkill(project, dir, skillSearchDepth) || used()[e.Name] {
			continue
		}
		folder := &source.File{Path: dir}
		if main := signOfSkill(e.Name, files, scope.Dir == scope.Linted[0].Place.Root); main != "" {
			s.ReportIn(folder, source.Span{},
				"this folder has %s but no SKILL.md, so no client loads it; put the instructions in a SKILL.md",
				phrase.Quote(main))
		} else {
			s.ReportIn(folder, source.Span{},
				"this folder is among skills but has no SKILL.md, so no client loads it").At(lint.Note)
		}
	}
}

// skillSearchDepth keeps holdsSkill out of the depths of a large ignored folder.
const skillSearchDepth = 6

// holdsSkill also finds one that is excluded, ignored or spared by a partial run, and so was not linted.
func holdsSkill(project *discover.Project, dir string, depth int) bool {
	entries, _ := project.FS.List(dir)
	return slices.ContainsFunc(entries, func(e tree.Entry) bool {
		if e.Kind == tree.Dir && depth > 1 && !discover.IsSkipped(e.Name) {
			return holdsSkill(project, tree.Join(dir, e.Name), depth-1)
		}
		return discover.IsSkillFile(e.Name)
	})
}

// servesSkills judges by a folder's name whether it is there for the skills beside it, or is set aside.
func servesSkills(name string) bool {
	isShared := slices.Contains(sharedFolders, name) || search.ContainsAny(name, "shared", "common", "workspace")
	return isShared || discover.IsSkipped(name) || isSetAside(name)
}

func wasWalked(s *lint.Survey, dir string) bool {
	for above := range tree.Upward(dir, "") {
		if s.Named[above] {
			return true
		}
	}
	return false
}

// signOfSkill returns the file or folder which shows that a folder was meant as a skill.
// In a client's own folder nothing else belongs, so any Markdown does.
func signOfSkill(folder string, files []tree.Entry, inClientRoot bool) string {
	stems := []string{"skill", "skills", "skil", "instructions", "instruction", "prompt", "index", "manifest", strings.ToLower(folder)}
	for _, e := range files {
		stem, extension, _ := strings.Cut(strings.ToLower(e.Name), ".")
		isText := slices.Contains([]string{"", "md", "txt", "json", "yaml", "yml", "toml"}, extension)
		switch {
		case e.Kind == tree.Dir && slices.Contains(skill.ConventionalFolders, e.Name):
			return e.Name + "/"
		case e.Kind == tree.Dir:
		case isText && slices.Contains(stems, stem), inClientRoot && extension == "md":
			return e.Name
		}
	}
	return ""
}

// foldersNamedBy returns the folders that a scope's skills have a path into, as ../NAME or skills/NAME.
func foldersNamedBy(scope *lint.Scope) map[string]bool {
	named := map[string]bool{}
	for _, member := range scope.Members {
		file, _ := member.Project.Open(member.Path())
		for _, prefix := range []string{"../", "skills/"} {
			for at := range search.Occurrences(file.Text, prefix) {
				rest := file.Text[at+len(prefix):]
				name, _, _ := strings.Cut(rest[:min(len(rest), maxName)], "/")
				named[name] = true
			}
		}
	}
	return named
}
