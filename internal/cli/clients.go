package cli

import (
	"cmp"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/report"
)

func (p *program) clientsCommand() *cli.Command {
	return &cli.Command{
		Name: "clients", Usage: "show what each real client does with each skill", ArgsUsage: "[PATH...]",
		Description: "A skill in a client's folders is judged where it stands, and any other as if installed alone. " +
			"For one skill, this shows the name and description that each client gives the model.",
		Flags:  append(findingFlags("", targetUsage), formatFlag("", "text", "json")),
		Action: p.withSession((*session).showClients),
	}
}

func (s *session) showClients() error {
	if s.flags.String("format") == "json" {
		return s.showClientsJSON()
	}
	skills, err := eachSkill(s, func(at discover.Location, _ bool) *lint.Summary { return s.WhereItStands(s.summary(at)) })
	if err != nil {
		return err
	}
	var uploaded []*lint.Summary
	for _, sk := range skills {
		if sk.Targets.Has(client.Upload) {
			uploaded = append(uploaded, s.Check(sk.Location))
		}
	}
	t := terminalOf(s.Out)
	return cmp.Or(report.Clients(s.Out, t, skills), report.Plugins(s.Out, t, s.installs()), report.Uploads(s.Out, t, uploaded))
}

func (s *session) showClientsJSON() error {
	// All that the rules add here is whether a skill keeps to the specification.
	s.Rules = slices.DeleteFunc(slices.Clone(s.Rules), func(rule *lint.Rule) bool { return !rule.Spec })
	skills, err := eachSkill(s, func(at discover.Location, _ bool) *lint.Summary { return s.Check(at) })
	if err != nil {
		return err
	}
	return report.ClientsJSON(s.Out, skills, s.installs())
}

// installs returns what each client installs from the plugins and marketplaces that the arguments name.
func (s *session) installs() report.Installs {
	installs := report.Installs{WorkDir: s.Finder.WorkDir}
	found, err := s.Finder.Find(s.paths...)
	if err != nil {
		return installs // the search for skills has said why
	}
	manifests := slices.DeleteFunc(slices.Clone(found.Manifests), func(m *discover.Manifest) bool {
		return s.settings(m.Path()).Excluded || s.Finder.IsUnshipped(found, m.Location)
	})
	installs.All = slices.DeleteFunc(s.Finder.Installs(manifests), func(i *plugin.Install) bool {
		isShownWithMarketplace := i.IsPartOfAnother() && !found.Named[i.Dir]
		isUnasked := s.clients != nil && !s.clients.Has(i.Installer.Client)
		return isShownWithMarketplace || isUnasked
	})
	return installs
}
