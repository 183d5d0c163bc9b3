package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/urfave/cli/v2"
)

// arrange returns the arguments as the parser needs them. Only the first word can be a command.
func arrange(app *cli.App, args []string) []string {
	if len(args) > 0 {
		if command := app.Command(args[0]); command != nil {
			return append([]string{args[0]}, flagsFirst(command.Flags, args[1:])...)
		}
	}
	args = flagsFirst(app.Flags, markCommitFiles(args))
	if !slices.Equal(args, []string{"--help"}) {
		app.Commands = nil // or `skilllint --fix rules` would run a command, and not lint a folder
	}
	return args
}

// flagsFirst moves flags in front of paths, since the flag parser stops at the first path.
func flagsFirst(flags []cli.Flag, args []string) []string {
	var named, paths []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			paths, i = append(paths, args[i+1:]...), len(args)
		case arg == "-h" || arg == "--help":
			return []string{"--help"}
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			paths = append(paths, arg)
		case !takesValue(flags, strings.TrimLeft(arg, "-")):
			named = append(named, arg)
		case i+1 == len(args):
			return append(named, arg) // the parser says that the value is missing
		default:
			named, i = append(named, arg, args[i+1]), i+1
		}
	}
	return slices.Concat(named, []string{"--"}, paths)
}

// markCommitFiles keeps a file such as -notes.md from being taken for a flag. pre-commit puts a commit's
// files after the user's own flags, with nothing between them.
func markCommitFiles(args []string) []string {
	start := slices.Index(args, "--pre-commit")
	if start < 0 {
		return args
	}
	args = slices.Clone(args)
	for i := start + 1; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") {
			continue
		}
		if _, err := os.Lstat(args[i]); err == nil {
			args[i] = "./" + args[i]
		}
	}
	return args
}

func takesValue(flags []cli.Flag, name string) bool {
	return slices.ContainsFunc(flags, func(flag cli.Flag) bool {
		return slices.Contains(flag.Names(), name) && flag.(cli.DocGenerationFlag).TakesValue()
	})
}

func usageError(c *cli.Context, err error, _ bool) error {
	name, isUnknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !isUnknown {
		// The parser names a flag with one hyphen.
		message := strings.NewReplacer("argument: -", "argument: --", " for -", " for --", " flag -", " flag --").Replace(err.Error())
		return errors.New(message + " (see --help)")
	}
	var names []string
	for _, flag := range c.Command.Flags {
		names = append(names, flag.Names()[0])
	}
	if meant := meantBy(name, names); meant != "" {
		return fmt.Errorf("unknown flag `%s`; did you mean `--%s`?", name, meant)
	}
	return fmt.Errorf("unknown flag `%s` (see --help)", name)
}

// meantBy returns the one name that starts with word, or else one that is a slip away, or "".
func meantBy(word string, names []string) string {
	longer := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, word) })
	if len(longer) == 1 {
		return longer[0]
	}
	return search.Nearest(word, names, min(2, len(word)/2))
}

// commandHint is a clause for a run that failed on a word that is no path, and may have been meant as a command.
func commandHint(err error, args []string, commands []*cli.Command) string {
	word, _, _ := strings.Cut(err.Error(), ": ")
	at := slices.Index(args, word)
	if !errors.Is(err, os.ErrNotExist) || at < 0 || strings.ContainsAny(word, `./\`) {
		return ""
	}
	var names []string
	for _, command := range commands {
		names = append(names, command.Name)
	}
	if at > 0 {
		if slices.Contains(names, word) && !slices.Contains(names, args[0]) {
			return "; for the command, write `skilllint " + word + "` first and the flags after it"
		}
		return ""
	}
	if meant := meantBy(word, names); meant != "" {
		return "; did you mean `skilllint " + meant + "`?"
	}
	return ", and no such command (see --help)"
}
