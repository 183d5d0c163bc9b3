package rules

import (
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

// isSetAside judges by a folder's name whether its skills are kept out of the way on purpose.
func isSetAside(name string) bool {
	return search.HasAnyPrefix(name, ".", "_") || discover.IsRetired(name) || slices.Contains(setAsideFolders, name)
}

var setAsideFolders = []string{"disabled", "draft", "drafts", "i18n", "locale", "locales", "translations"}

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

var skillMisplaced = &lint.Rule{
	ID: "skill-misplaced", Severity: lint.Warning, Needs: lint.NeedsNothing, Source: fromClients,
	Summary: "The skill is in a client's folder, but not where that client looks.",
	Why: "Claude Code reads `.claude/skills/NAME/SKILL.md`, and a plugin's skills from `skills/` beside `.claude-plugin`, " +
		"not inside it.",
	Bad:  "-- .claude/skill/invoices/SKILL.md --\n" + goodSkill,
	Good: "-- .claude/skills/invoices/SKILL.md --\n" + goodSkill,
	Run: func(p *lint.Pass) {
		if len(p.Place.Plugins) > 0 {
			return
		}
		if owner := p.Place.Owner; p.Dir == p.Place.Root && owner != nil && owner.IgnoresRootSkill {
			p.Report(source.Span{}, "%s ignores a SKILL.md directly in %s; give it a folder of its own",
				owner.Name, shortRoot(p.Dir)).At(lint.Error)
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
		inFolder := map[string]int{}
		for _, loose := range s.Loose {
			inFolder[loose.Dir]++
		}
		for _, loose := range s.Loose {
			file, _ := loose.Project.Open(loose.Path())
			home := "SKILL.md"
			if discover.ResemblesRootName(filepath.Base(loose.Dir)) || inFolder[loose.Dir] > 1 {
				name, _, _ := strings.Cut(loose.Name, ".")
				home = name + "/SKILL.md"
			}
			s.ReportIn(file, source.Span{},
				"this is written as a skill, but clients load only a SKILL.md in a folder; move it to %s", phrase.Quote(home))
		}
	},
}

var skillNested = &lint.Rule{
	ID: "skill-nested", Severity: lint.Warning, InUnshipped: lint.Warning, Needs: lint.NeedsNothing, Source: fromClients,
	Summary: "A SKILL.md is among the assets, references or templates of another skill.",
	Why: "Codex and OpenCode load it as a live skill, and claude.ai refuses a skill with two of them. " +
		"One in examples/ is usually a whole skill that may as well load, and is a note.",
	Bad:  inSkill + "-- skills/invoices/assets/receipts/SKILL.md --\n" + otherSkill,
	Good: inSkill + "-- skills/invoices/assets/receipts/SKILL.md.tmpl --\n" + otherSkill,
	Run: func(p *lint.Pass) {
		if !isSample(p.Place, p.Dir) {
			return
		}
		loaders, ceiling := having(p.Targets, func(c *client.Client) bool { return c.LoadsNested })
		f := p.Report(source.Span{}, "%s this as a live skill, though it is part of %s; rename it, say to SKILL.md.tmpl",
			loaders.Do("load"), phrase.Quote(filepath.Base(p.Place.Parent)))
		if isUploaded := p.Targets.Any(func(c *client.Client) bool { return c.Upload != nil }); !isUploaded {
			if isWholeExample := tree.Within(tree.Join(p.Place.Parent, "examples"), p.Dir); isWholeExample {
				ceiling = lint.Note
			}
			f.AtMost(ceiling)
		}
	},
}

var skillHidesOthers = &lint.Rule{
	ID: "skill-hides-others", Severity: lint.Warning, Source: fromClients,
	Summary: "A SKILL.md at a root hides the skills below it.",
	Why: "npx skills offers only a repository's root skill, which is a note unless it is a target. " +
		"Copilot and pi stop at a SKILL.md directly in a skills folder, which is an error when they are targets.",
	Bad: "-- SKILL.md --\n" + otherSkill + inSkill, Good: "-- skills/receipts/SKILL.md --\n" + otherSkill + inSkill,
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
	stopsHere := func(c *client.Client) bool { return c.RootSkillHidesOthers && c.IsInstaller == sk.IsRepository() }
	stoppers, ceiling := having(sk.Targets, stopsHere)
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
		f = s.Report(sk, source.Span{},
			"this SKILL.md in the root of %s hides the %s beside it from %s; give it a folder of its own",
			shortRoot(sk.Dir), count, stoppers).At(lint.Error)
	}
	for _, at := range hidden {
		f.RestsOn(at.Path(), tree.Presence)
	}
}
