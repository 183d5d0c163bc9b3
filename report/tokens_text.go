package report

import (
	"fmt"
	"io"
	"math"
	"slices"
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

// scale labels the mark with the budget, if the skills share one.
func (g gauge) scale(skills []*Cost) string {
	label := "budget"
	if len(skills) > 0 && !slices.ContainsFunc(skills, func(s *Cost) bool { return s.Budget != skills[0].Budget }) {
		label = phrase.Thousands(skills[0].Budget)
	}
	return padRight(padLeft(label+"│", g.mark()+1), g.cells+1)
}

func (g gauge) bar(tokens, budget int) string {
	within, room, over := min((tokens*g.mark()+budget-1)/budget, g.mark()), g.cells-g.mark(), 0
	if tokens > budget {
		share := math.Log(float64(tokens)/float64(budget)) / math.Log(g.most)
		over = min(1+int(share*float64(room-1)), room)
	}
	return g.paint(strings.Repeat("█", within), color.FgGreen) + g.paint(strings.Repeat("·", g.mark()-within), color.Faint) +
		"│" + g.paint(strings.Repeat("█", over), color.FgRed) + strings.Repeat(" ", room-over)
}

// Text writes the costs for a terminal: for one skill its sections and files, and for several a table.
// That comes last and ends in the largest skills, since the end is what stays on the screen.
func (c *Costs) Text(w io.Writer, t Terminal) error {
	var out strings.Builder
	switch {
	case len(c.Skills) == 0 && c.Since != "":
		out.WriteString("No skill has changed.\n")
	case c.isOfOneSkill():
		c.Skills[0].writeDetails(&out, t)
		c.writeCatalogs(&out, t)
	default:
		c.writeCatalogs(&out, t)
		c.writeRepeats(&out, t)
		c.writeTable(&out, t)
	}
	_, err := io.WriteString(w, strings.TrimPrefix(out.String(), "\n"))
	return err
}

// maxRowsOnScreen is about how long a table can be before what is above it has left the screen.
const maxRowsOnScreen = 16

func (c *Costs) writeTable(w io.Writer, t Terminal) {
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
	heading := t.paint(row("Skill", "Catalog", "Body", "Change", g.scale(skills), "Resources"), color.Bold)
	fmt.Fprintf(w, "\n%s\n", heading)
	for i, s := range slices.Backward(skills) {
		bar := g.bar(s.Body, s.Budget)
		fmt.Fprintln(w, row(names[i], s.number(s.Catalog), s.number(s.Body), signed(s.growth()), bar, s.resources()))
	}
	total := c.total()
	catalog, body := atLeast(total.Catalog, !total.Counted), atLeast(total.Body, !total.Counted)
	fmt.Fprintln(w, t.paint(row("Total", catalog, body, signed(total.growth()), blanks(g.cells+1), total.resources()), color.Bold))
	if len(skills) > maxRowsOnScreen {
		fmt.Fprintln(w, heading)
		c.recallCatalogs(w, t)
	}
}

func (c *Cost) writeDetails(w io.Writer, t Terminal) {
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
