package split

import (
	"cmp"
	"math"
	"slices"

	"github.com/skilllint/skilllint/lint/source"
)

func (s *section) canMove() bool {
	return !s.isTitle && s.pin == nil && s.saving.Tokens > 0
}

func savingOf(chosen []*section) (sum Size) {
	for _, s := range chosen {
		sum = sum.plus(s.saving)
	}
	return sum
}

func harmOf(chosen []*section) (sum float64) {
	for _, s := range chosen {
		sum += s.harm
	}
	return sum
}

// A split leaves a twentieth of each budget for the next edit, if that does at most half as much harm again.
const (
	roomFraction = 20
	roomWorth    = 1.5
)

// choose returns the sections, in file order, that save excess for the least harm. If none do, it returns all that can move.
func (b *Body) choose(excess Size) (chosen []*section, isEnough bool) {
	chosen, isEnough = b.cheapest(excess)
	roomy, hasRoom := b.cheapest(excess.plus(Size{b.budget.Tokens / roomFraction, b.budget.Lines / roomFraction}))
	if hasRoom && harmOf(roomy) <= roomWorth*harmOf(chosen) {
		chosen, isEnough = roomy, true
	}
	return slices.SortedFunc(slices.Values(chosen), inFileOrder), isEnough
}

// cheapest solves a knapsack on a tree, nearly and in linear time. It looks for the lowest price
// for the excess at which the sections that are worth moving save enough.
func (b *Body) cheapest(excess Size) (chosen []*section, isEnough bool) {
	low, high := 1.0, 1e15
	if _, chosen = worthMoving(b.root, excess, high, nil); !excess.Within(savingOf(chosen)) {
		return chosen, false
	}
	var short []*section
	for high/low > 1.001 {
		price := math.Sqrt(low * high)
		if _, some := worthMoving(b.root, excess, price, nil); excess.Within(savingOf(some)) {
			high, chosen = price, some
		} else {
			low, short = price, some
		}
	}
	// The last section that the price lets in may be far larger than is needed.
	chosen = withoutSpare(chosen, excess)
	for _, start := range [][]*section{short, nil} {
		if other := withoutSpare(b.completed(start, excess), excess); other != nil && harmOf(other) < harmOf(chosen) {
			chosen = other
		}
	}
	return chosen, true
}

// worthMoving appends the sections at or below s that earn the most over their harm, if saving the excess earns price.
func worthMoving(s *section, excess Size, price float64, chosen []*section) (float64, []*section) {
	before, ofParts := len(chosen), 0.0
	for _, child := range s.children {
		var gain float64
		gain, chosen = worthMoving(child, excess, price, chosen)
		ofParts += gain
	}
	share := func(saving, excess int) float64 {
		if excess <= 0 {
			return 0
		}
		return float64(saving) / float64(excess)
	}
	whole := price*(share(s.saving.Tokens, excess.Tokens)+share(s.saving.Lines, excess.Lines)) - s.harm
	if s.canMove() && whole > ofParts {
		return whole, append(chosen[:before], s)
	}
	return ofParts, chosen
}

// completed adds to a choice that falls short the one section that makes it enough for the least harm, or returns nil.
func (b *Body) completed(short []*section, excess Size) []*section {
	missing := excess.minus(savingOf(short))
	var best *section
	leastHarm := math.Inf(1)
	for _, s := range b.sections {
		above := between(short, source.Span{End: s.Start + 1}, startOf)
		if isTaken := len(above) > 0 && s.Start < above[len(above)-1].end; isTaken || !s.canMove() {
			continue
		}
		replaced := between(short, s.whole(), startOf)
		if harm := s.harm - harmOf(replaced); harm < leastHarm && missing.Within(s.saving.minus(savingOf(replaced))) {
			best, leastHarm = s, harm
		}
	}
	if best == nil {
		return nil
	}
	return append(slices.DeleteFunc(slices.Clone(short), func(s *section) bool { return best.whole().Contains(s.Start) }), best)
}

// withoutSpare leaves in place the most harmful of the sections that are not needed.
func withoutSpare(chosen []*section, excess Size) []*section {
	saved := savingOf(chosen)
	slices.SortStableFunc(chosen, func(a, b *section) int { return cmp.Compare(b.harm, a.harm) })
	return slices.DeleteFunc(chosen, func(s *section) bool {
		isSpare := excess.Within(saved.minus(s.saving))
		if isSpare {
			saved = saved.minus(s.saving)
		}
		return isSpare
	})
}
