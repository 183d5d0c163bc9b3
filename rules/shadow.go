package rules

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
)

var nameCommandCollision = &lint.Rule{
	ID: "name-command-collision", Severity: lint.Warning, Source: "https://github.com/bendrucker/claude/pull/1134",
	Summary: "A slash command has the same name as a skill beside it.",
	Why: "Claude Code keeps commands and skills under one set of names, so only one of the two is reached. " +
		"A skill is a slash command already.",
	Bad: withPlugin + inSkill + "-- commands/invoices.md --\nUse the invoices skill.\n", Good: withPlugin + inSkill,
	Run: func(p *lint.Pass) {
		for _, c := range p.Targets {
			if command, exists := commandBeside(p, c); exists {
				p.Report(p.Fields.Field("name").Span(),
					"the command %s has the same name as this skill, so %s reaches only one of them; remove or rename the command",
					phrase.Quote(command), c.Name)
			}
		}
	},
}

// commandBeside returns the path of the client's command that would have the skill's name.
func commandBeside(p *lint.Pass, c *client.Client) (command string, exists bool) {
	var top string
	switch {
	case c.CommandsFolder == "":
		return "", false
	case len(p.Place.Plugins) > 0:
		top = p.Place.PluginDir()
	case p.Place.Owner == c:
		top = filepath.Dir(p.Place.Root)
	default:
		return "", false
	}
	command = c.CommandsFolder + "/" + p.Folder() + ".md"
	return command, p.Project.FS.Resolve(top, command).Exists()
}

var nameBuiltin = &lint.Rule{
	ID: "name-builtin", Severity: lint.Note, Rises: true, Source: fromClients,
	Summary: "The skill has the name of a client's built-in command or skill.",
	Why:     "One of the two shadows the other. It is a warning for the names that Claude Code keeps from a project's skills.",
	Bad:     "-- skills/context/SKILL.md --\n---\nname: context\n" + described + closing, Good: inSkill,
	Run: func(p *lint.Pass) {
		name := cmp.Or(p.Text("name"), p.Folder())
		if owner := p.Place.Owner; owner != nil && owner.Reserved(p.Folder(), name) != "" {
			p.Report(p.Fields.Field("name").Span(),
				"%s is built into %s, which ignores a project's skill of that name; rename the skill and its folder",
				phrase.Quote(owner.Reserved(p.Folder(), name)), owner.Name).At(lint.Warning)
		} else if owners := p.Targets.Where(func(c *client.Client) bool { return slices.Contains(c.BuiltIns, name) }); len(owners) > 0 {
			p.Report(p.Fields.Field("name").Span(), "%s is also built into %s, and one shadows the other", phrase.Quote(name), owners)
		}
	},
}
