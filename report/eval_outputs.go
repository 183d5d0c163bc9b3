package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/evals"
)

var armNames = map[evals.Arm]string{evals.WithSkill: "with skill", evals.WithoutSkill: "without skill", evals.OldSkill: "old skill"}

// Outputs lays out the result of `eval outputs`.
func Outputs(result *evals.Outputs) *Eval {
	type caseJSON struct {
		evals.Comparison
		Outcome evals.Outcome `json:"passed"`
	}
	e := &Eval{Batch: result.Batch, Outcome: result.Outcome(), command: "outputs", tables: []evalTable{benchmarkTable(result)}}
	var cases []caseJSON
	for _, c := range result.Cases {
		e.checks = append(e.checks, caseCheck(c, result.Baseline))
		outcome := c.Outcome()
		if c.Ungraded() {
			outcome = evals.Unknown
		}
		cases = append(cases, caseJSON{c, outcome})
	}
	e.summary = tallied(e.checks)
	if result.Iteration != "" {
		e.summary += "; the outputs are in " + result.Iteration
	}
	e.json = struct {
		Version int `json:"version"`
		evals.Batch
		Iteration string     `json:"iteration,omitempty"`
		Cases     []caseJSON `json:"cases"`
		Summary   any        `json:"run_summary"`
	}{jsonVersion, result.Batch, result.Iteration, cases, result.RunSummary()}
	return e
}

func caseCheck(c evals.Comparison, baseline evals.Arm) evalCheck {
	check := evalCheck{
		outcome: c.Outcome(), skipped: c.Ungraded(), name: c.Name,
		result: armResult(evals.WithSkill, c.With) + ", " + armResult(baseline, c.Baseline),
	}
	for _, run := range c.With {
		if run.Grading == nil {
			continue
		}
		for _, grade := range run.Grading.Grades {
			if !grade.Passed {
				check.reasons = append(check.reasons, strings.TrimSuffix(grade.Text+": "+grade.Evidence, ": "))
			}
		}
	}
	check.reasons = slices.Concat(check.reasons, armErrors(evals.WithSkill, c.With), armErrors(baseline, c.Baseline))
	return check
}

func armResult(arm evals.Arm, runs []evals.Run) string {
	passed, total, state := 0, 0, "not run"
	for _, run := range runs {
		switch {
		case run.Grading != nil:
			passed, total = passed+run.Grading.Summary.Passed, total+run.Grading.Summary.Total
		case run.Error != "":
			state = "error"
		case run.Timing != nil:
			state = "ungraded"
		}
	}
	if total > 0 {
		state = hits(passed, total)
	}
	return armNames[arm] + " " + state
}

func armErrors(arm evals.Arm, runs []evals.Run) (reasons []string) {
	for _, run := range runs {
		if run.Error != "" {
			reasons = append(reasons, armNames[arm]+": "+run.Error)
		}
	}
	return slices.Compact(reasons)
}

func benchmarkTable(result *evals.Outputs) evalTable {
	tokens := func(count float64) string { return phrase.Thousands(int(math.Round(count))) }
	seconds := func(time float64) string { return fmt.Sprintf("%.1f s", time) }
	means := func(arm evals.Arm, m evals.Measures[evals.Spread]) []string {
		return []string{armNames[arm], figure(m.PassRate.Mean, percent), figure(m.Tokens.Mean, tokens), figure(m.Seconds.Mean, seconds)}
	}
	signed := func(value *float64, format func(float64) string) string {
		if value != nil && *value >= 0 {
			return "+" + format(*value)
		}
		return figure(value, format)
	}
	b := result.Benchmark()
	return evalTable{
		{"Mean of a run", "pass rate", "tokens", "time"},
		means(evals.WithSkill, b.With),
		means(result.Baseline, b.Baseline),
		{"difference", signed(b.Delta.PassRate, percent), signed(b.Delta.Tokens, tokens), signed(b.Delta.Seconds, seconds)},
	}
}
