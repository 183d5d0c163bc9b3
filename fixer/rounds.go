package fixer

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// state is the files at one step, with what is wrong in them.
type state struct {
	linter *lint.Linter
	found  *discover.Found
	result *lint.Result
	// findings and skills are by owner.
	findings map[string][]*lint.Finding
	skills   map[string]*lint.Summary
}

// ownerOf returns what a finding is fixed and judged as a part of: its skill's folder, or else its own file.
func ownerOf(f *lint.Finding) string {
	if f.Skill != "" {
		return filepath.Dir(f.Skill)
	}
	return f.AbsolutePath
}

func byOwner(findings []*lint.Finding) map[string][]*lint.Finding {
	owned := map[string][]*lint.Finding{}
	for _, f := range findings {
		owned[ownerOf(f)] = append(owned[ownerOf(f)], f)
	}
	return owned
}

func newState(linter *lint.Linter, found *discover.Found) *state {
	s := &state{linter: linter, found: found, result: linter.Run(found), skills: map[string]*lint.Summary{}}
	s.findings = byOwner(s.result.Findings)
	for _, summary := range s.result.Skills {
		s.skills[summary.Dir] = summary
	}
	return s
}

// next lints with a linter that was made from this state's.
func (s *state) next(linter *lint.Linter) *state {
	linter.Progress = nil
	if linter.Finder == s.linter.Finder {
		return newState(linter, s.found)
	}
	return newState(linter, linter.Finder.Again(s.found))
}

// The bounds on the work for one owner. Real skills need two or three tries, and each reads the files again.
const (
	maxTries = 200
	maxCost  = 10_000_000
	// maxAlike is how many refusals of one fix, each in another place, stand for all of its places.
	maxAlike = 3
)

// effort is how far the fixing of one owner has come.
type effort struct {
	tries, cost int
	// most is how many fixes to try at once, or zero for all. It is halved to find a harmful one.
	most int
	// refused counts the refusals of fixes that are alike, which are tried in the order of their findings.
	refused map[fixID]int
}

// fixID tells a fix from the others of its owner, from one round to the next.
type fixID struct{ path, rule, subject, title string }

func idOf(f *lint.Finding) fixID { return fixID{f.AbsolutePath, f.Rule.ID, f.Subject(), f.Fix.Title} }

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
	f.Linter.Tracing = true
	return &run{Fixer: f, current: newState(f.Linter, found), efforts: map[string]*effort{}, patches: newPatches()}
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
		if e.tries >= maxTries || e.cost >= maxCost {
			continue
		}
		for _, f := range e.notRefused(candidates[owner]) {
			if hasRoom := e.most == 0 || len(b.findings) < e.most; hasRoom && b.fits(f.Fix) {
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
	(&guard{r.Fixer, r.current, trial}).judge(staged)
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
		paths := slices.Collect(maps.Keys(b.overlay))
		if b.err != nil {
			return false
		}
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

func (e *effort) record(b *batch) {
	e.tries, e.cost = e.tries+1, e.cost+b.cost
	switch {
	case b.err == nil:
		e.most = min(2*e.most, lint.MaxFindings)
	case len(b.findings) > 1:
		e.most = len(b.findings) / 2
	default:
		e.most = 1
		e.refused[idOf(b.findings[0])]++
	}
}

func (e *effort) notRefused(findings []*lint.Finding) []*lint.Finding {
	seen := map[fixID]int{}
	return slices.DeleteFunc(findings, func(f *lint.Finding) bool {
		id := idOf(f)
		seen[id]++
		return seen[id] <= e.refused[id] || e.refused[id] >= maxAlike
	})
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
