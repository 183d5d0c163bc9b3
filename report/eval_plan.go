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
	// Sum says how the number of runs comes about.
	Runs    int
	Sum     string
	Prompts []string
}

// Headline says what it will cost.
func (p *EvalPlan) Headline() string {
	return fmt.Sprintf("%s of %s: %s", phrase.Plural(p.Runs, "run"), p.Client.Name, p.Sum)
}

// Write writes the plan in JSON for that format, and otherwise as text.
func (p *EvalPlan) Write(out io.Writer, format string) error {
	w := bufio.NewWriter(out)
	if format == "json" {
		plan := map[string]any{"version": evalJSONVersion, "client": p.Client.ID, "planned_runs": p.Runs, "prompts": p.Prompts}
		fmt.Fprintf(w, "%s\n", encode(plan))
		return w.Flush()
	}
	fmt.Fprintf(w, "Would make %s\n", p.Headline())
	for i, prompt := range p.Prompts {
		fmt.Fprintf(w, "%4d. %s\n", i+1, clipEnd(oneLine(prompt), 110))
	}
	return w.Flush()
}
