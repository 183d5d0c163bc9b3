package fixer

import (
	"maps"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// run is one call of Fix or Try.
type run struct {
	*Fixer
	current *state
	efforts map[string]*effort
	patches patches
	// hasRefused is set once a fix is refused, and movedOn when another is made after that, so that it may now do no harm.
	hasRefused, movedOn bool
}

func (f *Fixer) start(found *discover.Found) *run {
	linter := *f.Linter
	linter.Tracing, linter.Progress = true, nil
	return &run{Fixer: f, current: newState(&linter, found), efforts: map[string]*effort{}, patches: newPatches()}
}

func (r *run) outcome() *Outcome {
	return &Outcome{r.patches.sorted(), r.current.linter, r.current.found, r.current.result}
}

func (r *run) effortOn(owner string) *effort {
	if r.efforts[owner] == nil {
		r.efforts[owner] = &effort{refused: map[fixID]int{}}
	}
	return r.efforts[owner]
}

// plan returns the fixes to try next: for each owner, those that fit together.
func (r *run) plan() (batches []*batch) {
	candidates := byOwner(r.Candidates(r.current.result.Findings))
	for _, owner := range slices.Sorted(maps.Keys(candidates)) {
		e, b := r.effortOn(owner), r.newBatch(owner)
		if e.isSpent() {
			continue
		}
		for _, f := range e.notRefused(candidates[owner]) {
			if e.hasRoomIn(b) && b.fits(f.Fix) {
				b.add(f)
			}
		}
		if len(b.findings) > 0 {
			batches = append(batches, b)
		}
	}
	return batches
}

// try makes the batches on an overlay, and keeps those that the guard accepts. The others get an error.
func (r *run) try(batches []*batch) {
	lint.Parallel(batches, func(b *batch) error {
		b.err = b.stage(r.current.linter.Files())
		return b.err
	})
	batches = withoutRivals(batches)
	if staged := accepted(batches); len(staged) > 0 {
		r.advance(staged)
	}
	for _, b := range batches {
		e := r.effortOn(b.owner)
		e.record(b)
		r.hasRefused = r.hasRefused || len(e.refused) > 0
	}
	if r.hasRefused && len(accepted(batches)) > 0 {
		r.movedOn = true
	}
}

func (r *run) advance(staged []*batch) {
	trial := r.current.next(r.current.linter.With(overlayOf(staged)))
	(&guard{Fixer: r.Fixer, before: r.current, after: trial}).judge(staged)
	kept := accepted(staged)
	for _, b := range kept {
		r.patches.add(b)
	}
	switch len(kept) {
	case 0:
	case len(staged):
		r.current = trial
	default:
		// What the dropped batches do not touch need not be linted a third time.
		dropped := slices.DeleteFunc(slices.Clone(staged), func(b *batch) bool { return b.err == nil })
		linter := r.current.linter.With(overlayOf(kept))
		linter.Keep(trial.linter, overlayOf(dropped).Changes(r.current.linter.Files()))
		r.current = r.current.next(linter)
	}
}

// withoutRivals holds a batch over to the next round if an earlier one changes the same file, as skills that share one do.
func withoutRivals(batches []*batch) []*batch {
	taken := map[string]bool{}
	return slices.DeleteFunc(batches, func(b *batch) bool {
		if b.err != nil {
			return false
		}
		paths := slices.Collect(maps.Keys(b.overlay))
		if slices.ContainsFunc(paths, func(path string) bool { return taken[path] }) {
			return true
		}
		for _, path := range paths {
			taken[path] = true
		}
		return false
	})
}

func accepted(batches []*batch) []*batch {
	return slices.DeleteFunc(slices.Clone(batches), func(b *batch) bool { return b.err != nil })
}

func overlayOf(batches []*batch) tree.Overlay {
	overlay := tree.Overlay{}
	for _, b := range batches {
		maps.Copy(overlay, b.overlay)
	}
	return overlay
}

// reconsider gives refused fixes another try where others have been made since, so that a second run finds nothing to do.
func (r *run) reconsider() bool {
	if !r.movedOn {
		return false
	}
	r.hasRefused, r.movedOn = false, false
	for _, e := range r.efforts {
		clear(e.refused)
	}
	return true
}
