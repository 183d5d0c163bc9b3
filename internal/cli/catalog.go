package cli

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/report"
)

func (p *program) catalogCommand() *cli.Command {
	return &cli.Command{
		Name: "catalog", Usage: "print the catalog that an agent would get", ArgsUsage: "[PATH...]",
		Description: "The skills that are left out are named on standard error, with the reason. It is the lenient loader's catalog, or with --client that client's.",
		Flags: append(findingFlags(""), formatFlag("", "xml", "json"),
			switchFlag("", "installed", "scan the project's and the user's skill folders, as a client started here would")),
		Action: p.withSession((*session).catalog),
	}
}

func (s *session) catalog() error {
	loader, err := s.loader()
	if err != nil {
		return err
	}
	candidates, err := s.candidates(loader)
	if err != nil {
		return err
	}
	var entries []report.CatalogEntry
	for _, c := range candidates {
		entry := report.CatalogEntry{Name: c.verdict.Name, Description: c.verdict.Description, Location: c.Seen}
		if s.flags.Bool("installed") {
			entry.Scope = map[bool]string{true: "project", false: "user"}[c.InProject]
		}
		if c.leftOut != "" {
			s.say("%s is %s", s.shortPath(c.Seen), c.leftOut)
			continue
		} else if c.InProject {
			s.say("%s comes from the project, so a client may want the folder trusted first", s.shortPath(c.Seen))
		}
		entries = append(entries, entry)
	}
	if s.flags.String("format") == "json" {
		return report.CatalogJSON(s.Out, entries)
	}
	return report.Catalog(s.Out, entries)
}

func (s *session) candidates(loader *client.Client) ([]candidate, error) {
	if s.flags.Bool("installed") {
		if s.flags.NArg() > 0 {
			return nil, errors.New("--installed takes no paths; it starts from the working folder")
		}
		return s.installed(loader), nil
	}
	candidates, err := eachSkill(s, func(sk *skill.Skill, _ bool) candidate {
		return candidate{Installed: discover.Installed{Location: sk.Location, Seen: sk.Path()}, verdict: sk.Verdicts.Of(loader)}
	})
	if errors.Is(err, discover.ErrNoSkill) {
		s.say("%v", err) // an empty catalog is an answer
		return nil, nil
	}
	return s.resolve(loader, candidates), err
}
