package rules

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/nearmiss"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

var pathFromRoot = &lint.Rule{
	ID: "path-from-root", Severity: lint.Warning, Fixable: true, Source: fromSpec,
	Summary: "A path resolves only from the root of the repository or plugin.",
	Why: "An agent resolves paths from the skill's folder. " +
		"For a skill that stays in its project, where the agent works at the root, it is a note. " +
		"So it is where the sentence speaks of that root.",
	Bad:  inSkill + "Read `references/columns.md`.\n-- references/columns.md --\n# Columns\n",
	Good: inSkill + "Read `references/columns.md`.\n" + withColumns,
	Run: func(p *lint.Pass) {
		// One finding for each path in each document, whose fix mends every mention.
		type place struct{ document, path string }
		reported := map[place]*lint.Finding{}
		eachReference(p, func(ref skill.Reference) {
			if !mayBeFromRoot(p, ref) {
				return
			}
			target := fromRoot(p, ref)
			if !target.Exists() || ref.IsFalseLink() || around(ref).IsExample() {
				return
			}
			fix := repoint(p, ref, nearmiss.Guess{Targets: []string{target.Path}})
			if earlier := reported[place{ref.Document.Name, ref.Path}]; earlier != nil {
				earlier.AddToFix(fix)
				return
			}
			f := reportReference(p, ref, "%s exists only from the root of the repository or plugin; from here it is %s",
				quotePath(ref), phrase.QuoteAdvice(wayTo(p, ref, target.Path)))
			reported[place{ref.Document.Name, ref.Path}] = f
			isExplained := !ref.LooksLikeLink && around(ref).NamesRoot()
			// A command is run from the root in any case, if the skill is for working on this repository.
			if p.Place.Root != "" || isScriptPath(ref) || isExplained {
				f.At(lint.Note)
			}
			if !isScriptPath(ref) {
				f.WithFix(fix)
			}
		})
	},
}

func isScriptPath(ref skill.Reference) bool {
	return !ref.LooksLikeLink && ref.ConventionalFolder() == "scripts"
}

func mayBeFromRoot(p *lint.Pass, ref skill.Reference) bool {
	if ref.LooksLikeLink {
		return strings.Trim(ref.Path, "./") != ""
	}
	if isProjectsScript := isScriptPath(ref) && p.Place.Root != ""; isProjectsScript {
		return false
	}
	return ref.Document == p.Main && ref.ConventionalFolder() != "" && ref.HasExtension() && !ref.IsLabel()
}

var pathCase = &lint.Rule{
	ID: "path-case", Severity: lint.Warning, Fixable: true, Source: fromSpec,
	Summary: "A path differs from the file's name in letter case.",
	Why: "It works on macOS and Windows, and fails on Linux, where most agents run in the cloud. " +
		"In a link from SKILL.md it is an error.",
	Bad:  inSkill + "Read references/Columns.md.\n" + withColumns,
	Good: inSkill + "Read references/columns.md.\n" + withColumns,
	Run: func(p *lint.Pass) {
		eachReference(p, func(ref skill.Reference) {
			right := ref.Target.Respelled
			if right == "" || ref.IsLabel() || ref.IsFalseLink() {
				return
			}
			if level := caseLevel(p, ref); level != lint.Off {
				reportReference(p, ref, "%s is spelled %s on disk, and letter case counts on Linux",
					quotePath(ref), phrase.QuoteAdvice(right)).
					At(level).WithFix(rewritePath(ref, right, "match the file's letter case").SafeIf(ref.LooksLikeLink))
			}
		})
	},
}

// wellKnownNames usually mean a file of the user's project, whatever the skill bundles.
var wellKnownNames = []string{
	"agents.md", "architecture.md", "changelog.md", "claude.md", "contributing.md", "design.md", "gemini.md",
	"memory.md", "plan.md", "readme.md", "security.md", "skill.md", "todo.md",
}

func caseLevel(p *lint.Pass, ref skill.Reference) lint.Severity {
	switch {
	case ref.LooksLikeLink && ref.Document == p.Main:
		return lint.Error
	case ref.LooksLikeLink:
		return lint.Warning
	case !ref.HasExtension(), slices.Contains(wellKnownNames, strings.ToLower(ref.Path)):
		return lint.Off
	case ref.ConventionalFolder() != "":
		return lint.Warning
	}
	c := around(ref)
	if _, inHTML := markdown.Find(ref.Document.Outline().HTML, ref.Start); inHTML || c.Block != nil {
		return lint.Off
	}
	// A name alone may be that of an output, or of a file somewhere else.
	isSentThere := ref.Document == p.Main && c.IsPointedAt()
	if !strings.Contains(ref.Path, "/") && !isSentThere {
		return lint.Note
	}
	return lint.Warning
}

var pathBackslash = &lint.Rule{
	ID: "path-backslash", Severity: lint.Warning, Fixable: true, Source: fromGuide,
	Summary: "A path to one of the skill's files uses backslashes.",
	Why:     "Forward slashes work on every system, and backslashes only on Windows. Text that is about Windows is passed over.",
	Bad:     inSkill + "Read `references\\columns.md`.\n" + withColumns,
	Good:    inSkill + "Read `references/columns.md`.\n" + withColumns,
	Run: func(p *lint.Pass) {
		eachReference(p, func(ref skill.Reference) {
			written := pathSpan(ref).In(ref.Document.Text)
			isOwnFile := ref.Target.Kind == tree.File && ref.Target.Exists() && ref.Anchor != skill.InstallPath
			if !isOwnFile || !hasBackslashSeparator(written) {
				return
			}
			if ref.IsLink() || !isAboutWindows(ref) {
				forward := strings.NewReplacer(`\_`, `\_`, `\\`, "/", `\`, "/").Replace(written)
				reportReference(p, ref, "%s has backslashes, which work only on Windows", quotePath(ref)).
					WithFix(lint.Rewrite("use forward slashes", ref.Document.File, pathSpan(ref), forward).SafeIf(ref.IsLink()))
			}
		})
	},
}

// hasBackslashSeparator is false for Markdown's escapes.
func hasBackslashSeparator(written string) bool {
	return strings.Count(written, `\`) > strings.Count(written, `\_`) && !search.ContainsAny(written, `\(`, `\)`)
}

var windowsWords = []string{".bat", ".ps1", "cmd", "powershell", "pwsh", "windows"}

func isAboutWindows(ref skill.Reference) bool {
	d := ref.Document
	about := d.LineAround(ref.Start).In(d.Text) + d.Outline().HeadingAbove(ref.Start)
	if block := d.Outline().BlockAt(ref.Start); block != nil {
		about += block.Language + d.Text[max(block.Fence.Start, ref.Start-300):ref.Start]
	}
	return search.ContainsAny(strings.ToLower(about), windowsWords...)
}

var pathOutsideSkill = &lint.Rule{
	ID: "path-outside-skill", Severity: lint.Note, Source: fromSpec,
	Summary: "A path leaves the skill's folder.",
	Why: "It resolves in the repository, but an installer copies only the skill. " +
		"A plugin is copied whole, so paths within it are fine.",
	Bad:  inSkill + "Follow the [columns](../../shared/columns.md).\n-- shared/columns.md --\n# Columns\n",
	Good: inSkill + "Follow the [columns](references/columns.md).\n" + withColumns,
	Run: func(p *lint.Pass) {
		first := firstOfEach()
		eachReference(p, func(ref skill.Reference) {
			if leavesWhatIsInstalled(p, ref) && !ref.IsFalseLink() && first(ref.Target.Path) {
				reportReference(p, ref, "%s is outside the skill's folder, so it is missing when the skill is installed alone",
					quotePath(ref))
			}
		})
	},
}

func leavesWhatIsInstalled(p *lint.Pass, ref skill.Reference) bool {
	if !strings.Contains(ref.Path, "../") || !ref.Target.Exists() || ref.Anchor == skill.PluginVariable {
		return false
	}
	_, inSkill := ref.InSkill()
	inPlugin := tree.Within(p.Place.PluginDir(), ref.Target.Path)
	isFolderInProse := ref.Target.Kind != tree.File && !ref.LooksLikeLink
	return !inSkill && !inPlugin && !isFolderInProse
}
