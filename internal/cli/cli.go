// Package cli is the command line: flags, commands and exit codes.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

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
	commands := app.Commands
	switch err := app.Run(append([]string{app.Name}, arrange(app, args)...)); {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	default:
		p.say("%v%s", err, commandHint(err, args, commands))
		return exitFailure
	}
}

func (p *program) app() *cli.App {
	app := &cli.App{
		Name: "skilllint", Usage: "lint Agent Skills, and see what real clients make of them", Version: p.version,
		Flags: lintFlags(), Action: p.lint,
		Commands: []*cli.Command{
			p.clientsCommand(), p.whyCommand(), p.tokensCommand(), p.catalogCommand(), p.showCommand(),
			p.splitCommand(), p.newCommand(), p.packCommand(), p.evalCommand(), p.rulesCommand(),
			p.hookCommand(), p.lspCommand(), p.completionCommand(),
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
