package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/lsp"
)

func (p *program) lspCommand() *cli.Command {
	return &cli.Command{
		Name: "lsp", Usage: "run the language server on standard input and output",
		Flags: append(findingFlags("", targetUsage),
			strictFlag(""),
			switchFlag("", "stdio", "ignored; some editors pass it"),
			valueFlag("", "clientProcessId", "ignored; some editors pass their process `ID`")),
		Action: func(c *cli.Context) error {
			if _, err := p.newSession(c); err != nil {
				return err
			}
			clean, err := lsp.Serve(p.In, p.Out, p.version, func() (*lsp.Workspace, error) {
				s, err := p.newSession(c)
				if err != nil {
					return nil, err
				}
				return &lsp.Workspace{Linter: s.Linter, NotBaselined: s.notBaselined, Err: s.configs.Err, Skeleton: skeleton}, nil
			})
			if err == nil && !clean {
				return errFindings // the protocol asks for exit 1 when there was no shutdown request
			}
			return err
		},
	}
}
