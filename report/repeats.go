package report

import (
	"bufio"
	"fmt"
	"io"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/phrase"
)

// Repeat is a section that several skills have word for word.
type Repeat struct {
	Name string `json:"name"`
	// Tokens is the cost of one copy.
	Tokens int `json:"tokens"`
	// Skills holds the path of each SKILL.md that has it.
	Skills []string `json:"skills"`
}

// maxRepeatsShown is for people. JSON has them all.
const maxRepeatsShown = 10

func (c *Costs) shownRepeats() (shown []Repeat, more string) {
	if len(c.Repeats) <= maxRepeatsShown {
		return c.Repeats, ""
	}
	return c.Repeats[:maxRepeatsShown], "--format json has " + phrase.Thousands(len(c.Repeats)-maxRepeatsShown) + " more.\n"
}

func (c *Costs) writeRepeats(w io.Writer, t Terminal) {
	shown, more := c.shownRepeats()
	if len(shown) == 0 {
		return
	}
	const title = "Repeated word for word"
	var names []string
	for _, repeat := range shown {
		names = append(names, lineStart(repeat.Name))
	}
	width := widest(names, len(title), t.width(80)*2/5)
	row := func(name, tokens, skills, first string) string {
		start := fmt.Sprintf("%s %7s %7s  ", padRight(clipEnd(name, width), width), tokens, skills)
		return start + clipStart(first, max(8, t.width(80)-columns(start)))
	}
	fmt.Fprintf(w, "\n%s\n", t.paint(row(title, "Tokens", "Skills", "First in"), color.Bold))
	for i, repeat := range shown {
		fmt.Fprintln(w, row(names[i], phrase.Thousands(repeat.Tokens), phrase.Thousands(len(repeat.Skills)), Plain(repeat.Skills[0])))
	}
	fmt.Fprint(w, more)
}

func (c *Costs) writeMarkdownRepeats(w *bufio.Writer) {
	shown, more := c.shownRepeats()
	if len(shown) == 0 {
		return
	}
	fmt.Fprint(w, "\n| Repeated word for word | Tokens | Skills | First in |\n|---|--:|--:|---|\n")
	for _, repeat := range shown {
		fmt.Fprintf(w, "| %s | %s | %s | %s |\n", markdownCode(repeat.Name),
			phrase.Thousands(repeat.Tokens), phrase.Thousands(len(repeat.Skills)), markdownCode(repeat.Skills[0]))
	}
	if more != "" {
		fmt.Fprint(w, "\n", more)
	}
}
