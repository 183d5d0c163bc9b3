package rules

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var skillTooDeep = &lint.Rule{
	ID: "skill-too-deep", Severity: lint.Error, Source: fromClients,
	Summary: "The skill is deeper than its client looks.",
	Why: "Claude Code and Gemini CLI look only one level below their skills folder, so category folders hide skills. " +
		"Under the shared .agents/skills it is a note.",
	Bad:  "-- .claude/skills/finance/invoices/SKILL.md --\n" + goodSkill,
	Good: "-- .claude/skills/invoices/SKILL.md --\n" + goodSkill,
	RunAll: func(s *lint.Survey) {
		linked := map[string]bool{}
		for _, link := range s.Links {
			linked[link.Project.FS.Follow(link.Path()).Path] = true
		}
		for _, sk := range s.Linted {
			switch {
			case isSample(sk.Place, sk.Dir), linked[sk.Dir], linked[sk.Path()]:
			case len(sk.Place.Plugins) > 0:
				checkDepthInPlugins(s, sk)
			case sk.Place.Root != "":
				checkDepthInRoot(s, sk)
			}
		}
	},
}

func checkDepthInRoot(s *lint.Survey, sk *lint.Summary) {
	root, readers := sk.Place.Root, client.Set{sk.Place.Owner}
	inSharedRoot := sk.Place.Owner == nil
	if inSharedRoot {
		readers = client.Default.Where(func(c *client.Client) bool { return slices.Contains(c.ProjectRoots, client.SharedRoot) })
	}
	missing := readers.Where(func(c *client.Client) bool { return !c.LooksAsDeepAs(depthBelow(root, sk.Dir)) })
	if len(missing) == 0 {
		return
	}
	if f := reportTooDeep(s, sk, root, missing); inSharedRoot {
		f.At(lint.Note)
	}
}

// checkDepthInPlugins is skill-too-deep for a skill in a plugin, where each installer has its own reach.
func checkDepthInPlugins(s *lint.Survey, sk *lint.Summary) {
	var missing client.Set
	root, level := "", lint.Error
	for _, p := range sk.Place.Plugins {
		c, above := p.Installer.Client, p.TooDeep(sk.Dir)
		// A skill that a list of single skills leaves out is manifest-omits-skill's.
		if above == "" || p.ListsOneByOne() || missing.Has(c) || sk.Place.IsInstalledBy(c) || !p.Installer.IsMeasured {
			continue
		}
		missing, root = append(missing, c), above
		switch {
		case p.FindsNamesake(sk.Dir):
			level = lint.Note
		case p.ListsGroups():
			level = min(level, lint.Warning) // the other groups are listed, so this one may be held back
		}
	}
	if len(missing) == 0 || sk.Place.LeftOut() {
		return
	}
	// Another skill can be its namesake, or show how the plugin lists them.
	reportTooDeep(s, sk, root, missing).AtMost(level).RestsOn(discover.FileName, tree.Anywhere)
}

func reportTooDeep(s *lint.Survey, sk *lint.Summary, root string, missing client.Set) *lint.Finding {
	f := s.Report(sk, source.Span{}, "the skill is %d levels below %s, where %s not look; move it up",
		depthBelow(root, sk.Dir), shortRoot(root), missing.Do("do"))
	f.RestsOn(root, tree.Listing) // a link there would bring it within reach
	// A skill inside another is often read from there as a plain document.
	isInSkill := tree.Within(root, sk.Place.Parent)
	if isInSkill || isSetAside(filepath.Base(filepath.Dir(sk.Dir))) || !missing.Any(sk.Targets.Has) {
		f.At(lint.Note)
	}
	return f
}

func depthBelow(root, dir string) int {
	if root == dir {
		return 0
	}
	return strings.Count(tree.Relative(root, dir), "/") + 1
}
