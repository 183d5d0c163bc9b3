package split

import (
	"cmp"
	"math"
	"slices"

	"github.com/skilllint/skilllint/lint/source"
)

// goal is what a choice of sections has to do.
type goal struct {
	// excess is how much it has to save.
	excess Size
	// keepsSteps leaves the main steps in place, and all that matters more. What is under a subheading of a step may still move.
	keepsSteps bool
}

func (g goal) allows(s *section) bool {
	if s.isTitle || s.pin != nil || s.saving.Tokens <= 0 {
		return false
	}
	isProcedure := s.role == steps && s.parent.isTitle
	isKept := s.holdsStep || isProcedure || s.role > steps
	return !g.keepsSteps || !isKept
}

func (g goal) isMetBy(chosen []*section) bool { return g.excess.Within(savingOf(chosen)) }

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

// stepsWorth is how many times the harm a choice may do if it leaves the main steps in place.
const stepsWorth = 2

// choose returns the sections, in file order, that save excess for the least harm. If none do, it returns all that can move.
func (b *Body) choose(excess Size) (chosen []*section, isEnough bool) {
	chosen, isEnough = b.cheapestWithRoom(goal{excess: excess})
	// An agent may skip a step that is not in front of it, so steps stay unless it takes a heap of scraps to fit with them.
	if slices.ContainsFunc(chosen, func(s *section) bool { return s.holdsStep }) {
		if others, fits := b.cheapestWithRoom(goal{excess, true}); fits && harmOf(others) <= stepsWorth*harmOf(chosen) {
			chosen = others
		}
	}
	return slices.SortedFunc(slices.Values(chosen), inFileOrder), isEnough
}

func (b *Body) cheapestWithRoom(g goal) (chosen []*section, isEnough bool) {
	chosen, isEnough = b.cheapest(g)
	g.excess = g.excess.plus(Size{b.budget.Tokens / roomFraction, b.budget.Lines / roomFraction})
	if roomy, hasRoom := b.cheapest(g); hasRoom && harmOf(roomy) <= roomWorth*harmOf(chosen) {
		return roomy, true
	}
	return chosen, isEnough
}

// cheapest solves a knapsack on a tree, nearly and in linear time. It looks for the lowest price
// for the excess at which the sections that are worth moving save enough.
func (b *Body) cheapest(g goal) (chosen []*section, isEnough bool) {
	low, high := 1.0, 1e15
	if _, chosen = worthMoving(b.root, g, high, nil); !g.isMetBy(chosen) {
		return chosen, false
	}
	var short []*section
	for high/low > 1.001 {
		price := math.Sqrt(low * high)
		if _, some := worthMoving(b.root, g, price, nil); g.isMetBy(some) {
			high, chosen = price, some
		} else {
			low, short = price, some
		}
	}
	// The last section that the price lets in may be far larger than is needed.
	chosen = withoutSpare(chosen, g.excess)
	for _, start := range [][]*section{short, nil} {
		if other := withoutSpare(b.completed(start, g), g.excess); other != nil && harmOf(other) < harmOf(chosen) {
			chosen = other
		}
	}
	return chosen, true
}

// worthMoving appends the sections at or below s that earn the most over their harm, if saving the excess earns price.
func worthMoving(s *section, g goal, price float64, chosen []*section) (float64, []*section) {
	before, ofParts := len(chosen), 0.0
	for _, child := range s.children {
		var gain float64
		gain, chosen = worthMoving(child, g, price, chosen)
		ofParts += gain
	}
	share := func(saving, excess int) float64 {
		if excess <= 0 {
			return 0
		}
		return float64(saving) / float64(excess)
	}
	whole := price*(share(s.saving.Tokens, g.excess.Tokens)+share(s.saving.Lines, g.excess.Lines)) - s.harm
	if g.allows(s) && whole > ofParts {
		return whole, append(chosen[:before], s)
	}
	return ofParts, chosen
}

// completed adds to a choice that falls short the one section that makes it enough for the least harm, or returns nil.
func (b *Body) completed(short []*section, g goal) []*section {
	missing := g.excess.minus(savingOf(short))
	var best *section
	leastHarm := math.Inf(1)
	for _, s := range b.sections {
		above, found := source.LastAt(short, s.Start, startOf)
		if isTaken := found && s.Start < above.end; isTaken || !g.allows(s) {
			continue
		}
		replaced := source.StartingIn(short, s.whole(), startOf)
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
