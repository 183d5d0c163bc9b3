package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/report"
)

// namedFlag knows its names. The library runs a pattern over them for every pair of flags, which is felt in a short run.
type namedFlag struct {
	documentedFlag
	names []string
}

type documentedFlag interface {
	cli.DocGenerationFlag
	cli.CategorizableFlag
}

func (f namedFlag) Names() []string { return f.names }

func switchFlag(category, name, usage string) cli.Flag {
	return namedFlag{&cli.BoolFlag{Category: category, Name: name, Usage: usage, DisableDefaultText: true}, []string{name}}
}

func valueFlag(category, name, usage string) cli.Flag {
	return namedFlag{&cli.StringFlag{Category: category, Name: name, Usage: usage}, []string{name}}
}

func listFlag(category, name, usage string) cli.Flag {
	return &cli.StringSliceFlag{Category: category, Name: name, Usage: usage, KeepSpace: true}
}

// formatChoice is a --format flag, which keeps its formats for completion.
type formatChoice struct {
	*cli.StringFlag
	formats []string
}

func formatFlag(category string, formats ...string) cli.Flag {
	listed := strings.Join(formats, ", ")
	flag := &cli.StringFlag{Category: category, Name: "format", Value: formats[0], Usage: "write as `FORMAT`: " + listed}
	flag.Action = func(_ *cli.Context, name string) error {
		if !slices.Contains(formats, name) {
			return fmt.Errorf("unknown format %q; the formats are %s", name, listed)
		}
		return nil
	}
	return formatChoice{flag, formats}
}

const targetUsage = "target this `CLIENT`, whatever the skill's place"

// findingFlags say which skills a command works on, and under what configuration.
func findingFlags(category, clientUsage string) []cli.Flag {
	return slices.Concat(
		[]cli.Flag{listFlag(category, "client", clientUsage)},
		configFlags(category),
		[]cli.Flag{switchFlag(category, "no-ignore", "enter what .gitignore excludes")},
	)
}

func configFlags(category string) []cli.Flag {
	return []cli.Flag{
		valueFlag(category, "config", "use this configuration `FILE`, and not the nearest"),
		switchFlag(category, "no-config", "use no configuration file"),
	}
}

func strictFlag(category string) cli.Flag {
	return switchFlag(category, "strict", "accept only the specification's six fields and shapes")
}

func changedFlag(category string) cli.Flag {
	return valueFlag(category, "changed-since", "only the skills affected since the git revision `REF`")
}

func lintFlags() []cli.Flag {
	const input, checks, fixes, output = "Input", "Checks", "Fixes", "Output"
	return append(findingFlags(input, targetUsage+": "+strings.Join(client.IDs(), ", ")),
		changedFlag(input),
		valueFlag(input, "stdin-filename", "the `PATH` of the SKILL.md that the path \"-\" reads"),
		switchFlag(input, "pre-commit", "lint the skills that the named, staged files affect"),
		switchFlag(input, "watch", "lint again whenever a file changes"),

		strictFlag(checks),
		listFlag(checks, "select", "run only these `RULES`, separated by commas"),
		listFlag(checks, "ignore", "turn off these `RULES`, separated by commas"),
		switchFlag(checks, "no-suppress", "disregard skilllint-disable comments"),
		valueFlag(checks, "baseline", "report only the findings that are not in this `FILE`"),
		valueFlag(checks, "write-baseline", "record today's findings in this `FILE`, and exit 0"),

		switchFlag(fixes, "fix", "apply the safe fixes of the findings that are shown"),
		switchFlag(fixes, "unsafe-fixes", "with --fix or --diff, also the fixes that guess or rename"),
		switchFlag(fixes, "diff", "print the fixes as a patch instead; exit 1 if there are any"),

		formatFlag(output, report.FormatNames()...),
		listFlag(output, "output", "also write a report to a file, as `FORMAT=FILE`"),
		switchFlag(output, "notes", "show notes too: advice, and portability"),
		switchFlag(output, "quiet", "show only errors"),
		switchFlag(output, "statistics", "show only how many findings each rule has"),
		switchFlag(output, "all", "show every finding, however often it repeats"),
		valueFlag(output, "fail-on", "exit 1 at this `LEVEL` or worse: error (the default), warning, note, never"),
	)
}

// list returns the values of a flag that may be repeated, or hold several with commas.
func list(c *cli.Context, name string) []string {
	return strings.FieldsFunc(strings.Join(c.StringSlice(name), ","), func(r rune) bool { return r == ',' || r == ' ' })
}
