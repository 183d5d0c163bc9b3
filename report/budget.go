package report

import (
	"bufio"
	"fmt"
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

func (c CatalogCost) losers(quote func(string) string) string {
	var names []string
	for _, name := range c.Losers[:min(len(c.Losers), maxLosersNamed)] {
		names = append(names, quote(name))
	}
	if more := len(c.Losers) - maxLosersNamed; more > 0 {
		names = append(names, phrase.Thousands(more)+" more")
	}
	return phrase.List(names, "and")
}

// writeCatalogs shows every budget for one scope, and for several only those that are exceeded.
func (c *Costs) writeCatalogs(w *bufio.Writer, t Terminal) {
	scope := ""
	for _, catalog := range c.Catalogs {
		if len(catalog.Losers) == 0 && c.Catalogs[0].Scope != c.Catalogs[len(c.Catalogs)-1].Scope {
			continue
		}
		if catalog.Scope != scope {
			scope = catalog.Scope
			fmt.Fprintf(w, "\n%s\n", t.paint("Catalog of the skills in "+Plain(scope), color.Bold))
		}
		use := catalog.Client + ": " + catalog.Amount
		if use = wrap(use, "  ", t.width(80)); len(catalog.Losers) == 0 {
			fmt.Fprint(w, use)
		} else {
			fmt.Fprint(w, t.paint(strings.TrimSuffix(use, "\n"), color.FgRed), "\n", wrap("It "+catalog.Effect+": "+catalog.losers(Plain), "    ", t.width(80)))
		}
	}
}

func (c *Costs) writeMarkdownCatalogs(w *bufio.Writer) {
	for _, catalog := range c.Catalogs {
		if len(catalog.Losers) > 0 {
			fmt.Fprintf(w, "\nThe catalog of %s takes %s in %s, which %s: %s.\n", markdownCode(catalog.Scope),
				catalog.Amount, catalog.Client, catalog.Effect, catalog.losers(markdownCode))
		}
	}
}
