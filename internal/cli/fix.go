package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
)

func (l *linting) fixer() *fixer.Fixer {
	return &fixer.Fixer{Linter: l.Linter, Unsafe: l.flags.Bool("unsafe-fixes"), Choose: l.shown}
}

// fix writes the fixes, and returns what is left. A skill that cannot be written does not stop the others.
func (l *linting) fix(found *discover.Found, result *lint.Result) (*discover.Found, *lint.Result, error) {
	f := l.fixer()
	l.fixed = 0
	if len(f.Candidates(result.Findings)) == 0 {
		return found, result, nil
	}
	outcome := f.Fix(found)
	fixed, err := l.writePatches(outcome.Patches)
	l.fixed = len(fixed)
	if err = cmp.Or(err, report.Fixed(l.Err, terminalOf(l.Err), fixed)); err == nil {
		return outcome.Found, outcome.Result, nil
	}
	// The disk now has only some of what the outcome has.
	fresh := l.On(tree.Disk())
	found = fresh.Finder.Again(found)
	return found, fresh.Run(found), err
}

// writePatches returns the findings that have been fixed, and says which files could not be written.
func (s *session) writePatches(patches []*fixer.Patch) (fixed []*lint.Finding, err error) {
	failures, interrupted := fixer.Write(patches)
	failed := 0
	for i, failure := range failures {
		if refused, ok := errors.AsType[*fixer.WriteError](failure); ok {
			s.say("%s is left as it was, and so is the rest of its skill: %v", s.Relative(refused.Path), refused.Err)
			failed++
			continue
		}
		fixed = append(fixed, patches[i].Fixed...)
	}
	if failed > 0 {
		err = fmt.Errorf("%s could not be written", phrase.Plural(failed, "file"))
	}
	return fixed, cmp.Or(interrupted, err)
}

// diff prints the fixes as a patch, and returns errFindings if there are any.
func (l *linting) diff(found *discover.Found, result *lint.Result) error {
	f := l.fixer()
	outcome := f.Fix(found)
	if err := cmp.Or(l.printPatches(outcome.Patches), l.writeOutputs(l.newReport(result))); err != nil {
		return err
	}
	if !f.Unsafe {
		f.Unsafe = true
		if more := len(f.Candidates(outcome.Result.Findings)); more > 0 {
			l.say("--unsafe-fixes would also fix %s", phrase.Plural(more, "finding"))
		}
	}
	if len(outcome.Patches) > 0 {
		return errFindings
	}
	return nil
}

// printPatches writes patches for git apply. As in git's own, paths start at the root of the repository.
func (s *session) printPatches(patches []*fixer.Patch) error {
	// A patch has to be exact to apply, so it is made safe only where it is merely looked at.
	isLookedAt, base := isTerminal(s.Out), cmp.Or(s.root(), s.Finder.WorkDir)
	for _, patch := range patches {
		text, err := patch.Diff(base, isLookedAt)
		if err != nil {
			return err
		}
		if isLookedAt {
			text = report.PlainLines(text)
		}
		if _, err := io.WriteString(s.Out, text); err != nil {
			return err
		}
	}
	return nil
}
