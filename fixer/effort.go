package fixer

import (
	"slices"

	"github.com/skilllint/skilllint/lint"
)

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

func (e *effort) isSpent() bool { return e.tries >= maxTries || e.cost >= maxCost }

func (e *effort) hasRoomIn(b *batch) bool { return e.most == 0 || len(b.findings) < e.most }

func (e *effort) record(b *batch) {
	e.tries++
	e.cost += b.cost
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
