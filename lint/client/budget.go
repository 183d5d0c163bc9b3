package client

import (
	"html"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
)

// Budget is a limit on the size of a client's catalog.
type Budget struct {
	// Case says when the limit applies, if not always.
	Case string
	// Unusual is set when that is not the case under the client's default settings.
	Unusual bool
	Unit    string
	// Limit is the whole budget, and Reserved what the client's own skills take of it first.
	Limit, Reserved int
	// Effect says what happens to a catalog that does not fit.
	Effect   string
	cost     func(Verdict) int
	overflow overflow
}

// The effects that several budgets have.
const (
	dropsDescriptions    = "drops the descriptions that do not fit"
	shortensDescriptions = "shortens the descriptions to fit"
)

// overflow is what a client does to a catalog that does not fit.
type overflow uint8

const (
	// dropsLast takes the descriptions from the skills whose names come last.
	dropsLast overflow = iota
	// shrinksAll gives each skill an even share.
	shrinksAll
	// keepsFirstLines cuts each description to its first line, and no further.
	keepsFirstLines
)

// Room is what the budget leaves for the user's skills.
func (b Budget) Room() int { return max(b.Limit-b.Reserved, 0) }

// xmlEntry is the cost of an escaped entry with so much markup, in which the name stands so many times.
func xmlEntry(markup, names int) func(Verdict) int {
	return func(v Verdict) int {
		return markup + names*len(v.Name) + chars.UTF16Len(html.EscapeString(v.Description))
	}
}

// Measure returns what the listed skills use, and the names of those that lose description text.
func (b Budget) Measure(verdicts []Verdict) (used int, losers []string) {
	listed := slices.DeleteFunc(slices.Clone(verdicts), func(v Verdict) bool { return !v.Loaded || v.Hidden })
	slices.SortStableFunc(listed, func(a, b Verdict) int { return strings.Compare(a.Name, b.Name) })
	room := b.Room()
	for _, v := range listed {
		if used += b.cost(v); used > room {
			losers = append(losers, v.Name)
		}
	}
	if losers == nil || b.overflow == dropsLast {
		return used, losers
	}
	losers = nil
	for _, v := range listed {
		loses := b.cost(v) > room/len(listed)
		if b.overflow == keepsFirstLines {
			loses = strings.Contains(trimJS(v.Description), "\n")
		}
		if loses {
			losers = append(losers, v.Name)
		}
	}
	return used, losers
}
