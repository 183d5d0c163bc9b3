package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
)

// Question asks after one skill.
type Question struct {
	// Name is what the user calls it, and Alias another name that it is known to have.
	Name, Alias string
	// Known holds skills that may be the one, and that need not be in any client's folders.
	Known []*Summary
}

func (q Question) matches(s *Sighting) bool {
	return slices.ContainsFunc(s.Names, func(name string) bool {
		return strings.EqualFold(name, q.Name) || name == q.Alias
	})
}

// Names returns all that the client's skills may be called.
func (r *Roster) Names() (names []string) {
	for _, s := range r.Skills {
		names = append(names, s.Names...)
	}
	return names
}

// Answer returns what a client has under a name, with whatever reaches its model first.
// Skills outside its folders come up only if it has none inside.
func (l *Linter) Answer(r *Roster, q Question) []*Sighting {
	var inside, outside []*Sighting
	for _, s := range r.Skills {
		switch {
		case !q.matches(s):
		case s.Miss != nil && s.Miss.Kind == discover.Elsewhere:
			outside = append(outside, s)
		default:
			inside = append(inside, s)
		}
	}
	if inside != nil {
		slices.SortStableFunc(inside, func(a, b *Sighting) int { return a.remoteness() - b.remoteness() })
		return inside
	}
	for _, stray := range l.Finder.Strays(r.Roots, q.Name) {
		inside = append(inside, r.Sight(stray, nil))
	}
	if inside != nil {
		return inside[:1]
	}
	for _, known := range q.Known {
		at := discover.Installed{Location: known.Location, Seen: known.Path(), Root: discover.Root{Origin: discover.FromProject}}
		at.Miss = cmp.Or(discover.Misplaced(known.Dir), discover.Unread(r.Client))
		switch s := r.Sight(at, known); {
		case !q.matches(s):
		case len(known.Place.Plugins) > 0 && known.Place.Targets().Has(r.Client):
			s.Remedy = "install the plugin that it is part of"
			return []*Sighting{s}
		default:
			outside = append(outside, s)
		}
	}
	return outside[:min(len(outside), 1)]
}

// remoteness is how far a skill stays from the model.
func (s *Sighting) remoteness() int {
	switch {
	case s.InCatalog():
		return 0
	case s.IsUsable():
		return 1
	}
	return 2
}

// WhereItStands corrects a summary for the clients that would load the skill, and do not find it where it is.
func (l *Linter) WhereItStands(s *Summary) *Summary {
	placed := *s
	placed.Verdicts = slices.Clone(s.Verdicts)
	for i, c := range client.All {
		if miss := l.Finder.Miss(c, s.Place, s.Dir); miss != nil {
			placed.Verdicts[i] = client.Verdict{Reason: miss.Reason}
		}
	}
	return &placed
}
