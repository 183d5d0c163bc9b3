package cli

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/report"
)

func (p *program) whyCommand() *cli.Command {
	return &cli.Command{
		Name: "why", Usage: "say why a skill does or does not show up in each client", ArgsUsage: "SKILL",
		Description: "SKILL is a name, a folder's name or a path. The default agents are asked, and those that are set up here, " +
			"as if started in the working folder. The exit code is 1 if none tells its model of the skill.",
		Flags: []cli.Flag{
			listFlag("", "client", "ask only this `CLIENT`, or all of them"),
			formatFlag("", "text", "json"),
		},
		Action: p.withSession((*session).why),
	}
}

func (s *session) why() error {
	if s.flags.NArg() != 1 {
		return errors.New("why takes one skill: its name, or its path")
	}
	if err := s.refuseArchive(s.paths[0]); err != nil {
		return err
	}
	question := s.question(s.paths[0])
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
	others := slices.DeleteFunc(known, func(name string) bool { return name == question.Name })
	why.Suggestion = phrase.DidYouMean(question.Name, others)
	if s.clients == nil {
		why.NotAsked = client.All.Where(isAgent).Without(s.agents())
	}
	if err := s.writeWhy(why); err != nil || why.IsListed() {
		return err
	}
	return errFindings
}

func (s *session) writeWhy(why *report.Why) error {
	if s.flags.String("format") == "json" {
		return why.JSON(s.Out)
	}
	return why.Text(s.Out, terminalOf(s.Out))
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
		summary := s.summary(at)
		return lint.Question{Name: summary.Folder(), Alias: summary.SkillName, Known: []*lint.Summary{summary}}
	}
	question := lint.Question{Name: argument}
	if s.isPlainlyPath(argument) { // it may be a loose file, or a folder with no SKILL.md
		question.Name = strings.TrimSuffix(filepath.Base(s.Finder.Absolute(argument)), ".md")
	}
	// A home folder is no project, and would take long to walk.
	if machine := s.machine(); boundary(machine.Project()) != "" {
		if found, err := s.Finder.Find(machine.Project()); err == nil {
			question.Known = lint.Parallel(found.Skills, s.summary)
		}
	}
	return question
}
