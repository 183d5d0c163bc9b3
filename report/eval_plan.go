package report

import (
	"bufio"
	"fmt"
	"io"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/client"
)

// EvalPlan is what an evaluation is about to do.
type EvalPlan struct {
	Client *client.Client
	Runs   int
	// Sum says how the number of runs comes about.
	Sum     string
	Prompts []string
}

// Headline says what it will cost.
func (p *EvalPlan) Headline() string {
	return fmt.Sprintf("%s of %s: %s", phrase.Plural(p.Runs, "run"), p.Client.Name, p.Sum)
}

// Write writes the plan in JSON for that format, and otherwise as text.
func (p *EvalPlan) Write(w io.Writer, format string) error {
	return buffered(w, func(w *bufio.Writer) {
		if format == "json" {
			plan := map[string]any{"version": jsonVersion, "client": p.Client.ID, "planned_runs": p.Runs, "prompts": p.Prompts}
			fmt.Fprintf(w, "%s\n", encode(plan))
			return
		}
		const longestPrompt = 110
		fmt.Fprintf(w, "Would make %s\n", p.Headline())
		for i, prompt := range p.Prompts {
			fmt.Fprintf(w, "%4d. %s\n", i+1, clipEnd(oneLine(prompt), longestPrompt))
		}
	})
}
