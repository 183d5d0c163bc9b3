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

func (p *program) whyCommand() *cli.Command {
	return &cli.Command{
		Name: "why", Usage: "say why a skill does or does not show up in each client", ArgsUsage: "SKILL",
		Description: "SKILL is a name, a folder's name or a path. Each client is taken to start in the working folder. " +
			"The exit code is 1 if no client tells its model of the skill.",
		Flags: []cli.Flag{
			listFlag("", "client", "ask this `CLIENT`, or all, and not the default agents and those that are set up here"),
			formatFlag("", "text", "json"),
		},
		Action: p.withSession((*session).why),
	}
}

func (s *session) why() error {
	if s.flags.NArg() != 1 {
		return errors.New("why takes one skill: its name, or its path")
	}
	question := s.question(s.flags.Args().First())
	why := &report.Why{Name: question.Name}
	var known []string
	for _, c := range s.agents() {
		roster, err := s.roster(c)
		if err != nil {
			return err
		}
		answer := report.Answer{Roster: roster, Sightings: s.Answer(roster, question)}
		why.Answers, known = append(why.Answers, answer), append(known, roster.Names()...)
	}
	why.Suggestion = phrase.DidYouMean(question.Name, slices.DeleteFunc(known, func(name string) bool { return name == question.Name }))
	if s.clients == nil {
		why.NotAsked = client.All.Where(isAgent).Without(s.agents())
	}
	write := func() error { return why.Text(s.Out, terminalOf(s.Out)) }
	if s.flags.String("format") == "json" {
		write = func() error { return why.JSON(s.Out) }
	}
	if err := write(); err != nil || why.IsListed() {
		return err
	}
	return errFindings
}

func isAgent(c *client.Client) bool { return !c.IsInstaller }

// agents returns those that --client names, or the default ones and those that have a folder here.
func (s *session) agents() client.Set {
	if s.clients.Any(isAgent) {
		return s.clients.Where(isAgent)
	}
	if s.clients != nil {
		return s.clients
	}
	machine := s.machine()
	return client.All.Where(isAgent).Where(func(c *client.Client) bool { return !c.OptIn || c.IsSetUp(machine) })
}

// question makes the question of a name or path. A name is also looked for in the rest of the project.
func (s *session) question(argument string) lint.Question {
	if at, isPath := s.skillAt(argument); isPath {
		summary := s.Summarize(s.Load(at))
		return lint.Question{Name: summary.Folder(), Alias: summary.SkillName, Known: []*lint.Summary{summary}}
	}
	question := lint.Question{Name: argument}
	// A home folder is no project, and would take long to walk.
	if machine := s.machine(); boundary(machine.Project()) != "" {
		if found, err := s.Finder.Find(machine.Project()); err == nil {
			question.Known = s.summaries(found.Skills)
		}
	}
	return question
}

func (s *session) summaries(skills []discover.Location) []*lint.Summary {
	return lint.Parallel(skills, func(at discover.Location) *lint.Summary { return s.Summarize(s.Load(at)) })
}
