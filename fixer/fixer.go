// Package fixer applies the fixes that findings carry, as byte edits to the author's file.
// It checks each round against the guarantees in guard.go, so that no rule has to.
package fixer

import (
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// maxTries bounds the rounds, accepted and dropped, on one skill. Real files need two or three.
// Each round reads the file again, so a large one gets fewer.
func maxTries(s *skill.Skill) int {
	const budget, yamlWeight = 8_000_000, 12
	return min(100, budget/(1+len(s.Raw)+yamlWeight*s.Frontmatter.Body.Start))
}

// Fixer repairs skills in memory.
type Fixer struct {
	Linter *lint.Linter
	// Unsafe allows fixes that pick a reading, rename something or touch the body.
	Unsafe bool
	// Choose, if set, picks the findings of a skill that may be fixed.
	Choose func([]*lint.Finding) []*lint.Finding
}

// Change is what fixing does to one SKILL.md.
type Change struct {
	discover.Location
	// Before and After are the bytes of the file.
	Before, After string
	// NewName is the file's name afterwards.
	NewName string
	// Fixed holds the findings that were repaired, each as it stood in its round.
	Fixed []*lint.Finding
}

// Candidates returns those of a skill's findings whose fixes the fixer would try.
func (f *Fixer) Candidates(findings []*lint.Finding) []*lint.Finding {
	findings = slices.Clone(findings)
	if f.Choose != nil {
		findings = f.Choose(findings)
	}
	return slices.DeleteFunc(findings, func(finding *lint.Finding) bool { return finding.Fix == nil || !finding.Fix.Safe && !f.Unsafe })
}

// Fix repairs a skill until nothing more can be done. It returns nil if nothing changes.
func (f *Fixer) Fix(original *skill.Skill) *Change {
	if !original.IsText() || original.File.Encode(original.File.Text) != original.Raw {
		return nil // damaged UTF-16 would not be written back as it was
	}
	change := &Change{Location: original.Location, Before: original.Raw}
	current, tries := original, 0
	for progress := true; progress; {
		progress = false
		for _, round := range rounds(f.Candidates(f.Linter.Check(current).Findings())) {
			if tries++; tries > maxTries(original) {
				break
			}
			if next := apply(current, round); (next.Raw != current.Raw || next.Name != current.Name) && acceptable(current, next, round) {
				current, change.Fixed, progress = next, append(change.Fixed, round...), true
				break
			}
		}
	}
	if change.Fixed == nil {
		return nil
	}
	change.After, change.NewName = current.Raw, current.Name
	return change
}

// rounds returns the sets of fixes to try: all that fit together, and failing that each alone.
func rounds(findings []*lint.Finding) [][]*lint.Finding {
	var together []*lint.Finding
	var taken []source.Edit
	var alone [][]*lint.Finding
	for _, finding := range findings {
		if with := source.Sorted(slices.Concat(taken, finding.Fix.Edits)); !overlap(with) {
			together, taken = append(together, finding), with
		}
		alone = append(alone, []*lint.Finding{finding})
	}
	if len(together) < 2 {
		return alone
	}
	return append([][]*lint.Finding{together}, alone...)
}

func overlap(sorted []source.Edit) bool {
	for i := 1; i < len(sorted); i++ {
		if sorted[i].Start < sorted[i-1].End {
			return true
		}
	}
	return false
}

func apply(s *skill.Skill, round []*lint.Finding) *skill.Skill {
	var edits []source.Edit
	at := s.Location
	// Where two fixes insert at one offset, a closing quote has to come before a closing fence.
	for _, finding := range slices.Backward(round) {
		edits = append(edits, finding.Fix.Edits...)
		if finding.Fix.Rename != "" {
			at.Name = finding.Fix.Rename
		}
	}
	return skill.FromText(at, s.File.Encode(source.Apply(s.File.Text, edits)))
}
