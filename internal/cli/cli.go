// Package cli is the command line: flags, commands and exit codes.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/report"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailure  = 2
)

// errFindings ends a command that has already reported why it fails.
var errFindings = errors.New("findings")

// Streams are the standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// program is one invocation.
type program struct {
	Streams
	version string
}

// Main runs the command line and returns the exit code. version may be empty.
func Main(version string, args []string, streams Streams) int {
	tuneCollector()
	p := &program{streams, buildVersion(version)}
	app := p.app()
	flags, commands, first := app.Flags, app.Commands, strings.Join(args[:min(1, len(args))], "")
	if i := slices.IndexFunc(app.Commands, func(c *cli.Command) bool { return len(args) > 0 && c.Name == args[0] }); i >= 0 {
		args = append([]string{args[0]}, flagsFirst(app.Commands[i].Flags, args[1:])...)
	} else if args = flagsFirst(flags, markCommitFiles(args)); !slices.Equal(args, []string{"--help"}) {
		app.Commands = nil // or `skilllint --fix rules` would run a command, and not lint a folder
	}
	switch err := app.Run(append([]string{"skilllint"}, args...)); {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	default:
		p.say("%v%s", err, commandHint(err, first, commands))
		return exitFailure
	}
}

// tuneCollector trades a little memory for far fewer collections. A run's live heap is small, since
// each skill is let go once it is checked, so by default the collector would start every few skills.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 28<<20)
	}
}

// ballast is never touched, so it takes no real memory; it only raises the size at which collection starts.
var ballast []byte //nolint:unused // it works by being kept

func (p *program) app() *cli.App {
	app := &cli.App{
		Name: "skilllint", Usage: "lint Agent Skills, and see what real clients make of them", Version: p.version,
		Flags: lintFlags(), Action: p.lint,
		Commands: []*cli.Command{
			p.clientsCommand(), p.whyCommand(), p.tokensCommand(), p.catalogCommand(), p.showCommand(),
			p.splitCommand(), p.newCommand(), p.packCommand(), p.evalCommand(), p.rulesCommand(), p.hookCommand(), p.lspCommand(), p.completionCommand(),
		},
		Reader: p.In, Writer: p.Out, ErrWriter: p.Err,
		HideHelpCommand: true, DisableSliceFlagSeparator: true,
		OnUsageError:   usageError,
		ExitErrHandler: func(*cli.Context, error) {},
	}
	for _, command := range app.Commands {
		command.OnUsageError, command.HideHelpCommand = usageError, true
	}
	return app
}

func usageError(c *cli.Context, err error, _ bool) error {
	name, isUnknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !isUnknown {
		return fmt.Errorf("%w (see --help)", err)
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

// commandHint is a clause for a run that failed on a first word that is neither a path nor a command.
func commandHint(err error, first string, commands []*cli.Command) string {
	isThatPath := errors.Is(err, os.ErrNotExist) && strings.HasPrefix(err.Error(), first+": ")
	if !isThatPath || strings.ContainsAny(first, `./\`) {
		return ""
	}
	var names []string
	for _, command := range commands {
		names = append(names, command.Name)
	}
	if meant := meantBy(first, names); meant != "" {
		return "; did you mean `skilllint " + meant + "`?"
	}
	return ", and no such command (see --help)"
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

// buildVersion falls back on what the Go toolchain recorded, for go install and pre-commit.
func buildVersion(version string) string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		version = info.Main.Version
	}
	if version == "" {
		return "devel"
	}
	return strings.TrimPrefix(version, "v")
}

// say writes one message to standard error.
func (p *program) say(format string, args ...any) {
	fmt.Fprint(p.Err, terminalOf(p.Err).Wrap("skilllint: ", report.Plain(fmt.Sprintf(format, args...)), "  "))
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func terminalOf(w io.Writer) report.Terminal {
	if !isTerminal(w) {
		return report.Terminal{}
	}
	columns, _, _ := term.GetSize(int(w.(*os.File).Fd()))
	return report.Terminal{Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb", Columns: columns}
}
