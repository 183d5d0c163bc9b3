package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/phrase"
)

// gauge draws tokens against a budget, which is marked two thirds along.
type gauge struct {
	Terminal
	cells int
	// most is how many times the budget fills the rest. That part is logarithmic, so one giant does not flatten the others.
	most float64
}

func (t Terminal) gauge(skills ...*Cost) gauge {
	g := gauge{t, min(18, t.width(80)/5), 2}
	for _, s := range skills {
		g.most = max(g.most, float64(s.Body)/float64(s.Budget))
	}
	return g
}

func (g gauge) mark() int { return g.cells * 2 / 3 }

func (g gauge) bar(tokens, budget int) string {
	within, room, over := min((tokens*g.mark()+budget-1)/budget, g.mark()), g.cells-g.mark(), 0
	if tokens > budget {
		share := math.Log(float64(tokens)/float64(budget)) / math.Log(g.most)
		over = min(1+int(share*float64(room-1)), room)
	}
	return g.paint(strings.Repeat("█", within), color.FgGreen) + g.paint(strings.Repeat("·", g.mark()-within), color.Faint) +
		"│" + g.paint(strings.Repeat("█", over), color.FgRed) + strings.Repeat(" ", room-over)
}

// Text writes the costs for a terminal: a table, or for one skill its sections and files.
func (c *Costs) Text(w io.Writer, t Terminal) error {
	return buffered(w, func(w *bufio.Writer) {
		if c.isOfOneSkill() {
			c.Skills[0].writeDetails(w, t)
		} else {
			c.writeTable(w, t)
		}
		c.writeRepeats(w, t)
		c.writeCatalogs(w, t)
	})
}

func (c *Costs) writeTable(w *bufio.Writer, t Terminal) {
	skills, names := c.largestFirst()
	g, fixed := t.gauge(skills...), len(" Catalog    Body  Resources")+1
	if c.Since != "" {
		fixed += len("  Change")
	}
	width := widest(names, len("Total"), max(8, t.width(80)-fixed-g.cells))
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
	scale := padRight(padLeft(budget, g.mark()+1), g.cells+1)
	fmt.Fprintln(w, t.paint(row("Skill", "Catalog", "Body", "Change", scale, "Resources"), color.Bold))
	change, isPartial := 0, false
	for i, s := range skills {
		changed := cmp.Or(s.Change, &CostChange{}).Body
		fmt.Fprintln(w, row(names[i], s.number(s.Catalog), s.number(s.Body), signed(changed), g.bar(s.Body, s.Budget), s.resources()))
		total.Catalog, total.Body, total.Resources, change = total.Catalog+s.Catalog, total.Body+s.Body, total.Resources+s.Resources, change+changed
		isPartial, total.Uncounted = isPartial || !s.Counted, append(total.Uncounted, s.Uncounted...)
	}
	total.Counted = !isPartial
	fmt.Fprintln(w, t.paint(row("Total", atLeast(total.Catalog, isPartial), atLeast(total.Body, isPartial), signed(change),
		padRight("", g.cells+1), total.resources()), color.Bold))
}

func (c *Cost) writeDetails(w *bufio.Writer, t Terminal) {
	g := t.gauge(c)
	width := min(t.width(80), 100) - g.cells - 10
	tier := func(name, tokens, bar string) {
		row := t.paint(padRight(clipEnd(name, width), width)+padLeft(tokens, 8), color.Bold) + " " + bar
		fmt.Fprintf(w, "\n%s\n", strings.TrimRight(row, " "))
	}
	fmt.Fprintln(w, t.paint(lineStart(c.Path), color.Bold))
	tier("Catalog, always in context", c.number(c.Catalog), "")
	tier("Body, on activation (guideline "+phrase.Thousands(c.Budget)+")", c.number(c.Body), g.bar(c.Body, c.Budget))
	for _, part := range c.Sections {
		name := strings.Repeat("  ", max(part.Level, 1)) + lineStart(part.Name)
		bar := strings.TrimRight(g.bar(part.Tokens, c.Budget), " ")
		fmt.Fprintf(w, "%s%8s %s\n", padRight(clipEnd(name, width), width), phrase.Thousands(part.Tokens), bar)
	}
	tier("Resources, when needed", c.resources(), "")
	for _, part := range c.Files {
		fmt.Fprintf(w, "  %s%8s\n", nameCell(part.Name, width-2), phrase.Thousands(part.Tokens))
	}
	for _, name := range c.Uncounted {
		fmt.Fprintf(w, "  %s%8s\n", nameCell(name, width-2), "?")
	}
}
