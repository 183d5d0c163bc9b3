package rules

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// setAside matches folders whose skills are kept out of the way on purpose.
const setAside = `[._].*|i18n|locales?|translations|deprecated|archived?|disabled|drafts?`

var setAsideFolder = search.Pattern(`^(?:` + setAside + `)$`)

func depthBelow(root, dir string) int {
	if root == dir {
		return 0
	}
	return strings.Count(tree.Relative(root, dir), "/") + 1
}

// shortRoot names a skills folder by its last two parts, such as .claude/skills.
func shortRoot(root string) string {
	return filepath.Base(filepath.Dir(root)) + "/" + filepath.Base(root)
}

// isSample reports whether a skill sits among the materials of another.
func isSample(place *discover.Place, dir string) bool {
	if place.Parent == "" {
		return false
	}
	first, _, _ := strings.Cut(tree.Relative(place.Parent, dir), "/")
	return slices.Contains([]string{"assets", "references", "reference", "templates", "template", "examples", "resources"}, first)
}

var skillTooDeep = &lint.Rule{
	ID: "skill-too-deep", Severity: lint.Error, Source: fromClients,
	Summary: "The skill is deeper than its client looks.",
	Why:     "Claude Code and Gemini CLI look only one level below their skills folder, so category folders hide skills. Under the shared .agents/skills it is a note.",
	Bad:     "-- .claude/skills/finance/invoices/SKILL.md --\n" + goodSkill, Good: "-- .claude/skills/invoices/SKILL.md --\n" + goodSkill,
	RunAll: func(s *lint.Survey) {
		linked := map[string]bool{}
		for _, link := range s.Links {
			linked[link.Project.FS.Follow(link.Path()).Path] = true
		}
		for _, sk := range s.Linted {
			if !isSample(sk.Place, sk.Dir) && !linked[sk.Dir] && !linked[sk.Path()] {
				checkDepth(s, sk)
			}
		}
	},
}

func checkDepth(s *lint.Survey, sk *lint.Summary) {
	root, readers := sk.Place.Root, client.Set{sk.Place.Owner}
	switch {
	case len(sk.Place.Plugins) > 0:
		checkDepthInPlugins(s, sk)
		return
	case root == "":
		return
	case sk.Place.Owner == nil:
		readers = client.Default.Where(func(c *client.Client) bool { return slices.Contains(c.ProjectRoots, client.SharedRoot) })
	}
	depth := depthBelow(root, sk.Dir)
	missing := readers.Where(func(c *client.Client) bool { return !c.LooksAsDeepAs(depth) })
	if len(missing) == 0 {
		return
	}
	f := s.Report(sk, source.Span{}, "the skill is %d levels below %s, where %s not look; move it up", depth, shortRoot(root), missing.Do("do"))
	f.RestsOn(root, tree.Listing) // a link there would bring it within reach
	// A skill inside another is often read from there as a plain document.
	onPurpose := tree.Within(root, sk.Place.Parent) || setAsideFolder().MatchString(filepath.Base(filepath.Dir(sk.Dir)))
	inSharedRoot := sk.Place.Owner == nil
	if inSharedRoot || onPurpose || !missing.Any(sk.Targets.Has) {
		f.At(lint.Note)
	}
}

var skillMisplaced = &lint.Rule{
	ID: "skill-misplaced", Severity: lint.Warning, Needs: lint.NeedsNothing, Source: fromClients,
	Summary: "The skill is in a client's folder, but not where that client looks.",
	Why:     "Claude Code reads `.claude/skills/NAME/SKILL.md`, and a plugin's skills from `skills/` beside `.claude-plugin`, not inside it.",
	Bad:     "-- .claude/skill/invoices/SKILL.md --\n" + goodSkill, Good: "-- .claude/skills/invoices/SKILL.md --\n" + goodSkill,
	Run: func(p *lint.Pass) {
		if len(p.Place.Plugins) > 0 {
			return
		}
		if owner := p.Place.Owner; p.Dir == p.Place.Root && owner != nil && owner.IgnoresRootSkill {
			p.Report(source.Span{}, "%s ignores a SKILL.md directly in %s; give it a folder of its own", owner.Name, shortRoot(p.Dir)).At(lint.Error)
		}
		if miss := discover.Misplaced(p.Dir); miss != nil {
			p.Report(source.Span{}, "%s; %s", miss.Reason, miss.Remedy)
		}
	},
}

var skillLooseFile = &lint.Rule{
	ID: "skill-loose-file", Severity: lint.Warning, Source: fromSpec,
	Summary: "A Markdown file in a skills folder has a skill's frontmatter, but is not a SKILL.md.",
	Why:     "A skill is a folder with a SKILL.md. Clients pass over other files without a word.",
	Bad:     "-- .claude/skills/invoices.md --\n" + goodSkill, Good: "-- .claude/skills/invoices/SKILL.md --\n" + goodSkill,
	RunAll: func(s *lint.Survey) {
		for _, loose := range s.Loose {
			file, _ := loose.Project.Open(loose.Path())
			home := "SKILL.md"
			if discover.ResemblesRootName(filepath.Base(loose.Dir)) {
				name, _, _ := strings.Cut(loose.Name, ".")
				home = name + "/SKILL.md"
			}
			s.ReportIn(file, source.Span{}, "this is written as a skill, but clients load only a SKILL.md in a folder; move it to %s", phrase.Quote(home))
		}
	},
}

func reportAtLink(s *lint.Survey, link discover.Location, format string, args ...any) *lint.Finding {
	return s.ReportIn(&source.File{Path: link.Path()}, source.Span{}, format, args...)
}

var skillLink = &lint.Rule{
	ID: "skill-link", Severity: lint.Warning, Source: fromClients,
	Summary: "SKILL.md is a symbolic link, or a link to a skill leads nowhere.",
	Why:     "Codex silently skips a linked SKILL.md, though it follows a linked folder. A link that leaves the repository is never read; name its target to lint it.",
	Bad:     inSkill + "-- .agents/skills/invoices/SKILL.md -> ../../../skills/invoices/SKILL.md --\n",
	Good:    inSkill + "-- .agents/skills/invoices -> ../../skills/invoices --\n",
	RunAll: func(s *lint.Survey) {
		for _, link := range s.Links {
			_, err := link.Project.Follow(link.Path())
			switch isFile := discover.IsSkillFile(link.Name); {
			case isFile && err == nil:
				skippers, level := having(s.Targets(link), func(c *client.Client) bool { return c.SkipsLinkedFile })
				reportAtLink(s, link, "%s a SKILL.md that is a symbolic link; link the whole folder instead", skippers.Do("skip")).At(level)
			case isFile: // that it cannot be read is another rule's finding
			case errors.Is(err, tree.ErrDangling):
				reportAtLink(s, link, "this link leads nowhere, so no skill loads from it")
			case err != nil:
				reportAtLink(s, link, "this skill is not checked: %v; name it on the command line to lint it", err)
			}
		}
	},
}

var pluginLink = &lint.Rule{
	ID: "plugin-link", Severity: lint.Error, Source: "https://github.com/openai/codex/issues/24770",
	Summary: "A plugin gets a skill through a symbolic link.",
	Why:     "Codex drops links when it copies a plugin to its cache, so the plugin installs without the skill. For other clients' plugins this is a note.",
	Bad:     inSkill + "-- books/.codex-plugin/plugin.json --\n{\"name\": \"books\"}\n-- books/skills/invoices -> ../../skills/invoices --\n",
	Good:    inSkill + "-- .codex-plugin/plugin.json --\n{\"name\": \"books\"}\n",
	RunAll: func(s *lint.Survey) {
		for _, link := range s.Links {
			plugins := s.Finder.Place(link.Project, link.Path()).Plugins
			if discover.IsSkillFile(link.Name) || len(plugins) == 0 || link.Project.FS.Follow(link.Path()).Kind == tree.Missing {
				continue
			}
			checkLinkInPlugins(s, link, plugins)
		}
	},
}

var skillNested = &lint.Rule{
	ID: "skill-nested", Severity: lint.Warning, InUnshipped: lint.Warning, Needs: lint.NeedsNothing, Source: fromClients,
	Summary: "A SKILL.md is among the assets, references or templates of another skill.",
	Why:     "Codex and OpenCode load it as a live skill, and claude.ai refuses a skill with two of them.",
	Bad:     inSkill + "-- skills/invoices/assets/receipts/SKILL.md --\n" + otherSkill, Good: inSkill + "-- skills/invoices/assets/receipts/SKILL.md.tmpl --\n" + otherSkill,
	Run: func(p *lint.Pass) {
		if !isSample(p.Place, p.Dir) {
			return
		}
		loaders, ceiling := having(p.Targets, func(c *client.Client) bool { return c.LoadsNested })
		f := p.Report(source.Span{}, "%s this as a live skill, though it is part of %s; rename it, say to SKILL.md.tmpl",
			loaders.Do("load"), phrase.Quote(filepath.Base(p.Place.Parent)))
		if isUploaded := p.Targets.Any(func(c *client.Client) bool { return c.Upload != nil }); !isUploaded {
			f.AtMost(ceiling)
		}
	},
}

var skillHidesOthers = &lint.Rule{
	ID: "skill-hides-others", Severity: lint.Warning, Source: fromClients,
	Summary: "A SKILL.md at a root hides the skills below it.",
	Why:     "npx skills offers only a repository's root skill, which is a note unless it is a target. Copilot and pi stop at a SKILL.md directly in a skills folder, which is an error when they are targets.",
	Bad:     "-- SKILL.md --\n" + otherSkill + inSkill, Good: "-- skills/receipts/SKILL.md --\n" + otherSkill + inSkill,
	RunAll: func(s *lint.Survey) {
		for _, sk := range s.Linted {
			if sk.IsRepository() || sk.Dir == sk.Place.Root {
				checkHidesOthers(s, sk)
			}
		}
	},
}

func checkHidesOthers(s *lint.Survey, sk *lint.Summary) {
	hidden := s.Finder.Members(sk.Project, sk.Dir)
	if sk.IsRepository() {
		hidden = append(hidden, s.Finder.Members(sk.Project, tree.Join(sk.Dir, "skills"))...)
	}
	// An installer starts at the repository's root, and an agent at its skills folder.
	stoppers, ceiling := having(sk.Targets, func(c *client.Client) bool { return c.RootSkillHidesOthers && c.IsInstaller == sk.IsRepository() })
	var f *lint.Finding
	switch count := phrase.Plural(len(hidden), "skill"); {
	case len(hidden) == 0:
		return
	case sk.IsRepository():
		f = s.Report(sk, source.Span{}, "%s at this SKILL.md in the repository's root, and will not offer the %s below it",
			stoppers.Do("stop"), count).AtMost(ceiling)
	case ceiling == lint.Note:
		return
	default:
		f = s.Report(sk, source.Span{}, "this SKILL.md in the root of %s hides the %s beside it from %s; give it a folder of its own",
			shortRoot(sk.Dir), count, stoppers).At(lint.Error)
	}
	for _, at := range hidden {
		f.RestsOn(at.Path(), tree.Presence)
	}
}
