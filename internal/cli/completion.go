package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// Each script is given the commands, the cases for each command's flags, and the flags of the default command.
const (
	bashCompletion = `_skilllint() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  if [[ $word == -* ]]; then
    case ${COMP_WORDS[1]} in
%[2]s      *) words='%[3]s' ;;
    esac
  elif ((COMP_CWORD == 1)); then
    words='%[1]s'
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o plusdirs -o default -F _skilllint skilllint
`
	zshCompletion = `#compdef skilllint
local flags
case $words[2] in
%[2]s      *) flags='%[3]s' ;;
esac
if [[ $PREFIX == -* ]]; then
  compadd -- ${=flags}
else
  ((CURRENT == 2)) && compadd -- %[1]s
  _files
fi
`
)

func (p *program) completionCommand() *cli.Command {
	return &cli.Command{
		Name: "completion", Usage: "print a completion script", ArgsUsage: "bash|zsh|fish",
		Action: func(c *cli.Context) error {
			var script string
			var err error
			switch c.Args().First() {
			case "bash":
				script = completionScript(c.App, bashCompletion, "words")
			case "zsh":
				script = completionScript(c.App, zshCompletion, "flags")
			case "fish":
				script, err = c.App.ToFishCompletion()
			default:
				err = errors.New("completion takes bash, zsh or fish")
			}
			if err == nil {
				_, err = fmt.Fprint(p.Out, script)
			}
			return err
		},
	}
}

func completionScript(app *cli.App, template, variable string) string {
	names := func(flags []cli.Flag) string {
		var words []string
		for _, flag := range flags {
			words = append(words, "--"+flag.Names()[0])
		}
		return strings.Join(words, " ")
	}
	var commands []string
	var cases strings.Builder
	for _, command := range app.Commands {
		commands = append(commands, command.Name)
		fmt.Fprintf(&cases, "      %s) %s='%s' ;;\n", command.Name, variable, names(command.Flags))
	}
	return fmt.Sprintf(template, strings.Join(commands, " "), cases.String(), names(app.Flags))
}
