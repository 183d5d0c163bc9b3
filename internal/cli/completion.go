package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/internal/hook"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/rules"
)

const completionDescription = `To load it when a shell starts, add one of these to that shell's settings:
  eval "$(skilllint completion bash)"
  eval "$(skilllint completion zsh)"
  skilllint completion fish | source`

// These two scripts are given the commands, the cases that set a command's flags,
// and the cases that set the only words that fit.
const (
	bashCompletion = `_skilllint() {
  local word=${COMP_WORDS[COMP_CWORD]} flags= choices= offered=
  case ${COMP_WORDS[1]} in
%[2]s  esac
  case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD-1]} in
%[3]s  esac
  if [[ $word == -* ]]; then
    offered=$flags
  elif [[ $choices ]]; then
    offered=$choices
    compopt +o plusdirs +o default 2>/dev/null
  elif ((COMP_CWORD == 1)); then
    offered='%[1]s'
  fi
  COMPREPLY=($(compgen -W "$offered" -- "$word"))
}
complete -o plusdirs -o default -F _skilllint skilllint
`
	zshCompletion = `#compdef skilllint
_skilllint() {
  local flags choices
  case $words[2] in
%[2]s  esac
  case ${words[2]}:${words[CURRENT-1]} in
%[3]s  esac
  if [[ $PREFIX == -* ]]; then
    compadd -- ${=flags}
  elif [[ -n $choices ]]; then
    compadd -- ${=choices}
  else
    ((CURRENT == 2)) && compadd -- %[1]s
    _files
  fi
}
# As a file in fpath this is called to complete; evaluated, it registers itself.
if [[ $funcstack[1] == _skilllint ]]; then
  _skilllint "$@"
else
  compdef _skilllint skilllint
fi
`
)

var completionShells = []string{"bash", "zsh", "fish"}

func (p *program) completionCommand() *cli.Command {
	return &cli.Command{
		Name: "completion", Usage: "print a completion script", ArgsUsage: strings.Join(completionShells, "|"),
		Description: completionDescription,
		Action: func(c *cli.Context) error {
			var script string
			switch c.Args().First() {
			case "bash":
				script = completionScript(c.App, bashCompletion)
			case "zsh":
				script = completionScript(c.App, zshCompletion)
			case "fish":
				script = fishCompletion(c.App)
			default:
				return errors.New("completion takes bash, zsh or fish")
			}
			_, err := fmt.Fprint(p.Out, script)
			return err
		},
	}
}

// firstArguments returns the words that may follow a command, or nil if that is a path.
func firstArguments(command string) []string {
	switch command {
	case "eval":
		return slices.Sorted(maps.Keys(evalKinds()))
	case "rules":
		return lint.IDs(rules.All())
	case "hook":
		return hook.IDs()
	case "completion":
		return completionShells
	}
	return nil
}

// flagValues returns the values that a command's flag takes, or nil if they cannot be listed.
func flagValues(command string, flag cli.Flag) []string {
	switch flag.Names()[0] {
	case "format":
		return flag.(formatChoice).formats
	case "fail-on":
		return []string{"error", "warning", "note", "never"}
	case "select", "ignore":
		return lint.IDs(rules.All())
	case "client":
		if command == "eval" {
			return strings.Split(agent.IDs(agent.All), ", ")
		}
		return client.IDs()
	}
	return nil
}

func completionScript(app *cli.App, template string) string {
	var commands []string
	var flagCases, choiceCases strings.Builder
	addChoices := func(command, previous string, words []string) {
		if words != nil {
			fmt.Fprintf(&choiceCases, "    %s:%s) choices='%s' ;;\n", command, previous, strings.Join(words, " "))
		}
	}
	addFlags := func(command string, flags []cli.Flag) {
		var names []string
		for _, flag := range withHelp(flags) {
			name := "--" + flag.Names()[0]
			names = append(names, name)
			addChoices(command, name, flagValues(command, flag))
		}
		fmt.Fprintf(&flagCases, "    %s) flags='%s' ;;\n", command, strings.Join(names, " "))
	}
	for _, command := range app.Commands {
		commands = append(commands, command.Name)
		addChoices(command.Name, command.Name, firstArguments(command.Name))
		addFlags(command.Name, command.Flags)
	}
	addFlags("*", app.Flags)
	return fmt.Sprintf(template, strings.Join(commands, " "), flagCases.String(), choiceCases.String())
}

// withHelp adds the flag that the library gives only to the command that runs.
func withHelp(flags []cli.Flag) []cli.Flag {
	if slices.Contains(flags, cli.HelpFlag) {
		return flags
	}
	return append(slices.Clone(flags), cli.HelpFlag)
}

// fishCompletion is ours, since the library's offers no values and no file after a flag such as --config.
func fishCompletion(app *cli.App) string {
	var script strings.Builder
	quote := strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace
	add := func(condition, options string) {
		fmt.Fprintf(&script, "complete -c skilllint -n '%s' %s\n", condition, options)
	}
	addFlags := func(condition, command string, flags []cli.Flag) {
		for _, flag := range withHelp(flags) {
			documented := flag.(cli.DocGenerationFlag)
			options := fmt.Sprintf("-l %s -d '%s'", flag.Names()[0], quote(flagEntry(documented).text))
			if values := flagValues(command, flag); values != nil {
				options += " -x -a '" + strings.Join(values, " ") + "'"
			} else if documented.TakesValue() {
				options += " -r"
			}
			add(condition, options)
		}
	}
	var commands []string
	for _, command := range app.Commands {
		commands = append(commands, command.Name)
		add("__fish_is_first_arg", fmt.Sprintf("-a %s -d '%s'", command.Name, quote(command.Usage)))
		if words := firstArguments(command.Name); words != nil {
			add("__fish_prev_arg_in "+command.Name, "-f -a '"+strings.Join(words, " ")+"'")
		}
		addFlags("__fish_seen_subcommand_from "+command.Name, command.Name, command.Flags)
	}
	addFlags("not __fish_seen_subcommand_from "+strings.Join(commands, " "), "", app.Flags)
	return script.String()
}
