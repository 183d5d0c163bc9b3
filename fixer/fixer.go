// Package fixer applies the fixes that findings carry, as byte edits to the author's files.
//
// Fixes are tried on an overlay, in rounds. Each round is linted again and checked against
// the guarantees in guard.go, so that no rule has to. Nothing is written until Write.
package fixer

import (
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
)

// Fixer repairs skills in memory.
type Fixer struct {
	Linter *lint.Linter
	// Unsafe allows fixes that go by likeness, pick a reading, rename something or change words in prose.
	Unsafe bool
	// Choose, if set, picks the findings that may be fixed.
	Choose func([]*lint.Finding) []*lint.Finding
	// Isolated says that the caller has searched the project, and nothing in it leads to what is changed.
	// That spares the guard its own search.
	Isolated bool
}

// Outcome is what fixing comes to.
type Outcome struct {
	Patches []*Patch
	// Linter sees the files with the patches made, Found is what it has linted, and Result what it has found wrong.
	Linter *lint.Linter
	Found  *discover.Found
	Result *lint.Result
}

// Candidates returns the findings whose fixes the fixer would try.
func (f *Fixer) Candidates(findings []*lint.Finding) []*lint.Finding {
	findings = slices.Clone(findings)
	if f.Choose != nil {
		findings = f.Choose(findings)
	}
	return slices.DeleteFunc(findings, func(finding *lint.Finding) bool {
		if finding.Fix == nil {
			return true
		}
		return !finding.Fix.Safe && !f.Unsafe
	})
}

// Fix repairs what was found until nothing more can be done. The other skills of its projects are guarded, and not fixed.
func (f *Fixer) Fix(found *discover.Found) *Outcome {
	r := f.start(found)
	for {
		if batches := r.plan(); len(batches) > 0 {
			r.try(batches)
		} else if !r.reconsider() {
			return r.outcome()
		}
	}
}

// Try makes one fix to a skill, which need not come from a finding. The error says which guarantee it would break.
func (f *Fixer) Try(at discover.Location, fix lint.Fix) (*Outcome, error) {
	r := f.start(&discover.Found{Skills: []discover.Location{at}})
	b := r.newBatch(at.Dir)
	b.add(&lint.Finding{Rule: &lint.Rule{}, Fix: &fix})
	r.try([]*batch{b})
	if b.err != nil {
		return nil, b.err
	}
	return r.outcome(), nil
}
