package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"
)

// conflicts lists the pairs of flags of which one would have no effect, or a wrong one.
var conflicts = [][2]string{
	{"config", "no-config"}, {"changed-since", "pre-commit"}, {"watch", "pre-commit"},
	{"diff", "fix"}, {"diff", "watch"}, {"diff", "write-baseline"}, {"diff", "format"}, {"diff", "fail-on"},
	{"quiet", "notes"}, {"statistics", "diff"}, {"statistics", "all"},
	{"write-baseline", "watch"}, {"write-baseline", "fail-on"},
	// These pass over skills under the named paths, whose entries a baseline would then drop.
	{"write-baseline", "changed-since"}, {"write-baseline", "pre-commit"},
}

// notWithStandardInput lists the flags that are about files on the disk.
var notWithStandardInput = []string{"watch", "write-baseline", "changed-since", "pre-commit"}

func readsStandardInput(c *cli.Context) bool { return slices.Contains(c.Args().Slice(), "-") }

// isGiven is false for a flag that is turned off or left empty, as scripts do.
func isGiven(c *cli.Context, name string) bool {
	return c.IsSet(name) && c.Value(name) != false && c.Value(name) != ""
}

// checkConflicts is for every command, whichever of these flags it has.
func checkConflicts(c *cli.Context) error {
	for _, pair := range conflicts {
		if isGiven(c, pair[0]) && isGiven(c, pair[1]) {
			return fmt.Errorf("--%s and --%s cannot be used together", pair[0], pair[1])
		}
	}
	return nil
}

// checkLintFlags refuses a flag that would have no effect.
func checkLintFlags(c *cli.Context) error {
	given := func(name string) bool { return isGiven(c, name) }
	if given("unsafe-fixes") && !given("fix") && !given("diff") {
		return errors.New("--unsafe-fixes does nothing without --fix or --diff")
	}
	if given("statistics") && c.String("format") != "text" {
		return errors.New("--statistics is a table in the text format; it does nothing in another")
	}
	if c.IsSet("write-baseline") && !given("write-baseline") {
		return errors.New("--write-baseline needs the name of a file")
	}
	isSameBaseline := filepath.Clean(c.String("baseline")) == filepath.Clean(c.String("write-baseline"))
	if given("baseline") && given("write-baseline") && !isSameBaseline {
		return errors.New("--baseline does nothing with --write-baseline, which records every finding")
	}
	if !readsStandardInput(c) {
		if given("stdin-filename") {
			return errors.New(`--stdin-filename does nothing without the path "-"`)
		}
		return nil
	}
	if !given("stdin-filename") || c.NArg() > 1 || slices.ContainsFunc(notWithStandardInput, given) {
		return errors.New(`"-" goes alone, with --stdin-filename PATH/SKILL.md, since the folder's name and files are part of a skill`)
	}
	return nil
}
