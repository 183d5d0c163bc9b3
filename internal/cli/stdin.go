package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// lintStandardInput checks unsaved text. With --fix, standard output is the fixed text and the report goes to standard error.
func (l *linting) lintStandardInput() error {
	name := l.flags.String("stdin-filename")
	if name == "" || l.flags.NArg() > 1 || l.flags.Bool("watch") || l.flags.IsSet("write-baseline") {
		return errors.New(`"-" goes alone, with --stdin-filename PATH/SKILL.md, since the folder's name and files are part of a skill`)
	}
	path, err := discover.Absolute(name)
	if err != nil {
		return err
	}
	raw, err := io.ReadAll(io.LimitReader(l.In, tree.MaxFileSize+1))
	if err != nil {
		return err
	}
	if l.settings(path); l.configs.Err() != nil {
		return l.configs.Err()
	}
	at, text, found := l.Finder.At(path), string(raw), &discover.Found{}
	var changes []*fixer.Change
	if !discover.IsSkillFile(at.Name) {
		l.say("%s is not a SKILL.md, so it is passed over", name)
	} else if found.Skills = []discover.Location{at}; l.flags.Bool("fix") || l.flags.Bool("diff") {
		if change := l.fixer().Fix(skill.FromText(at, text)); change != nil {
			changes, text = append(changes, change), change.After
		}
	}
	switch {
	case l.flags.Bool("diff"):
		return l.printDiffs(changes)
	case !l.flags.Bool("fix"):
		return l.report(l.Out, l.Run(found, skill.FromText(at, text)))
	}
	// An editor replaces its buffer with the output, so text past the size limit has to go through too.
	if _, err := io.Copy(l.Out, io.MultiReader(strings.NewReader(text), l.In)); err != nil {
		return err
	}
	return l.report(l.Err, l.Run(found, skill.FromText(at, text)))
}
