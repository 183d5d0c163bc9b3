package eval

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/secret"
)

// Variant is the skill with one description.
type Variant struct {
	agent.Skill
	Description string
}

// Triggers asks whether the agent chooses the skill.
type Triggers struct {
	Options
	// Variants holds the skill as it is, and then one for each candidate description.
	Variants []Variant
	Queries  []evals.Query

	// counting guards the counts of the queries, since the runs of one may end together.
	counting sync.Mutex
}

func (t *Triggers) compares() bool { return len(t.Variants) > 1 }

// Planned is the number of runs.
func (t *Triggers) Planned() int { return len(t.Variants) * len(t.Queries) * t.Runs }

// Caveats says what is known beforehand to limit the meaning of the results.
func (t *Triggers) Caveats() (notes []string) {
	name := t.Agent.Client.Name
	switch hides := t.Agent.HidesDescriptions(); {
	case hides && t.compares():
		notes = append(notes, name+" normally shows the model no descriptions; they are turned on for this comparison")
	case hides:
		notes = append(notes, name+" shows the model no descriptions, only names, so these runs do not test the description")
	}
	for _, q := range t.Queries {
		if t.Variants[0].IsInvokedBy(q.Text) {
			notes = append(notes, phrase.Quote(q.Text)+" invokes the skill explicitly, so it does not test the description")
		}
	}
	if t.compares() && (evals.Trial{Queries: t.queries()}).In(evals.Validation).Queries == 0 {
		notes = append(notes, "there are too few queries to set any aside for validation")
	}
	return notes
}

// queries returns a copy for one trial to count in and report, with credentials masked.
func (t *Triggers) queries() []evals.Query {
	queries := slices.Clone(t.Queries)
	if t.compares() {
		evals.AssignSplits(queries)
	}
	for i, q := range queries {
		queries[i].Text = secret.Mask(q.Text)
	}
	return queries
}

// Run makes the runs. When ctx ends, it returns what has been finished.
func (t *Triggers) Run(ctx context.Context) (*evals.Triggers, error) {
	trials := make([]evals.Trial, len(t.Variants))
	for i, variant := range t.Variants {
		trials[i] = evals.Trial{Description: secret.Mask(variant.Description), Queries: t.queries()}
	}
	// The runs of a query go together, so that a batch that is stopped has whole results to show.
	done, err := t.runBatch(ctx, t.Variants[0].Skill, t.Planned(), func(ctx context.Context, b *batch, i int) {
		variant, query := i/t.Runs/len(t.Queries), i/t.Runs%len(t.Queries)
		request := agent.Request{Mode: agent.Trigger, Prompt: t.Queries[query].Text, Skill: t.Variants[variant].Skill}
		request.ShowDescriptions = t.compares()
		t.ask(ctx, b, request, &trials[variant].Queries[query])
	})
	if err != nil {
		return nil, err
	}
	answered := slices.ContainsFunc(trials, func(trial evals.Trial) bool { return trial.Total().Rate != nil })
	hit := slices.ContainsFunc(trials, func(trial evals.Trial) bool { return trial.Total().Triggered > 0 })
	if answered && !hit {
		done.Notes = append(done.Notes, "nothing triggered at all, so these runs do not show that the model was offered the skill; "+
			"try a query that it cannot miss")
	}
	return &evals.Triggers{Batch: done, Trials: trials}, nil
}

func (t *Triggers) ask(ctx context.Context, b *batch, request agent.Request, q *evals.Query) {
	result, err := b.run(ctx, request)
	if errors.Is(err, errCutOff) {
		return
	}
	t.counting.Lock()
	defer t.counting.Unlock()
	q.Runs++
	if err != nil {
		q.Errors++
		q.Error = err.Error()
	} else if result.Activated {
		q.Triggered++
	}
	q.Judge(t.Runs)
}
