package cli

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/report"
)

func (p *program) clientsCommand() *cli.Command {
	return &cli.Command{
		Name: "clients", Usage: "show what each real client does with each skill", ArgsUsage: "[PATH...]",
		Description: "A skill in a client's folders is judged where it stands, and any other as if installed alone. " +
			"For one skill, this shows the name and description that each client gives the model.",
		Flags: append(findingFlags(""), formatFlag("", "text", "json")),
		Action: p.withSession(func(s *session) error {
			asJSON := s.flags.String("format") == "json"
			skills, err := eachSkill(s, func(sk *skill.Skill, _ bool) *lint.Summary {
				if asJSON {
					return s.Check(sk.Location) // for spec_valid
				}
				return s.WhereItStands(s.Summarize(sk))
			})
			if err != nil {
				return err
			} else if asJSON {
				return report.ClientsJSON(s.Out, skills, s.installs())
			}
			return cmp.Or(report.Clients(s.Out, terminalOf(s.Out), skills), s.writeDelivery(skills))
		}),
	}
}
