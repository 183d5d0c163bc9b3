package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/baseline"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
)

type loadedBaseline struct {
	*baseline.Baseline
	err error
}

// baselineFor returns the baseline of the flag, or else of the configuration for an absolute path. It may be nil.
func (s *session) baselineFor(path string) (*baseline.Baseline, error) {
	if s.baselineFlag != nil {
		return s.readBaseline(*s.baselineFlag)
	}
	return s.readBaseline(s.configs.For(path).Baseline)
}

func (s *session) readBaseline(file string) (*baseline.Baseline, error) {
	if file == "" || s.flags.IsSet("write-baseline") {
		return nil, nil
	}
	loaded := s.baselines.Get(file, func() loadedBaseline {
		b, err := baseline.Read(file)
		if err != nil {
			return loadedBaseline{err: fmt.Errorf("%s: %w", s.shortPath(file), err)}
		}
		return loadedBaseline{Baseline: b}
	})
	return loaded.Baseline, loaded.err
}

// loadBaselines reads those of the skills, so that a mistake in one is said before any work is done.
func (s *session) loadBaselines(skills []discover.Location) error {
	if _, err := s.readBaseline(s.absoluteFlag("baseline")); err != nil {
		return err
	}
	for _, at := range skills {
		b, err := s.baselineFor(at.Path())
		if err != nil {
			return err
		}
		s.Accepted = max(s.Accepted, b.Len())
	}
	return nil
}

// hasUnusedBaseline reports whether the baseline that the overview advises has been written, but not configured.
func (s *session) hasUnusedBaseline() bool {
	if s.baselineFlag != nil || s.flags.Bool("no-config") {
		return false
	}
	path := s.Finder.Absolute(report.BaselineName)
	_, err := os.Stat(path)
	return err == nil && s.configs.For(path).Baseline == ""
}

// notBaselined returns the findings that no baseline covers.
func (s *session) notBaselined(findings []*lint.Finding) []*lint.Finding {
	tallies := map[*baseline.Baseline]*baseline.Tally{}
	isCovered := map[*lint.Finding]bool{}
	// The worst go first, or a hidden note on the same text could take the entry that was written for a warning.
	for _, f := range slices.SortedStableFunc(slices.Values(findings), lint.WorstFirst) {
		b, _ := s.baselineFor(f.AbsolutePath) // one that cannot be read covers nothing
		if b == nil {
			continue
		}
		if tallies[b] == nil {
			tallies[b] = b.Tally()
		}
		isCovered[f] = tallies[b].Covers(f)
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f *lint.Finding) bool { return isCovered[f] })
}

// accept carries out --write-baseline. Standard output gets a report only if one was asked for.
func (l *linting) accept(found *discover.Found, result *lint.Result) error {
	r := l.newReport(result)
	err := cmp.Or(l.writeBaseline(found, result), l.writeOutputs(r))
	if path := l.absoluteFlag("write-baseline"); err == nil && l.configs.For(path).Baseline != path {
		l.say("to use it in every run, the hook and the editor, put `baseline: %s` in a .skilllint.yaml beside it",
			filepath.Base(path))
	}
	if l.flags.IsSet("format") {
		err = cmp.Or(err, l.write(l.Out, l.format, r))
	}
	return err
}

// writeBaseline records the findings that are shown.
func (l *linting) writeBaseline(found *discover.Found, result *lint.Result) error {
	findings := l.shown(result.Findings)
	linted := maps.Clone(found.Named)
	for _, at := range found.Skills {
		linted[at.Dir] = true
	}
	flags := lint.Settings{Selected: l.selected, Ignored: l.ignored}
	checked := func(path, ruleID string) bool {
		for dir := range tree.Upward(path, "") {
			if linted[dir] {
				return !flags.LeavesOut(ruleID)
			}
		}
		return false
	}
	name := l.flags.String("write-baseline")
	data, err := baseline.Encode(l.Finder.Absolute(name), findings, checked)
	if err == nil {
		err = l.writeFile(name, data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	l.say("recorded %s in %s", phrase.Plural(len(findings), "finding"), name)
	return nil
}
