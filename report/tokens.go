package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/phrase"
)

// Costs is what skills take of an agent's context.
type Costs struct {
	Skills   []*Cost
	Catalogs []CatalogCost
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
	return buffered(w, func(w *bufio.Writer) {
		fmt.Fprintf(w, "{\"version\": %d,\n \"skills\": ", jsonVersion)
		writeArray(w, c.Skills, func(cost *Cost) any { return cost })
		fmt.Fprint(w, ",\n \"catalogs\": ")
		writeArray(w, c.Catalogs, func(cost CatalogCost) any { return cost })
		fmt.Fprint(w, "}\n")
	})
}

func (c *Costs) largestFirst() ([]*Cost, []string) {
	skills := slices.SortedStableFunc(slices.Values(c.Skills), func(a, b *Cost) int { return b.Body - a.Body })
	return skills, rowNames(skills, func(cost *Cost) (string, string) { return cost.Path, cost.Folder })
}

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

// bar draws tokens against a budget, which is marked two thirds along.
func (t Terminal) bar(tokens, budget, width int) string {
	mark := width * 2 / 3
	filled := min((tokens*mark+budget-1)/budget, width)
	within, over := strings.Repeat("█", min(filled, mark)), strings.Repeat("█", max(filled-mark, 0))
	return t.paint(within, color.FgGreen) + t.paint(strings.Repeat("·", max(mark-filled, 0)), color.Faint) + "│" + t.paint(over, color.FgRed) + padRight("", width-max(filled, mark))
}

// Text writes the costs for a terminal: a table, or for one skill its sections and files.
func (c *Costs) Text(w io.Writer, t Terminal) error {
	return buffered(w, func(w *bufio.Writer) {
		if len(c.Skills) == 1 && c.Since == "" {
			c.Skills[0].writeDetails(w, t)
		} else {
			c.writeTable(w, t)
		}
		c.writeCatalogs(w, t)
	})
}

func (c *Costs) writeTable(w *bufio.Writer, t Terminal) {
	skills, names := c.largestFirst()
	barWidth, fixed := min(18, t.width(80)/5), len(" Catalog    Body  Resources")+1
	if c.Since != "" {
		fixed += len("  Change")
	}
	width := widest(names, len("Total"), max(8, t.width(80)-fixed-barWidth))
	row := func(name, catalog, body, change, bar, resources string) string {
		if c.Since != "" {
			body = padLeft(body, 7) + padLeft(change, 8)
		}
		return fmt.Sprintf("%s %7s %7s %s %9s", nameCell(name, width), catalog, body, bar, resources)
	}
	budget, total := "", Cost{}
	if len(skills) > 0 {
		budget = phrase.Thousands(skills[0].Budget) + "│"
	}
	fmt.Fprintln(w, t.paint(row("Skill", "Catalog", "Body", "Change", padRight(padLeft(budget, barWidth*2/3+1), barWidth+1), "Resources"), color.Bold))
	change, isPartial := 0, false
	for i, s := range skills {
		changed := cmp.Or(s.Change, &CostChange{}).Body
		fmt.Fprintln(w, row(names[i], s.number(s.Catalog), s.number(s.Body), signed(changed), t.bar(s.Body, s.Budget, barWidth), s.resources()))
		total.Catalog, total.Body, total.Resources, change = total.Catalog+s.Catalog, total.Body+s.Body, total.Resources+s.Resources, change+changed
		isPartial, total.Uncounted = isPartial || !s.Counted, append(total.Uncounted, s.Uncounted...)
	}
	total.Counted = !isPartial
	fmt.Fprintln(w, t.paint(row("Total", atLeast(total.Catalog, isPartial), atLeast(total.Body, isPartial), signed(change),
		padRight("", barWidth+1), total.resources()), color.Bold))
}

func (c *Cost) writeDetails(w *bufio.Writer, t Terminal) {
	barWidth := min(18, t.width(80)/5)
	width := min(t.width(80), 100) - barWidth - 10
	tier := func(name, tokens, bar string) {
		fmt.Fprintf(w, "\n%s%s\n", t.paint(padRight(clipEnd(name, width), width)+padLeft(tokens, 8), color.Bold), strings.TrimRight(" "+bar, " "))
	}
	fmt.Fprintln(w, t.paint(lineStart(c.Path), color.Bold))
	tier("Catalog, always in context", c.number(c.Catalog), "")
	tier("Body, on activation (guideline "+phrase.Thousands(c.Budget)+")", c.number(c.Body), t.bar(c.Body, c.Budget, barWidth))
	for _, part := range c.Sections {
		name := strings.Repeat("  ", max(part.Level, 1)) + lineStart(part.Name)
		fmt.Fprintf(w, "%s%8s %s\n", padRight(clipEnd(name, width), width), phrase.Thousands(part.Tokens), strings.TrimRight(t.bar(part.Tokens, c.Budget, barWidth), " "))
	}
	tier("Resources, when needed", c.resources(), "")
	for _, part := range c.Files {
		fmt.Fprintf(w, "  %s%8s\n", nameCell(part.Name, width-2), phrase.Thousands(part.Tokens))
	}
	for _, name := range c.Uncounted {
		fmt.Fprintf(w, "  %s%8s\n", nameCell(name, width-2), "?")
	}
}

// Markdown writes the costs for a job summary.
func (c *Costs) Markdown(w io.Writer) error {
	return buffered(w, func(w *bufio.Writer) {
		skills, names := c.largestFirst()
		if c.Since == "" {
			fmt.Fprint(w, "### Tokens\n\n")
		} else {
			fmt.Fprintf(w, "### Tokens, and their change since %s\n\n", markdownCode(c.Since))
		}
		if len(skills) == 0 {
			fmt.Fprint(w, "No skill has changed.\n")
			return
		}
		fmt.Fprint(w, "| Skill | Catalog | Body | Resources |\n|---|--:|--:|--:|\n")
		for i, s := range skills[:min(len(skills), maxMarkdownRows)] {
			catalog, body := s.number(s.Catalog), s.number(s.Body)
			if s.Body > s.Budget {
				body = "**" + body + "**"
			}
			if s.Change != nil {
				catalog, body = catalog+" ("+signed(s.Change.Catalog)+")", body+" ("+signed(s.Change.Body)+")"
			}
			fmt.Fprintf(w, "| %s | %s | %s | %s |\n", markdownCode(names[i]), catalog, body, s.resources())
		}
		if more := len(skills) - maxMarkdownRows; more > 0 {
			fmt.Fprintf(w, "\n%s smaller skills are not listed here.\n", phrase.Thousands(more))
		}
		c.writeMarkdownDetails(w)
		c.writeMarkdownCatalogs(w)
	})
}

func (c *Costs) writeMarkdownDetails(w *bufio.Writer) {
	if len(c.Skills) == 1 && c.Since == "" {
		fmt.Fprint(w, "\n| Section or file | Tokens |\n|---|--:|\n")
		for _, part := range slices.Concat(c.Skills[0].Sections, c.Skills[0].Files) {
			fmt.Fprintf(w, "| %s | %s |\n", markdownCode(strings.TrimSpace(strings.Repeat("#", part.Level)+" "+part.Name)), phrase.Thousands(part.Tokens))
		}
	}
}
