package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/hook"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// hookCommand always exits 0. To most clients, our exit code for a failure means "block the agent".
func (p *program) hookCommand() *cli.Command {
	return &cli.Command{
		Name: "hook", Usage: "tell an agent what is wrong with a skill it has edited", ArgsUsage: "CLIENT",
		Description: "An agent's after-edit hook runs this, with its event on standard input. It always exits 0. " +
			"CLIENT is one of " + strings.Join(hook.IDs(), ", ") + ".",
		SkipFlagParsing: true, // a flag that the parser refused would exit 2
		Action: func(c *cli.Context) error {
			if c.Args().First() == "--help" {
				return cli.ShowSubcommandHelp(c)
			}
			if err := p.answerHook(c); err != nil {
				p.say("hook: %v", err)
			}
			return nil
		},
	}
}

func (p *program) answerHook(c *cli.Context) (err error) {
	// A panic on another goroutine could not be caught, and with one core lint.Parallel starts none.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	args := slices.DeleteFunc(c.Args().Slice(), func(arg string) bool { return arg == "--" })
	if len(args) != 1 {
		return errors.New("it takes one CLIENT and no flags (see --help)")
	}
	agent, err := hook.Named(args[0])
	if err != nil {
		return err
	}
	edit, err := agent.Read(p.In)
	if err != nil || len(edit.Files) == 0 {
		return err
	}
	outcome, err := p.checkEdit(c, edit)
	if err != nil {
		return cmp.Or(agent.Answer(p.Out, hook.Unchecked(err)), err)
	}
	if message := outcome.Message(); message != "" {
		return agent.Answer(p.Out, message)
	}
	return nil
}

// checkEdit returns what a plain run would show of the skills that hold the edited files.
func (p *program) checkEdit(c *cli.Context, edit hook.Edit) (hook.Outcome, error) {
	s, err := p.newSession(c)
	if err != nil {
		return hook.Outcome{}, err
	}
	s.dropsNotes = true
	workDir := s.Finder.WorkDir
	if dir := s.follow(edit.Dir); dir.Kind == tree.Dir {
		workDir = dir.Path
	}
	edited := map[string]bool{}
	for _, file := range edit.Files {
		path := s.Finder.Absolute(file)
		edited[path] = true
		if target := s.Files().Follow(path); target.Kind == tree.File {
			edited[target.Path] = true // a write goes through a link
		}
	}
	s.Finder.WorkDir, s.Finder.Boundary = workDir, boundary(workDir)
	found, err := s.findEdited(edited)
	if err != nil || len(found.Skills)+len(found.Loose) == 0 {
		return hook.Outcome{}, err
	}
	if err := s.loadBaselines(found.Skills); err != nil {
		return hook.Outcome{}, err
	}
	l := &linting{session: s, least: lint.Warning}
	return hook.Outcome{Findings: l.shown(l.Run(found).Findings), Edited: edited, WorkDir: workDir}, s.configs.Err()
}

// findEdited finds the skills that hold some files, which may be gone, and those files that are misplaced skills.
func (s *session) findEdited(files map[string]bool) (*discover.Found, error) {
	var paths []string
	for file := range files {
		skill, isInSkill := s.Finder.Enclosing(file)
		switch {
		case !isInSkill && s.Files().Follow(file).Kind == tree.File:
			paths = append(paths, file)
		case isInSkill && !s.settings(file).Excluded && !s.settings(skill.Path()).Excluded:
			paths = append(paths, skill.Path())
		}
	}
	found, err := s.Finder.Find(paths...)
	if err != nil {
		return nil, err
	}
	// Nobody has asked for these outright, so a fixture that is wrong on purpose is left in peace.
	found.Named = map[string]bool{cmp.Or(s.Finder.Repository(s.Finder.WorkDir), s.Finder.WorkDir): true}
	return found, nil
}
