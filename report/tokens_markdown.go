package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
)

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
		if c.isOfOneSkill() {
			c.Skills[0].writeMarkdownDetails(w)
		}
		c.writeMarkdownRepeats(w)
		c.writeMarkdownCatalogs(w)
	})
}

func (c *Cost) writeMarkdownDetails(w *bufio.Writer) {
	fmt.Fprint(w, "\n| Section or file | Tokens |\n|---|--:|\n")
	for _, part := range slices.Concat(c.Sections, c.Files) {
		name := strings.TrimSpace(strings.Repeat("#", part.Level) + " " + part.Name)
		fmt.Fprintf(w, "| %s | %s |\n", markdownCode(name), phrase.Thousands(part.Tokens))
	}
}
