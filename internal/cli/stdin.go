package cli

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// lintStandardInput checks unsaved text. With --fix, standard output is the fixed text and the report goes to standard error.
func (l *linting) lintStandardInput() error {
	raw, err := io.ReadAll(io.LimitReader(l.In, tree.MaxFileSize+1))
	if err != nil {
		return err
	}
	path, text := l.absoluteFlag("stdin-filename"), string(raw)
	l.Linter = l.With(tree.Overlay{path: tree.Text(text)})
	found := &discover.Found{}
	if at := l.Finder.At(path); discover.IsSkillFile(at.Name) {
		found.Skills = []discover.Location{at}
	} else {
		l.say("%s is not a SKILL.md, so it is passed over", l.flags.String("stdin-filename"))
	}
	l.configs.For(path) // a broken configuration fails the run, even for a file that is passed over
	if err := cmp.Or(l.configs.Err(), l.loadBaselines(found.Skills)); err != nil {
		return err
	}
	switch {
	case l.flags.Bool("diff"):
		return l.diff(found, l.Run(found))
	case !l.flags.Bool("fix"):
		return l.report(l.Out, l.Run(found))
	}
	outcome := l.textFixer(path).Fix(found)
	if len(outcome.Patches) > 0 {
		text = outcome.Patches[0].Files[0].After
	}
	// An editor replaces its buffer with the output, so text past the size limit has to go through too.
	if _, err := io.Copy(l.Out, io.MultiReader(strings.NewReader(text), l.In)); err != nil {
		return err
	}
	return l.report(l.Err, outcome.Result)
}

// textFixer makes only the fixes that the text of one file can carry.
func (l *linting) textFixer(path string) *fixer.Fixer {
	goesBeyondText := func(c lint.Change) bool { return c.AbsolutePath != path || c.Rename != "" }
	f := l.fixer()
	f.Choose = func(findings []*lint.Finding) []*lint.Finding {
		return slices.DeleteFunc(l.shown(findings), func(f *lint.Finding) bool {
			return f.Fix == nil || slices.ContainsFunc(f.Fix.Changes, goesBeyondText)
		})
	}
	return f
}
