package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/eval"
	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/report"
)

const evalDescription = `Your own signed-in agent does the work, so this spends your tokens.

triggers runs labelled queries, and counts how often the skill is chosen.
outputs runs evals/evals.json with the skill and without it, and grades both.
The exit code is 0 if all pass, 1 if one fails, and 2 if it could not tell.

Examples:
  skilllint eval triggers skills/invoices --dry-run
  skilllint eval triggers skills/invoices --description 'Converts invoices.'
  skilllint eval outputs skills/invoices --against main`

// evalKind is one of the two evaluations.
type evalKind struct {
	plan  func(*evaluation) (*evalPlan, error)
	flags []cli.Flag
	// runs and timeout are the defaults.
	runs    int
	timeout time.Duration
}

func evalKinds() map[string]evalKind {
	const triggers, outputs = "triggers only", "outputs only"
	return map[string]evalKind{
		"triggers": {plan: (*evaluation).planTriggers, runs: 3, timeout: 2 * time.Minute, flags: []cli.Flag{
			valueFlag(triggers, "queries", "read the queries from this `FILE`"),
			listFlag(triggers, "description", "compare this `TEXT` with the present description"),
		}},
		"outputs": {plan: (*evaluation).planOutputs, runs: 1, timeout: 10 * time.Minute, flags: []cli.Flag{
			valueFlag(outputs, "against", "compare with the skill as it was at the git revision `REF`"),
			valueFlag(outputs, "workspace", "write the results below this `DIR` (default: SKILL-workspace, beside the skill)"),
			switchFlag(outputs, "unconfined", "let the agent run commands and write files with no sandbox"),
		}},
	}
}

func (p *program) evalCommand() *cli.Command {
	kinds := evalKinds()
	return &cli.Command{
		Name: "eval", Usage: "ask your own agent whether a skill triggers and helps",
		UsageText: "skilllint eval triggers [flags] SKILL\nskilllint eval outputs [flags] SKILL", Description: evalDescription,
		Flags: slices.Concat([]cli.Flag{
			listFlag("", "client", "run this `CLIENT`, if several are installed: "+agent.IDs(agent.All)),
			valueFlag("", "model", "use this `MODEL`, named as the client names it"),
			&cli.IntFlag{Name: "runs", Usage: "run each query or case `N` times", DefaultText: "3 for triggers, 1 for outputs"},
			&cli.IntFlag{Name: "jobs", Value: 2, Usage: "make `N` runs at once"},
			&cli.StringFlag{Name: "timeout", Usage: "end a run after this `TIME`", DefaultText: "2m for triggers, 10m for outputs"},
			&cli.IntFlag{Name: "max-runs", Value: 100, Usage: "refuse a batch of more than `N` runs, or ask on a terminal"},
			switchFlag("", "dry-run", "say what would be run, and run nothing"),
			formatFlag("", report.EvalFormats...),
		}, kinds["triggers"].flags, kinds["outputs"].flags),
		Action: p.withSession((*session).evaluate),
	}
}

func (s *session) evaluate() error {
	kinds, args := evalKinds(), s.flags.Args()
	kind, known := kinds[args.First()]
	if !known || args.Len() != 2 {
		return errors.New("eval takes `triggers` or `outputs`, and then one skill (see --help)")
	}
	for name, other := range kinds {
		for _, flag := range other.flags {
			if name != args.First() && s.flags.IsSet(flag.Names()[0]) {
				return fmt.Errorf("--%s is for `eval %s`", flag.Names()[0], name)
			}
		}
	}
	options, err := s.evalOptions(kind)
	if err != nil {
		return err
	}
	e, err := s.newEvaluation(options, args.Get(1))
	if err != nil {
		return err
	}
	plan, err := kind.plan(e)
	if err != nil {
		return err
	}
	return e.carryOut(plan)
}

// mostRuns keeps the count of a batch far from overflow, whatever --max-runs says.
const mostRuns = 10_000

func (s *session) evalOptions(kind evalKind) (eval.Options, error) {
	o := eval.Options{Model: s.flags.String("model"), Runs: kind.runs, Jobs: s.flags.Int("jobs"), Timeout: kind.timeout}
	if s.flags.IsSet("runs") {
		o.Runs = s.flags.Int("runs")
	}
	if s.flags.IsSet("timeout") {
		o.Timeout = parseTimeout(s.flags.String("timeout"))
	}
	ids := list(s.flags, "client")
	switch {
	case o.Runs < 1 || o.Runs > mostRuns:
		return o, fmt.Errorf("--runs must be from 1 to %d", mostRuns)
	case o.Jobs < 1:
		return o, errors.New("--jobs must be 1 or more")
	case o.Timeout <= 0:
		return o, errors.New("--timeout must be a time, such as 90s or 5m")
	case strings.HasPrefix(o.Model, "-"):
		return o, errors.New("--model needs the name of a model")
	case len(ids) > 1:
		return o, errors.New("eval runs one client at a time")
	}
	var err error
	o.Agent, err = agent.Choose(strings.Join(ids, ""))
	return o, err
}

// parseTimeout takes a bare number for seconds, and returns zero for what is not a time.
func parseTimeout(text string) time.Duration {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	timeout, _ := time.ParseDuration(text)
	return timeout
}
