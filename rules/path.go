package rules

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// conventionalFolder returns scripts, references or assets if a relative path starts with it.
func conventionalFolder(ref skill.Reference) string {
	first, _, nested := strings.Cut(strings.TrimPrefix(ref.Path, "./"), "/")
	if !nested || ref.Anchor != skill.Relative || !slices.Contains(skill.ConventionalFolders, first) {
		return ""
	}
	return first
}

// teachesAuthoring reports whether the skill is about writing skills, so that its paths are examples.
func teachesAuthoring(p *lint.Pass) bool {
	return search.ContainsAny(p.Folder(), "skill", "plugin") || strings.Count(p.File.Text, "SKILL.md") > 3 && strings.Contains(p.File.Text, "frontmatter")
}

var otherOwner = search.Pattern(`(?i)\w['’]s\s+\x60(?:[^\x60]*\x60\W+(?:and|or)\s+\x60)?$|\x60['’]s\b|\x60\**\s+(?:skill|plugin|repo)|\b(?:that|other|its|their|parent|sibling|master|each|target|upstream|your)\s+(?:skill|project|repo)|\b(?:in|of|from) the \S+ skill\b`)

// belongsElsewhere reports whether the paragraph around a path says that it is another skill's or project's.
func belongsElsewhere(p *lint.Pass, ref skill.Reference) bool {
	d := ref.Document
	around, ok := markdown.Find(d.Outline().Paragraphs, ref.Start)
	if line := d.LineAround(ref.Start); !ok || strings.HasPrefix(strings.TrimSpace(line.In(d.Text)), "|") {
		around = line
	}
	around = source.Span{Start: max(around.Start, ref.Start-400), End: min(around.End, ref.End+200)}
	if otherOwner().MatchString(d.Text[around.Start:ref.Start]) || otherOwner().MatchString(strings.TrimPrefix(d.Text[ref.End:max(ref.End, around.End)], "`")) {
		return true
	}
	// The owner is often named in the item that this one is nested under.
	wider := d.Text[max(d.Body.Start, around.Start-200):around.End]
	if parent := p.Place.Parent; parent != "" && strings.Contains(wider, filepath.Base(parent)) && p.Project.FS.Resolve(parent, ref.Path).Exists() {
		return true
	}
	// A path that is given whole once is often shortened after that.
	for at := range search.Occurrences(d.Text, "/"+ref.Path) {
		if len(wider) < 4000 {
			wider += " " + d.Text[max(0, at-maxName):at]
		}
	}
	names := strings.FieldsFunc(wider, func(r rune) bool { return r >= utf8.RuneSelf || r != '-' && !chars.IsWordByte(byte(r)) })
	return !p.IsRepository() && slices.ContainsFunc(names, func(name string) bool {
		return name != p.Folder() && p.Project.FS.Kind(filepath.Dir(p.Dir), name) != tree.Missing && p.Resolve("../"+name+"/"+ref.Path).Exists()
	})
}

var (
	ownCue       = search.Pattern(`(?i)\b(?:bundled|included|provided|this skill['’]s|helper scripts?)\b`)
	ownTitle     = search.Pattern(`(?i)resource|bundled|reference|^(?:available |helper |utility )?scripts$`)
	pictureTypes = []string{".png", ".jpg", ".jpeg", ".svg", ".ico", ".webp"}
)

// ownFileLevel weighs the evidence that an unlinked path, which is missing, means a file of this skill.
// It is a warning where that is strong, and a note where nothing speaks for or against it.
func ownFileLevel(p *lint.Pass, ref skill.Reference) lint.Severity {
	d, folder := ref.Document, conventionalFolder(ref)
	warnIf := func(strong bool) lint.Severity {
		if strong {
			return lint.Warning
		}
		return lint.Off
	}
	if isPlaceholder(ref) {
		return lint.Off
	} else if folder == "" && ref.Anchor == skill.Relative {
		return warnIf(!strings.HasPrefix(ref.Path, "../") && strings.Contains(ref.Path, "/") && isTypo(ref, nearMiss(p, ref)) && !isExample(ref) && !isOutput(ref))
	}
	block := d.Outline().BlockAt(ref.Start)
	if ref.Anchor == skill.SkillVariable || ref.Anchor == skill.InstallPath {
		// Such a path is certainly the skill's, but may be something that it writes.
		own := skill.IsScript(ref.Path) || slices.Contains(skill.ConventionalFolders, path.Dir(ref.Path))
		return warnIf(own && mayBeCommand(block) && !isExample(ref) && (ref.Anchor == skill.InstallPath || !teachesAuthoring(p)))
	}
	if teachesAuthoring(p) || isExample(ref) || exampleTitle().MatchString(d.Outline().HeadingAbove(ref.Start)) && block != nil {
		return lint.Off
	}
	switch {
	case ref.Anchor == skill.PluginVariable:
		return warnIf(len(p.Place.Plugins) > 0 && strings.HasPrefix(ref.Path, "skills/"+p.Folder()+"/"))
	case folder == "scripts":
		return scriptLevel(p, ref, block)
	case block != nil, folder == "assets" && outputCue().MatchString(d.LineAround(ref.Start).In(d.Text)), isOutput(ref), belongsElsewhere(p, ref):
		return lint.Off
	case folder == "assets" && slices.Contains(pictureTypes, path.Ext(ref.Path)) && !p.Resolve(folder).Exists():
		return lint.Note // apps keep their icons in assets/ too
	}
	return lint.Warning
}

// mayBeCommand reports whether text in this code block, or with nil in prose, can be something to run.
func mayBeCommand(block *markdown.CodeBlock) bool {
	return block == nil || block.Language == "" || isShellLanguage(block.Language)
}

func isOutput(ref skill.Reference) bool {
	return outputCue().MatchString(lastWords(textBefore(ref), 5))
}

// isTypo reports whether the near miss of a path is a file in the same folder, other than the next of a series.
func isTypo(ref skill.Reference, near string) bool {
	written := path.Clean(ref.Path)
	return near != "" && path.Dir(near) == path.Dir(written) && !strings.ContainsAny(path.Base(written), "0123456789") && path.Ext(near) == path.Ext(written)
}

// scriptLevel needs more evidence than for other folders, since users' projects have a scripts folder too.
func scriptLevel(p *lint.Pass, ref skill.Reference, block *markdown.CodeBlock) lint.Severity {
	d, near := ref.Document, nearMiss(p, ref)
	if isTypo(ref, near) {
		return lint.Warning
	}
	if !mayBeCommand(block) || !skill.IsScript(ref.Path) && block != nil || isOutput(ref) || belongsElsewhere(p, ref) {
		return lint.Off
	}
	around := d.LineAround(ref.Start)
	if block != nil {
		around = block.Span
	}
	besideOwnScript := slices.ContainsFunc(d.References(), func(other skill.Reference) bool {
		return around.Contains(other.Start) && other.Target.Kind == tree.File && conventionalFolder(other) == "scripts"
	})
	// A command with a longer path often runs a copy that the skill has put in the project.
	misplaced := near != "" && (block == nil || path.Dir(path.Clean(ref.Path)) == "scripts")
	if besideOwnScript || misplaced || ownCue().MatchString(textBefore(ref)) || ownTitle().MatchString(d.Outline().HeadingAbove(ref.Start)) && block == nil {
		return lint.Warning
	}
	return lint.Note
}

var pathMissing = &lint.Rule{
	ID: "path-missing", Severity: lint.Warning, Source: fromSpec,
	Summary: "SKILL.md names a file in scripts/, references/ or assets/ that does not exist.",
	Why:     "Most unresolved paths in real skills are examples, outputs or the user's own files, so this is reported only where the text around it gives no sign of that. Projects have a scripts folder too, so a script is a note unless something shows that it is the skill's. In the skill's other folders, only a near miss of a file there is reported.",
	Bad:     goodSkill + "See `references/columns.md` for the order.\n", Good: inSkill + "See `references/columns.md` for the order.\n" + withColumns,
	Run: func(p *lint.Pass) {
		first := firstOfEach()
		for _, ref := range p.Main.References() {
			if p.Full() || ref.LooksLikeLink || ref.Target.Kind != tree.Missing || !hasExtension(ref.Path) || isLinkText(ref) {
				continue
			}
			if existsFromRoot(p, ref) {
				continue
			}
			if level := ownFileLevel(p, ref); level != lint.Off && !p.Project.Ignores(ref.Target.Path, false) && (level > lint.Note || first(ref.Path)) {
				reportReference(p, ref, "%s does not exist%s", quotePath(ref), suggestion(p, ref)).At(level)
			}
		}
	},
}

// isLinkText reports whether a path is the label of a link, which is judged by its destination.
func isLinkText(ref skill.Reference) bool {
	text := ref.Document.Text
	return strings.HasPrefix(strings.TrimLeft(text[ref.End:], "`*"), "](")
}

// existsFromRoot reports whether a path that is missing in the skill is there from the root of its repository or plugin.
func existsFromRoot(p *lint.Pass, ref skill.Reference) bool {
	if ref.Anchor == skill.SiteRoot {
		return ref.Target.Kind != tree.Missing
	}
	if ref.Anchor != skill.Relative || ref.Target.Kind != tree.Missing || strings.HasPrefix(ref.Path, "../") {
		return false
	}
	return p.Project.FS.Resolve(p.Project.Root, ref.Path).Exists() || len(p.Place.Plugins) > 0 && p.Project.FS.Resolve(p.Place.Plugins[0].Source.Path, ref.Path).Exists()
}

var pathFromRoot = &lint.Rule{
	ID: "path-from-root", Severity: lint.Warning, Source: fromSpec,
	Summary: "A path resolves only from the root of the repository or plugin.",
	Why:     "An agent resolves paths from the skill's folder. For a skill that stays in its project, where the agent works at the root, it is a note.",
	Bad:     inSkill + "Read `references/columns.md`.\n-- references/columns.md --\n# Columns\n", Good: inSkill + "Read `references/columns.md`.\n" + withColumns,
	Run: func(p *lint.Pass) {
		first := firstOfEach()
		eachReference(p, func(ref skill.Reference) {
			folder := conventionalFolder(ref)
			if !ref.LooksLikeLink && (folder == "" || ref.Document != p.Main || !hasExtension(ref.Path) || isLinkText(ref)) || strings.Trim(ref.Path, "./") == "" || !existsFromRoot(p, ref) {
				return
			}
			if ref.LooksLikeLink && !ref.IsLink() || !ref.LooksLikeLink && folder == "scripts" && p.Place.Root != "" || isExample(ref) || !first(ref.Document.Name+ref.Path) {
				return
			}
			f := reportReference(p, ref, "%s exists only from the root of the repository or plugin, not from the skill's folder", quotePath(ref))
			// A command is run from the root in any case, if the skill is for working on this repository.
			if p.Place.Root != "" || !ref.LooksLikeLink && folder == "scripts" {
				f.At(lint.Note)
			}
		})
	},
}

// respell is the fix that writes a path differently, where it stands in SKILL.md as it is decoded.
func respell(p *lint.Pass, ref skill.Reference, title, from, to string) lint.Fix {
	at := strings.Index(ref.Written(), from)
	if at < 0 || ref.Document != p.Main {
		return lint.Fix{}
	}
	return lint.Rewrite(title, p.File, source.Range(ref.Start+at, len(from)), to)
}

// wellKnownNames usually mean a file of the user's project, whatever the skill bundles.
var wellKnownNames = []string{"README.md", "CLAUDE.md", "AGENTS.md", "GEMINI.md", "SKILL.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md", "DESIGN.md", "ARCHITECTURE.md", "MEMORY.md", "TODO.md", "PLAN.md"}

var pathCase = &lint.Rule{
	ID: "path-case", Severity: lint.Warning, Fixable: true, Source: fromSpec,
	Summary: "A path differs from the file's name in letter case.",
	Why:     "It works on macOS and Windows, and fails on Linux, where most agents run in the cloud. In a link from SKILL.md it is an error.",
	Bad:     inSkill + "Read references/Columns.md.\n" + withColumns, Good: inSkill + "Read references/columns.md.\n" + withColumns,
	Run: func(p *lint.Pass) {
		eachReference(p, func(ref skill.Reference) {
			right := ref.Target.Respelled
			if right == "" || isLinkText(ref) || ref.LooksLikeLink && !ref.IsLink() {
				return
			}
			if !ref.LooksLikeLink && (!hasExtension(ref.Path) || ref.Document.Outline().BlockAt(ref.Start) != nil && conventionalFolder(ref) == "" ||
				slices.ContainsFunc(wellKnownNames, func(name string) bool { return strings.EqualFold(name, ref.Path) })) {
				return
			}
			f := reportReference(p, ref, "%s is spelled %s on disk, and letter case counts on Linux", quotePath(ref), phrase.Quote(right)).
				WithFix(respell(p, ref, "match the file's letter case", ref.Path, right))
			if ref.LooksLikeLink && ref.Document == p.Main {
				f.At(lint.Error)
			}
		})
	},
}

var pathBackslash = &lint.Rule{
	ID: "path-backslash", Severity: lint.Warning, Fixable: true, Source: fromGuide,
	Summary: "A path to one of the skill's files uses backslashes.",
	Why:     "Forward slashes work on every system, and backslashes only on Windows. Text that is about Windows is passed over.",
	Bad:     inSkill + "Read `references\\columns.md`.\n" + withColumns, Good: inSkill + "Read `references/columns.md`.\n" + withColumns,
	Run: func(p *lint.Pass) {
		eachReference(p, func(ref skill.Reference) {
			written, d := ref.Written(), ref.Document
			if !strings.Contains(strings.ReplaceAll(written, `\_`, ""), `\`) || ref.Target.Kind != tree.File || !ref.Target.Exists() ||
				ref.Anchor == skill.InstallPath || search.ContainsAny(written, `\(`, `\)`) {
				return
			}
			about := strings.ToLower(d.LineAround(ref.Start).In(d.Text) + d.Outline().HeadingAbove(ref.Start))
			if block := d.Outline().BlockAt(ref.Start); block != nil {
				about += strings.ToLower(d.Text[max(block.Fence.Start, ref.Start-300):ref.Start])
			}
			if ref.IsLink() || !search.ContainsAny(about, "windows", "powershell", "pwsh", ".ps1", ".bat", "cmd") {
				reportReference(p, ref, "%s has backslashes, which work only on Windows", quotePath(ref)).
					WithFix(respell(p, ref, "use forward slashes", written, strings.ReplaceAll(written, `\`, "/")))
			}
		})
	},
}

var pathOutsideSkill = &lint.Rule{
	ID: "path-outside-skill", Severity: lint.Note, Source: fromSpec,
	Summary: "A path leaves the skill's folder.",
	Why:     "It resolves in the repository, but an installer copies only the skill. A plugin is copied whole, so paths within it are fine.",
	Bad:     inSkill + "Follow the [columns](../../shared/columns.md).\n-- shared/columns.md --\n# Columns\n",
	Good:    inSkill + "Follow the [columns](references/columns.md).\n" + withColumns,
	Run: func(p *lint.Pass) {
		first := firstOfEach()
		eachReference(p, func(ref skill.Reference) {
			if _, inside := ref.InSkill(); inside || !ref.Target.Exists() || !strings.Contains(ref.Path, "../") || ref.Anchor == skill.PluginVariable ||
				ref.Target.Kind != tree.File && !ref.LooksLikeLink || len(p.Place.Plugins) > 0 && tree.Within(p.Place.Plugins[0].Source.Path, ref.Target.Path) {
				return
			}
			if (!ref.LooksLikeLink || ref.IsLink()) && first(ref.Target.Path) {
				reportReference(p, ref, "%s is outside the skill's folder, so it is missing when the skill is installed alone", quotePath(ref))
			}
		})
	},
}
