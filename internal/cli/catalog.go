package cli

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/report"
)

func (p *program) catalogCommand() *cli.Command {
	return &cli.Command{
		Name: "catalog", Usage: "print the catalog that an agent would get", ArgsUsage: "[PATH...]",
		Description: "The skills that are left out are named on standard error, with the reason.",
		Flags: append(findingFlags("", "print this `CLIENT`'s catalog, and not the lenient loader's"), formatFlag("", "xml", "json"),
			switchFlag("", "installed", "scan the folders that a client started here would")),
		Action: p.withSession((*session).catalog),
	}
}

func (s *session) catalog() error {
	loader, err := s.loader()
	if err != nil {
		return err
	}
	roster, err := s.catalogRoster(loader)
	if err != nil {
		return err
	}
	var entries []report.CatalogEntry
	for _, sk := range roster.Skills {
		if !sk.InCatalog() {
			s.sayStanding(sk)
			continue
		}
		if sk.Root.Origin == discover.FromProject && loader.NeedsTrust {
			s.say("%s comes from the project, so a client may want the folder trusted first", s.shortPath(sk.Seen))
		}
		entries = append(entries, report.CatalogEntry{
			Name: sk.Name, Description: sk.Description, Location: sk.Seen, Scope: string(sk.Root.Origin),
		})
	}
	for _, use := range roster.Budgets {
		s.say("the skills take %s in %s, which %s: %s", use.Amount(), use.Label(), use.Effect, phrase.FirstFew(use.Losers, "and"))
	}
	if entries != nil && loader.CatalogCaveat != "" {
		s.say("%s", loader.CatalogCaveat)
	}
	if s.flags.String("format") == "json" {
		return report.CatalogJSON(s.Out, entries)
	}
	return report.Catalog(s.Out, entries)
}

func (s *session) catalogRoster(loader *client.Client) (*lint.Roster, error) {
	if s.flags.Bool("installed") {
		if s.flags.NArg() > 0 {
			return nil, errors.New("--installed takes no paths; it starts from the working folder")
		}
		return s.roster(loader)
	}
	skills, err := eachSkill(s, func(at discover.Location, _ bool) *lint.Summary { return s.summary(at) })
	if errors.Is(err, discover.ErrNoSkill) {
		s.say("%v", err) // an empty catalog is an answer
	} else if err != nil {
		return nil, err
	}
	roster := lint.RosterOf(loader, s.machine(), skills)
	// The lenient loader has no budget, so the catalog is held against those of the skills' targets.
	if loader == client.Lenient && len(skills) > 0 {
		together := lint.Scope{Members: skills, Linted: skills}
		roster.Budgets = slices.DeleteFunc(together.Budgets(), func(use lint.BudgetUse) bool { return !use.IsExceeded() })
	}
	return roster, nil
}
