package cli

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/split"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/report"
)

func (p *program) splitCommand() *cli.Command {
	return &cli.Command{
		Name: "split", Usage: "move sections to references/ until a skill fits its budgets", ArgsUsage: "SKILL",
		Description: "A section's heading stays, with a line that says when to read the new file. Links keep working, " +
			"and no word is lost. If that cannot be done, nothing is changed and the exit code is 1.",
		Flags: append([]cli.Flag{
			listFlag("", "section", "move only the section with this `HEADING`; may be repeated"),
			switchFlag("", "diff", "print the split as a patch, and write nothing"),
		}, findingFlags("", targetUsage)...),
		Action: p.withSession((*session).split),
	}
}

func (s *session) split() error {
	at, err := s.oneFolder()
	if err != nil {
		return err
	}
	path := s.Relative(at.Path())
	result, err := s.planSplit(at)
	if errors.Is(err, split.ErrNoSection) {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err != nil {
		s.say("%s is left as it was: %v", path, err)
		return errFindings
	}
	out := s.Out
	if s.flags.Bool("diff") {
		out, err = s.Err, s.printPatches(result.Patches)
	} else {
		_, err = s.writePatches(result.Patches)
	}
	if err != nil {
		return err
	}
	return s.splitReport(path, result).Text(out, terminalOf(out))
}

func (s *session) planSplit(at discover.Location) (*split.Result, error) {
	body, err := split.Read(s.Linter, at)
	if err != nil {
		return nil, err
	}
	if s.flags.IsSet("section") {
		return body.Move(s.flags.StringSlice("section")...)
	}
	return body.Fit()
}

func (s *session) splitReport(path string, result *split.Result) *report.Split {
	r := &report.Split{
		Path: path, IsPreview: s.flags.Bool("diff"),
		Tokens: report.Shrinkage{Before: result.Before.Tokens, After: result.After.Tokens, Budget: result.Budget.Tokens},
		Lines:  report.Shrinkage{Before: result.Before.Lines, After: result.After.Lines, Budget: result.Budget.Lines},
	}
	for _, move := range result.Moves {
		r.Moves = append(r.Moves, report.Move(move))
	}
	for _, other := range result.Relinked {
		r.Relinked = append(r.Relinked, s.Relative(other))
	}
	for _, alias := range result.Aliases {
		r.Aliases = append(r.Aliases, s.Relative(alias))
	}
	return r
}
