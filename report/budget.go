package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/phrase"
)

// CatalogCost is how skills that are installed together fit one client's budget.
type CatalogCost struct {
	Scope  string `json:"scope"`
	Client string `json:"client"`
	Unit   string `json:"unit"`
	Used   int    `json:"used"`
	// Available is the budget less what the client's own skills take.
	Available int      `json:"available"`
	Amount    string   `json:"-"`
	Effect    string   `json:"effect"`
	Losers    []string `json:"lose_description"`
}

// maxLosersNamed keeps the list of skills that lose their description to a few lines.
const maxLosersNamed = 12

func (c CatalogCost) isExceeded() bool { return len(c.Losers) > 0 }

func (c CatalogCost) losers(quote func(string) string) string {
	var names []string
	for _, name := range c.Losers {
		names = append(names, quote(name))
	}
	return phrase.List(phrase.AtMost(maxLosersNamed, names), "and")
}

// writeCatalogs shows every budget for one scope, and for several only those that are exceeded.
func (c *Costs) writeCatalogs(w io.Writer, t Terminal) {
	hasOneScope := !slices.ContainsFunc(c.Catalogs, func(other CatalogCost) bool { return other.Scope != c.Catalogs[0].Scope })
	scope := ""
	for _, catalog := range c.Catalogs {
		if !hasOneScope && !catalog.isExceeded() {
			continue
		}
		if catalog.Scope != scope {
			scope = catalog.Scope
			fmt.Fprintf(w, "\n%s\n", t.paint("Catalog of the skills in "+Plain(scope), color.Bold))
		}
		catalog.writeText(w, t)
	}
}

func (c CatalogCost) writeText(w io.Writer, t Terminal) {
	use := t.block(c.Client+": "+c.Amount, "  ")
	if !c.isExceeded() {
		fmt.Fprint(w, use)
		return
	}
	fmt.Fprintln(w, t.paint(strings.TrimSuffix(use, "\n"), color.FgRed))
	fmt.Fprint(w, t.block("It "+c.Effect+": "+c.losers(Plain), "    "))
}

// recallCatalogs says after a long table that there are exceeded budgets above it.
func (c *Costs) recallCatalogs(w io.Writer, t Terminal) {
	exceeded := slices.DeleteFunc(slices.Clone(c.Catalogs), func(catalog CatalogCost) bool { return !catalog.isExceeded() })
	if len(exceeded) > 0 {
		budgets := phrase.Plural(len(exceeded), "catalog budget")
		fmt.Fprint(w, "\n", t.block("The descriptions exceed "+budgets+"; see above the table.", ""))
	}
}

func (c *Costs) writeMarkdownCatalogs(w *bufio.Writer) {
	for _, catalog := range c.Catalogs {
		if catalog.isExceeded() {
			fmt.Fprintf(w, "\nThe catalog of %s takes %s in %s, which %s: %s.\n", markdownCode(catalog.Scope),
				catalog.Amount, catalog.Client, catalog.Effect, catalog.losers(markdownCode))
		}
	}
}
