package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/report"
)

// withSession makes a command's action of a function that needs the linter.
func (p *program) withSession(action func(*session) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		s, err := p.newSession(c)
		if err != nil {
			return err
		}
		return action(s)
	}
}

// eachSkill loads the skills that the arguments name, on every core, and returns what view makes of each.
func eachSkill[T any](s *session, view func(sk *skill.Skill, alone bool) T) ([]T, error) {
	progress := s.startProgress()
	defer progress.stop()
	found, err := s.find()
	if err != nil {
		return nil, err
	}
	progress.expect(len(found.Skills))
	return lint.Parallel(found.Skills, func(at discover.Location) T {
		defer s.Progress()
		return view(skill.Load(at), len(found.Skills) == 1)
	}), nil
}

func (p *program) clientsCommand() *cli.Command {
	return &cli.Command{
		Name: "clients", Usage: "show what each real client does with each skill", ArgsUsage: "[PATH...]",
		Description: "Each skill is judged as if installed alone in the client's skills folder. For one skill, this shows the name and description that each client gives the model.",
		Flags:       append(findingFlags(""), formatFlag("", "text", "json")),
		Action: p.withSession(func(s *session) error {
			asJSON := s.flags.String("format") == "json"
			skills, err := eachSkill(s, func(sk *skill.Skill, _ bool) *lint.Summary {
				if asJSON {
					return s.Check(sk) // for spec_valid
				}
				return s.Summarize(sk)
			})
			if err != nil {
				return err
			} else if asJSON {
				return report.ClientsJSON(s.Out, skills)
			}
			return report.Clients(s.Out, terminalOf(s.Out), skills)
		}),
	}
}
