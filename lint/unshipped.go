package lint

import (
	"cmp"

	"github.com/skilllint/skilllint/lint/discover"
)

// setAsideUnshipped counts the skills that are not shipped, and lowers the findings in them and around them.
// A fixture is often wrong on purpose, so those get no fix either.
func (l *Linter) setAsideUnshipped(found *discover.Found, result *Result) {
	// A link from a skills folder ships a skill wherever it is kept.
	isLinked := map[string]bool{}
	for _, link := range found.Links {
		if !l.Finder.IsUnshipped(found, link) {
			isLinked[l.files.Follow(link.Path()).Path] = true
		}
	}
	isUnshipped := map[string]bool{}
	for _, s := range result.Skills {
		isUnshipped[s.Path()] = !isLinked[s.Dir] && !isLinked[s.Path()] && l.Finder.IsUnshipped(found, s.Through(l.Finder.FS))
		if isUnshipped[s.Path()] {
			result.Unshipped++
		}
	}
	for i, f := range result.Findings {
		owner := cmp.Or(f.Skill, f.AbsolutePath)
		if _, known := isUnshipped[owner]; !known {
			isUnshipped[owner] = l.Finder.IsUnshipped(found, l.Finder.At(owner))
		}
		if isUnshipped[owner] {
			lowered := *f // the summary keeps its own, for a run that names the skill
			lowered.Severity, lowered.Fix, lowered.Unshipped = min(f.Severity, max(f.Rule.InUnshipped, Note)), nil, true
			result.Findings[i] = &lowered
		}
	}
}
