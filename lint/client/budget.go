package client

import (
	"slices"
	"strings"
)

// Budget is a limit on the size of a client's catalog.
type Budget struct {
	// Case says when the limit applies, if not always.
	Case string
	Unit string
	// Limit is the whole budget, and Reserved what the client's own skills take of it first.
	Limit, Reserved int
	// Effect says what happens to a catalog that does not fit.
	Effect string
	cost   func(name, description string) int
	// shrinksAll is set when every description is shortened, rather than the last ones dropped.
	shrinksAll bool
}

// Measure returns what the listed skills use, and the names of those that lose description text.
func (b Budget) Measure(verdicts []Verdict) (used int, losers []string) {
	listed := slices.DeleteFunc(slices.Clone(verdicts), func(v Verdict) bool { return !v.Loaded || v.Hidden })
	slices.SortStableFunc(listed, func(a, b Verdict) int { return strings.Compare(a.Name, b.Name) })
	for _, v := range listed {
		if used += b.cost(v.Name, v.Description); used > b.Limit-b.Reserved {
			losers = append(losers, v.Name)
		}
	}
	if b.shrinksAll && losers != nil {
		losers = nil
		for _, v := range listed {
			if b.cost(v.Name, v.Description) > (b.Limit-b.Reserved)/len(listed) {
				losers = append(losers, v.Name)
			}
		}
	}
	return used, losers
}
