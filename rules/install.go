package rules

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

var pathInstall = &lint.Rule{
	ID: "path-install", Severity: lint.Warning, Fixable: true, Source: fromSpec,
	Summary: "The skill reaches its own file through a place where it might be installed.",
	Why: "Each client, scope and plugin installs it somewhere else. A path from the skill's folder works everywhere. " +
		"It is a note if the skill is in that place now, if the text offers several, or where it says how to install.",
	Bad:  inSkill + "Read `~/.claude/skills/invoices/references/columns.md`.\n" + withColumns,
	Good: inSkill + "Read `references/columns.md`.\n" + withColumns,
	Run: func(p *lint.Pass) {
		var refs []skill.Reference
		eachReference(p, func(ref skill.Reference) {
			isForAgent := ref.Document == p.Main || !isForPeople(ref.Document.Name)
			if ref.Anchor == skill.InstallPath && ref.Target.Kind == tree.File && ref.Target.Path != p.Path() && isForAgent {
				refs = append(refs, ref)
			}
		})
		if refs == nil {
			return
		}
		f := reportReference(p, refs[0], "%s assumes where the skill is installed%s; write %s",
			quotePath(refs[0]), otherPlaces(refs), phrase.QuoteAdvice(portablePath(p, refs[0])))
		if !isStrongInstallPath(p, refs) {
			f.At(lint.Note)
		}
		if !offersSeveralPlaces(p, refs) {
			fixInstallPaths(p, f, refs)
		}
	},
}

// maxLinesShown keeps a message on one line.
const maxLinesShown = 8

// otherPlaces is a clause that says where the references after the first are.
func otherPlaces(refs []skill.Reference) string {
	var places []string
	for i, ref := range refs[1:min(len(refs), 1+maxLinesShown)] {
		place := strconv.Itoa(ref.Document.Position(ref.Start).Line)
		if ref.Document != refs[i].Document {
			place = ref.Document.Name + ":" + place
		} else if i == 0 {
			place = "line " + place
		}
		places = append(places, place)
	}
	if more := len(refs) - 1 - maxLinesShown; more > 0 {
		places = append(places, phrase.Thousands(more)+" more")
	}
	if places == nil {
		return ""
	}
	return " (also at " + phrase.List(places, "and") + ")"
}

// installFolder returns what comes before skills/NAME in an install path, such as ~/.claude/.
func installFolder(ref skill.Reference) string {
	before, _, _ := strings.Cut(strings.ReplaceAll(pathSpan(ref).In(ref.Document.Text), `\`, "/"), "skills/")
	return before
}

// isInstalledThere reports whether the skill is in such a folder now, or in one that is kept to be linked there, as dotfiles are.
func isInstalledThere(p *lint.Pass, ref skill.Reference) bool {
	parent := filepath.Dir(p.Dir)
	above := filepath.Dir(parent)
	written := strings.TrimPrefix(path.Base(installFolder(ref)), ".")
	// A repository may be called claude-skills for what it offers.
	isRepositoryName := above == p.Project.Root && !strings.HasPrefix(filepath.Base(above), ".")
	isNamedSo := strings.Contains(filepath.Base(above), written) && !isRepositoryName
	isPlugin := len(p.Place.Plugins) > 0 && p.Place.Root == ""
	return filepath.Base(parent) == "skills" && written != "" && isNamedSo && !isPlugin
}

func isStrongInstallPath(p *lint.Pass, refs []skill.Reference) bool {
	first := refs[0]
	if isInstalledThere(p, first) {
		return false
	}
	if first.IsLink() {
		return true
	}
	folder := path.Base(installFolder(first))
	isClientFolder := strings.HasPrefix(folder, ".") && len(folder) > len("..")
	return isClientFolder && first.Document == p.Main && !offersSeveralPlaces(p, refs) && slices.ContainsFunc(refs, isForTheAgent)
}

func offersSeveralPlaces(p *lint.Pass, refs []skill.Reference) bool {
	first := refs[0]
	if slices.ContainsFunc(refs, func(ref skill.Reference) bool { return installFolder(ref) != installFolder(first) }) {
		return true
	}
	// Not every place ends in skills/NAME.
	ending := "/" + p.Folder() + "/" + first.Path
	return strings.Count(first.Document.Text, ending) > strings.Count(first.Document.Text, "skills"+ending)
}

// isForTheAgent is false where a person is told how to set the skill up, or a settings file is shown,
// since neither has a way to start from the skill's folder.
func isForTheAgent(ref skill.Reference) bool {
	c := around(ref)
	isSettings := c.Block != nil && slices.Contains([]string{"json", "jsonc", "toml", "xml", "yaml"}, c.Block.Language)
	line := ref.Document.Text[ref.Document.LineAround(ref.Start).Start:ref.Start]
	return !isSettings && !search.ContainsAny(line, "alias ", "chmod ", "cron", "ln -", "* * ")
}

// portablePath returns what to write instead. A command runs in the project's folder, so it gets the client's variable if there is one.
func portablePath(p *lint.Pass, ref skill.Reference) string {
	if ref.IsLink() {
		return tree.Relative(ref.Document.Dir(), ref.Target.Path)
	}
	isCommand := skill.IsScript(ref.Path) || around(ref).Block != nil
	isAmbiguous := !strings.Contains(ref.Path, "/")
	for _, c := range p.Targets {
		variable, hasVariable := c.VariableFor(client.SkillFolder)
		isItsFolder := slices.Contains(c.OwnRoots, path.Base(installFolder(ref))+"/skills")
		if hasVariable && isItsFolder && ref.Document == p.Main && (isCommand || isAmbiguous) {
			return variable.Written + "/" + ref.Path
		}
	}
	if isAmbiguous {
		return "./" + ref.Path
	}
	return ref.Path
}

var wholeInstallFolder = search.Pattern(`^(?:\./|~/|\$HOME/|\$\{HOME\}/|\$env:USERPROFILE/|%USERPROFILE%/)?(?:\.[\w-]+/(?:[\w-]+/)?)?$`)

func fixInstallPaths(p *lint.Pass, f *lint.Finding, refs []skill.Reference) {
	for _, ref := range refs {
		// What starts in a quotation or a substitution before it is left to the author.
		standsAlone := ref.Start == 0 || strings.IndexByte(" \t\n`\"'(=", ref.Document.Text[ref.Start-1]) >= 0
		isPlain := standsAlone && wholeInstallFolder().MatchString(installFolder(ref)) && isForTheAgent(ref)
		if !ref.IsLink() && !isPlain {
			continue
		}
		way := portablePath(p, ref)
		if ref.IsLink() {
			way = linkEscaper.Replace(way)
		}
		fix := lint.Rewrite("start from the skill's folder", ref.Document.File, pathSpan(ref), way).SafeIf(ref.IsLink())
		if f.Fix == nil {
			f.WithFix(fix)
		} else {
			f.AddToFix(fix)
		}
	}
}
