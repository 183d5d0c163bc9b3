package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
)

func (l *linting) fixer() *fixer.Fixer {
	return &fixer.Fixer{Linter: l.Linter, Unsafe: l.flags.Bool("unsafe-fixes"), Choose: l.shown}
}

// fixAll works out the change to each skill that has something to fix.
func (l *linting) fixAll(result *lint.Result) []*fixer.Change {
	f := l.fixer()
	changes := lint.Parallel(result.Skills, func(s *lint.Summary) *fixer.Change {
		if len(f.Candidates(s.Findings())) == 0 {
			return nil
		}
		return f.Fix(skill.Load(s.Location))
	})
	return slices.DeleteFunc(changes, func(c *fixer.Change) bool { return c == nil })
}

// applyFixes writes the changes, and returns what is left. A file that cannot be written does not stop the others.
func (l *linting) applyFixes(found *discover.Found, result *lint.Result) (*lint.Result, error) {
	changes := l.fixAll(result)
	if len(changes) == 0 {
		return result, nil
	}
	var fixed []*lint.Finding
	var written []string
	for i, err := range lint.Parallel(changes, (*fixer.Change).Write) {
		change := changes[i]
		if err != nil {
			l.say("%s is left as it was: %v", tree.Relative(l.WorkDir, change.Path()), err)
			continue
		}
		fixed, written = append(fixed, change.Fixed...), append(written, change.Path())
		if change.NewName != change.Name {
			found.Skills[slices.Index(found.Skills, change.Location)].Name = change.NewName
		}
	}
	err := report.Fixed(l.Err, terminalOf(l.Err), fixed)
	if failed := len(changes) - len(written); failed > 0 {
		err = fmt.Errorf("%s could not be fixed", phrase.Plural(failed, "file"))
	}
	l.Refresh(written...)
	return l.Run(found), err
}

func (l *linting) printDiffs(changes []*fixer.Change) error {
	for _, change := range changes {
		patch, err := change.Diff(l.WorkDir)
		if err != nil {
			return err
		}
		// A patch has to be exact to apply, so it is made safe only where it is merely looked at.
		if isTerminal(l.Out) {
			patch = report.PlainLines(secret.Mask(patch))
		}
		if _, err := io.WriteString(l.Out, patch); err != nil {
			return err
		}
	}
	if len(changes) > 0 {
		return errFindings
	}
	return nil
}
