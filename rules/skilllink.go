package rules

import (
	"errors"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

func reportAtLink(s *lint.Survey, link discover.Location, format string, args ...any) *lint.Finding {
	return s.ReportIn(&source.File{Path: link.Path()}, source.Span{}, format, args...)
}

var skillLink = &lint.Rule{
	ID: "skill-link", Severity: lint.Warning, Source: fromClients,
	Summary: "SKILL.md is a symbolic link, or a link to a skill leads nowhere.",
	Why: "Codex silently skips a linked SKILL.md, though it follows a linked folder. " +
		"A link that leaves the repository is never read; name its target to lint it.",
	Bad:  inSkill + "-- .agents/skills/invoices/SKILL.md -> ../../../skills/invoices/SKILL.md --\n",
	Good: inSkill + "-- .agents/skills/invoices -> ../../skills/invoices --\n",
	RunAll: func(s *lint.Survey) {
		for _, link := range s.Links {
			_, err := link.Project.Follow(link.Path())
			switch isFile := discover.IsSkillFile(link.Name); {
			case isFile && err == nil:
				skippers, level := having(s.Targets(link), func(c *client.Client) bool { return c.SkipsLinkedFile })
				reportAtLink(s, link, "%s a SKILL.md that is a symbolic link; link the whole folder instead",
					skippers.Do("skip")).At(level)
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
	Why: "Codex drops links when it copies a plugin to its cache, so the plugin installs without the skill. " +
		"For other clients' plugins this is a note.",
	Bad:  inSkill + "-- books/.codex-plugin/plugin.json --\n{\"name\": \"books\"}\n-- books/skills/invoices -> ../../skills/invoices --\n",
	Good: inSkill + "-- .codex-plugin/plugin.json --\n{\"name\": \"books\"}\n",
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

// checkLinkInPlugins is plugin-link for a link that stands for a skill or a skills folder.
func checkLinkInPlugins(s *lint.Survey, link discover.Location, plugins []*discover.Plugin) {
	target := link.Project.FS.Follow(link.Path()).Path
	for _, p := range plugins {
		if p.Installer.DropsPluginLinks && !p.Finds(target) {
			reportAtLink(s, link,
				"%s drops this symbolic link when it installs the plugin, and the skill with it; copy the folder instead",
				p.Installer.Name)
			return
		}
	}
	if !tree.Within(plugins[0].Dir, target) {
		reportAtLink(s, link,
			"this symbolic link leaves the plugin, so it breaks wherever the plugin is copied alone").At(lint.Note)
	}
}
