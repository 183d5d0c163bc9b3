package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
	"github.com/skilllint/skilllint/rules"
)

const skillTemplate = `---
name: %s
description: %s
---

# %s

## Steps

[TODO: say what to do, step by step, and how to check the result]
`

// skeleton returns the text of a new skill.
func skeleton(name, description string) string {
	first := chars.Head(name, 1)
	title := strings.ToUpper(first) + strings.ReplaceAll(name[len(first):], "-", " ")
	return fmt.Sprintf(skillTemplate, frontmatter.Scalar(name), frontmatter.Scalar(description), title)
}

func (p *program) newCommand() *cli.Command {
	return &cli.Command{
		Name: "new", Usage: "create a skill that passes --strict", ArgsUsage: "NAME",
		Flags: []cli.Flag{
			valueFlag("", "description", "the `TEXT` that says what the skill does and when to use it"),
			&cli.StringFlag{Name: "dir", Value: ".agents/skills", Usage: "the `FOLDER` to create it in"},
			switchFlag("", "evals", "add the cases and the queries that eval reads"),
		},
		Action: p.withSession((*session).create),
	}
}

func (s *session) create() error {
	name, description := s.flags.Args().First(), chars.Fold(s.flags.String("description"))
	if s.flags.NArg() != 1 {
		return errors.New("new takes one NAME")
	}
	if problem := rules.NameProblem(name); problem != "" {
		return fmt.Errorf("the name %q %s; use up to 64 lowercase letters, digits and single hyphens", name, problem)
	}
	dir := filepath.Join(s.flags.String("dir"), name)
	text := skeleton(name, description)
	if err := s.checkNew(dir, text, description != ""); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	// Making the folder fails if it is there, so nothing is ever overwritten.
	if err := os.Mkdir(dir, 0o777); err != nil {
		return fmt.Errorf("%s: %w", dir, tree.Reason(err))
	}
	path := filepath.Join(dir, discover.FileName)
	err := os.WriteFile(path, []byte(text), 0o666)
	if s.flags.Bool("evals") {
		err = cmp.Or(err, writeEvals(dir, name))
	}
	if err != nil {
		return err
	}
	fmt.Fprintln(s.Out, report.Plain(filepath.ToSlash(path)))
	if description == "" {
		s.say("now fill in its description: what the skill does, and when to use it")
	}
	s.say("replace each [TODO: ...] in it; linting warns until they are gone")
	return nil
}

// checkNew refuses a skill that would have an error, other than a description that is yet to be written.
func (s *session) checkNew(dir, text string, described bool) error {
	path := s.Finder.Absolute(filepath.Join(dir, discover.FileName))
	unsaved := s.With(tree.Overlay{path: tree.Text(text)})
	for _, f := range unsaved.Check(unsaved.Finder.At(path)).Findings() {
		isYetToBeWritten := !described && f.Rule.ID == "description-missing"
		if f.Severity == lint.Error && !isYetToBeWritten {
			return errors.New(f.Message)
		}
	}
	return nil
}

func writeEvals(dir, name string) error {
	err := os.Mkdir(filepath.Join(dir, evals.Folder), 0o777)
	for path, text := range evals.Scaffold(name) {
		err = cmp.Or(err, os.WriteFile(filepath.Join(dir, path), []byte(text), 0o666))
	}
	return err
}
