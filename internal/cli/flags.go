package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/report"
)

func switchFlag(category, name, usage string) cli.Flag {
	return &cli.BoolFlag{Category: category, Name: name, Usage: usage, DisableDefaultText: true}
}

func valueFlag(category, name, usage string) cli.Flag {
	return &cli.StringFlag{Category: category, Name: name, Usage: usage}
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

// findingFlags say which skills a command works on, and under what configuration.
func findingFlags(category string) []cli.Flag {
	return []cli.Flag{
		listFlag(category, "client", "target this `CLIENT`, and not those that a skill's place implies: "+strings.Join(client.IDs(), ", ")),
		valueFlag(category, "config", "use this configuration `FILE` for every skill"),
		switchFlag(category, "no-config", "use no configuration file"),
		switchFlag(category, "no-ignore", "enter what .gitignore excludes"),
	}
}

func changedFlag(category string) cli.Flag {
	return valueFlag(category, "changed-since", "only the skills that are affected by the changes since the git revision `REF`")
}

func lintFlags() []cli.Flag {
	const input, checks, fixes, output = "Input", "Checks", "Fixes", "Output"
	return append(findingFlags(input),
		changedFlag(input),
		valueFlag(input, "stdin-filename", "the `PATH` of the SKILL.md that \"-\" reads from standard input"),
		switchFlag(input, "pre-commit", "the paths are a commit's files: lint the skills that it can affect, if any"),
		switchFlag(input, "watch", "lint again whenever a file changes"),

		switchFlag(checks, "strict", "accept only the specification's six fields, in their exact shapes"),
		listFlag(checks, "select", "run only these `RULES`, separated by commas"),
		listFlag(checks, "ignore", "turn off these `RULES`, separated by commas"),
		switchFlag(checks, "no-suppress", "disregard skilllint-disable comments"),
		valueFlag(checks, "baseline", "report only the findings that are not in this `FILE`"),
		valueFlag(checks, "write-baseline", "record today's findings in this `FILE`, and exit 0"),

		switchFlag(fixes, "fix", "apply the safe fixes of the findings that are shown"),
		switchFlag(fixes, "unsafe-fixes", "with --fix or --diff, also those that go by likeness, rename something or change words"),
		switchFlag(fixes, "diff", "print the fixes as a patch, and write nothing; exit 1 if there are any"),

		formatFlag(output, report.FormatNames()...),
		listFlag(output, "output", "also write a report to a file, as `FORMAT=FILE`"),
		switchFlag(output, "notes", "show notes too: advice, and portability to other clients"),
		switchFlag(output, "quiet", "show only errors"),
		switchFlag(output, "statistics", "show only how many findings each rule has, and how many are fixable"),
		switchFlag(output, "all", "show every finding, however often it repeats"),
		valueFlag(output, "fail-on", "exit 1 on findings of this `LEVEL` or worse: error (the default), warning, note, never"),
	)
}

// list returns the values of a flag that may be repeated, or hold several with commas.
func list(c *cli.Context, name string) []string {
	return strings.FieldsFunc(strings.Join(c.StringSlice(name), ","), func(r rune) bool { return r == ',' || r == ' ' })
}
