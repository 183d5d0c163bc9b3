package report

import (
	"cmp"
	"io"
	"path"
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
)

// Costs is what skills take of an agent's context.
type Costs struct {
	Skills   []*Cost
	Catalogs []CatalogCost
	// Repeats has those that take the most tokens in all first.
	Repeats []Repeat
	// Since is the git revision that changes are measured from, if any.
	Since string
}

// Cost is the tokens of one skill, by tier.
type Cost struct {
	Path   string `json:"path"`
	Folder string `json:"name"`
	// Counted is false when the skill cannot be read or is past a limit.
	Counted   bool `json:"counted"`
	Catalog   int  `json:"catalog"`
	Body      int  `json:"body"`
	Budget    int  `json:"budget"`
	Resources int  `json:"resources"`
	// Change is set when Costs.Since is.
	Change *CostChange `json:"change,omitempty"`
	// Sections is set when there is only one skill.
	Sections []Part `json:"sections,omitempty"`
	Files    []Part `json:"files"`
	// Uncounted names the bundled files that are not in Resources, as they cannot be read or are past a limit.
	Uncounted []string `json:"uncounted,omitempty"`
}

// CostChange is the difference from an earlier revision.
type CostChange struct {
	Catalog int `json:"catalog"`
	Body    int `json:"body"`
}

// Part is a section of the body, with all that is below it, or a bundled file.
type Part struct {
	Name   string `json:"name"`
	Level  int    `json:"level,omitempty"`
	Tokens int    `json:"tokens"`
}

// JSON writes the costs for programs.
func (c *Costs) JSON(w io.Writer) error {
	return buffered(w, document(
		arrayMember("skills", c.Skills, asIs), arrayMember("catalogs", c.Catalogs, asIs), arrayMember("repeats", c.Repeats, asIs),
	))
}

// isOfOneSkill reports whether there are sections and files to show.
func (c *Costs) isOfOneSkill() bool { return len(c.Skills) == 1 && c.Since == "" }

// largestFirst returns the skills with their names: the folder, or the path where folders repeat.
func (c *Costs) largestFirst() (skills []*Cost, names []string) {
	skills = slices.SortedStableFunc(slices.Values(c.Skills), func(a, b *Cost) int { return b.Body - a.Body })
	uses := map[string]int{}
	for _, s := range skills {
		uses[s.Folder]++
	}
	for _, s := range skills {
		if uses[s.Folder] > 1 {
			names = append(names, path.Dir(s.Path))
		} else {
			names = append(names, s.Folder)
		}
	}
	return skills, names
}

// total sums the skills. It is not Counted if one of them is not.
func (c *Costs) total() *Cost {
	total := &Cost{Counted: true, Change: &CostChange{}}
	for _, s := range c.Skills {
		total.Counted = total.Counted && s.Counted
		total.Catalog += s.Catalog
		total.Body += s.Body
		total.Resources += s.Resources
		total.Change.Body += s.growth()
		total.Uncounted = append(total.Uncounted, s.Uncounted...)
	}
	return total
}

// growth is by how many tokens the body has changed.
func (c *Cost) growth() int { return cmp.Or(c.Change, &CostChange{}).Body }

func (c *Cost) number(n int) string {
	if !c.Counted {
		return "?"
	}
	return phrase.Thousands(n)
}

// resources is a lower bound when some files are not counted.
func (c *Cost) resources() string { return atLeast(c.Resources, !c.Counted || c.Uncounted != nil) }

func atLeast(n int, isPartial bool) string {
	switch {
	case !isPartial:
		return phrase.Thousands(n)
	case n == 0:
		return "?"
	}
	return phrase.Thousands(n) + "+"
}

func signed(n int) string {
	if n > 0 {
		return "+" + phrase.Thousands(n)
	}
	return phrase.Thousands(n)
}
