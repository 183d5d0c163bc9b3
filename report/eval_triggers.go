package report

import (
	"fmt"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/evals"
)

type trialJSON struct {
	Queries []evals.Query `json:"queries"`
	Summary struct {
		evals.Tally
		Should    evals.Tally `json:"should_trigger"`
		ShouldNot evals.Tally `json:"should_not_trigger"`
	} `json:"summary"`
}

type descriptionJSON struct {
	Description string      `json:"description"`
	Present     bool        `json:"present"`
	Best        bool        `json:"best"`
	Train       evals.Tally `json:"train"`
	Validation  evals.Tally `json:"validation"`
	trialJSON
}

func trialAsJSON(trial evals.Trial) trialJSON {
	j := trialJSON{Queries: trial.Queries}
	j.Summary.Tally, j.Summary.Should, j.Summary.ShouldNot = trial.Total(), trial.Labelled(true), trial.Labelled(false)
	return j
}

// Triggers lays out the result of `eval triggers`. The checks are those of the present description.
func Triggers(result *evals.Triggers) *Eval {
	present := result.Trials[0]
	e := &Eval{Batch: result.Batch, Outcome: result.Outcome(), command: "triggers", tables: []evalTable{ratesTable(present)}}
	for _, q := range present.Queries {
		e.checks = append(e.checks, queryCheck(q))
	}
	total := present.Total()
	e.summary = fmt.Sprintf("%s, in %s", tallied(e.checks), phrase.Plural(total.Runs, "run"))
	if total.Errors > 0 {
		e.summary += fmt.Sprintf(" with %s", phrase.Plural(total.Errors, "error"))
	}
	var descriptions []descriptionJSON
	if len(result.Trials) > 1 {
		descriptions = describeTrials(result)
		e.tables = append(e.tables, descriptionTables(descriptions)...)
		e.summary = "The present description: " + e.summary
	}
	e.json = struct {
		Version int `json:"version"`
		evals.Batch
		trialJSON
		Descriptions []descriptionJSON `json:"descriptions,omitempty"`
	}{jsonVersion, result.Batch, trialAsJSON(present), descriptions}
	return e
}

func queryLabel(shouldTrigger bool) string {
	if shouldTrigger {
		return "should trigger"
	}
	return "should not trigger"
}

func hits(some, all int) string { return fmt.Sprintf("%d of %d", some, all) }

func queryCheck(q evals.Query) evalCheck {
	check := evalCheck{outcome: q.Outcome, name: q.Text, result: queryLabel(q.ShouldTrigger)}
	switch {
	case q.Runs == 0:
		check.result += ", not run"
	case q.Answered() == 0:
		check.result += ", no result"
	default:
		check.result += ", did in " + hits(q.Triggered, q.Answered())
	}
	if q.Errors > 0 {
		check.reasons = []string{phrase.Plural(q.Errors, "error") + ": " + q.Error}
	}
	return check
}

func ratesTable(trial evals.Trial) evalTable {
	table := evalTable{{"Queries that", "passed", "runs that triggered", "rate"}}
	for _, label := range []bool{true, false} {
		t := trial.Labelled(label)
		table = append(table, []string{
			queryLabel(label), hits(t.Passed, t.Queries), hits(t.Triggered, t.Runs-t.Errors), figure(t.Rate, percent),
		})
	}
	return table
}

func describeTrials(result *evals.Triggers) (descriptions []descriptionJSON) {
	best, found := result.Best()
	for i, trial := range result.Trials {
		descriptions = append(descriptions, descriptionJSON{
			Description: trial.Description, Present: i == 0, Best: found && i == best,
			Train: trial.In(evals.Train), Validation: trial.In(evals.Validation), trialJSON: trialAsJSON(trial),
		})
	}
	return descriptions
}

// descriptionTables lists only the train queries that a candidate fails. One who has seen the others would write for them.
func descriptionTables(descriptions []descriptionJSON) []evalTable {
	scores := evalTable{{"Description", "train", "validation", "errors", ""}}
	failures := evalTable{{"Failed in train", "with", "label", "triggered"}}
	for i, d := range descriptions {
		name, verdict := fmt.Sprint("candidate ", i), ""
		if d.Present {
			name = "present"
		}
		if d.Best {
			verdict = "best"
		}
		scores = append(scores, []string{
			name + ": " + d.Description, hits(d.Train.Passed, d.Train.Queries), hits(d.Validation.Passed, d.Validation.Queries),
			fmt.Sprint(d.Summary.Errors), verdict,
		})
		for _, q := range d.Queries {
			if !d.Present && q.Split == evals.Train && q.Outcome == evals.Failed {
				failures = append(failures, []string{q.Text, name, queryLabel(q.ShouldTrigger), hits(q.Triggered, q.Answered())})
			}
		}
	}
	if len(failures) == 1 {
		return []evalTable{scores}
	}
	return []evalTable{failures, scores}
}
