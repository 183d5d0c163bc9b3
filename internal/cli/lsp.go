package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/lsp"
	"github.com/skilllint/skilllint/lint"
)

func (p *program) lspCommand() *cli.Command {
	return &cli.Command{
		Name: "lsp", Usage: "run the language server on standard input and output",
		Flags: append(findingFlags(""),
			switchFlag("", "strict", "accept only the specification's six fields, in their exact shapes"),
			switchFlag("", "stdio", "accepted because some editors pass it; there is no other transport")),
		Action: func(c *cli.Context) error {
			if _, err := p.newSession(c); err != nil {
				return err
			}
			clean, err := lsp.Serve(p.In, p.Out, p.version, func(path string) (*lint.Linter, error) {
				s, err := p.newSession(c)
				if err != nil {
					return nil, err
				}
				s.settings(path)
				return s.Linter, s.configs.Err()
			})
			if err == nil && !clean {
				return errFindings // the protocol asks for exit 1 when there was no shutdown request
			}
			return err
		},
	}
}
