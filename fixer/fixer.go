// Package fixer applies the fixes that findings carry, as byte edits to the author's files.
//
// Fixes are tried on an overlay, in rounds. Each round is linted again and checked against
// the guarantees in guard.go, so that no rule has to. Nothing is written until Write.
package fixer

import (
	"maps"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// Fixer repairs skills in memory.
type Fixer struct {
	Linter *lint.Linter
	// Unsafe allows fixes that go by likeness, pick a reading, rename something or change words in prose.
	Unsafe bool
	// Choose, if set, picks the findings that may be fixed.
	Choose func([]*lint.Finding) []*lint.Finding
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
		return finding.Fix == nil || !f.allows(finding.Fix)
	})
}

func (f *Fixer) allows(fix *lint.Fix) bool { return fix.Safe || f.Unsafe }

// Fix repairs what was found until nothing more can be done.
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
	b, before := r.newBatch(at.Dir), r.current.linter
	b.add(&lint.Finding{Rule: &lint.Rule{}, Fix: &fix})
	if r.try([]*batch{b}); b.err != nil {
		return nil, b.err
	}
	if f.judgeRestOfProject(b, before, r.current.linter); b.err != nil {
		return nil, b.err
	}
	return r.outcome(), nil
}

// judgeRestOfProject lints the other skills that a batch can affect, such as one that links to a heading that it moves.
func (f *Fixer) judgeRestOfProject(b *batch, before, after *lint.Linter) {
	if !b.takesAway() {
		return // that spares an editor the walk
	}
	found, err := before.Finder.Find(b.project.Boundary)
	if err != nil {
		return // it has no other skill
	}
	// A new file takes nothing from another skill, and its name may be one that hundreds of them mention.
	replaced := maps.Clone(b.overlay)
	for path := range replaced {
		if before.Files().Follow(path).Kind == tree.Missing {
			delete(replaced, path)
		}
	}
	was := newState(before, before.Reach(found, replaced.Changes(before.Files())).Found)
	(&guard{f, was, was.next(after)}).judgeBystanders([]*batch{b})
}
