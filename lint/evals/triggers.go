package evals

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The figures of the guide to optimizing descriptions, at agentskills.io.
const (
	threshold       = 0.5
	validationShare = 0.4
)

// Split is the part of the queries that one belongs to when descriptions are compared.
type Split string

// The splits.
const (
	Train      Split = "train"
	Validation Split = "validation"
)

// Query is a labelled request, and how its runs went.
type Query struct {
	Text          string `json:"query"`
	ShouldTrigger bool   `json:"should_trigger"`
	// Runs counts those that ended, Errors among them.
	Runs      int     `json:"runs"`
	Triggered int     `json:"triggered"`
	Errors    int     `json:"errors"`
	Outcome   Outcome `json:"passed"`
	// Error is the reason for the last of Errors.
	Error string `json:"error,omitempty"`
	Split Split  `json:"split,omitempty"`
}

// Answered counts the runs that were a hit or a miss.
func (q *Query) Answered() int { return q.Runs - q.Errors }

// Judge sets the outcome, once all of the planned runs have ended. A rate on the threshold fails either label.
func (q *Query) Judge(planned int) {
	if q.Runs < planned || q.Answered() == 0 {
		return
	}
	rate := float64(q.Triggered) / float64(q.Answered())
	passes := rate < threshold
	if q.ShouldTrigger {
		passes = rate > threshold
	}
	q.Outcome = Failed
	if passes {
		q.Outcome = Passed
	}
}

// Queries returns the labelled cases, for the skill that goes by these names.
// With all set, a case that has no label is an error.
func (s *Suite) Queries(all bool, names ...string) ([]Query, error) {
	var queries []Query
	for _, c := range s.Cases {
		shouldTrigger, labelled := c.Label(names...)
		if !labelled && !all {
			continue
		}
		if !labelled || c.Prompt == "" {
			return nil, &EntryError{c}
		}
		queries = append(queries, Query{Text: c.Prompt, ShouldTrigger: shouldTrigger})
	}
	return queries, nil
}

// EntryError is the error for a case that is not a query.
type EntryError struct{ Case }

func (e *EntryError) Error() string {
	return fmt.Sprintf("entry %d needs a `query` string and a `should_trigger` of true or false", e.Number)
}

// AssignSplits sets aside part of each label for validation. It goes by a hash of the text, so the
// split is the same on every run and in any order, and a new query moves few others.
func AssignSplits(queries []Query) {
	type hashed struct {
		*Query
		hash string
	}
	byLabel := map[bool][]hashed{}
	for i, q := range queries {
		hash := sha256.Sum256([]byte(q.Text))
		byLabel[q.ShouldTrigger] = append(byLabel[q.ShouldTrigger], hashed{&queries[i], string(hash[:])})
	}
	for _, group := range byLabel {
		slices.SortStableFunc(group, func(a, b hashed) int { return strings.Compare(a.hash, b.hash) })
		setAside := int(math.Round(validationShare * float64(len(group))))
		for i, q := range group {
			q.Split = Train
			if i < setAside {
				q.Split = Validation
			}
		}
	}
}

// Tally adds up some queries.
type Tally struct {
	Queries   int `json:"queries"`
	Passed    int `json:"passed"`
	Failed    int `json:"failed"`
	Unknown   int `json:"unknown"`
	Runs      int `json:"runs"`
	Triggered int `json:"triggered"`
	Errors    int `json:"errors"`
	// Rate is the share of hits among hits and misses, or nil if there were neither.
	Rate *float64 `json:"trigger_rate"`
}

// Trial is the queries, as run with one description.
type Trial struct {
	Description string
	Queries     []Query
}

// Total adds up all of the queries.
func (t Trial) Total() Tally { return t.tally(func(Query) bool { return true }) }

// Labelled adds up the queries of one label.
func (t Trial) Labelled(shouldTrigger bool) Tally {
	return t.tally(func(q Query) bool { return q.ShouldTrigger == shouldTrigger })
}

// In adds up the queries of one split.
func (t Trial) In(split Split) Tally { return t.tally(func(q Query) bool { return q.Split == split }) }

func (t Trial) tally(counts func(Query) bool) (sum Tally) {
	outcomes := map[Outcome]int{}
	for _, q := range t.Queries {
		if counts(q) {
			outcomes[q.Outcome]++
			sum.Queries++
			sum.Runs += q.Runs
			sum.Triggered += q.Triggered
			sum.Errors += q.Errors
		}
	}
	sum.Passed, sum.Failed, sum.Unknown = outcomes[Passed], outcomes[Failed], outcomes[Unknown]
	if answered := sum.Runs - sum.Errors; answered > 0 {
		sum.Rate = rounded(float64(sum.Triggered) / float64(answered))
	}
	return sum
}

// Triggers is the result of `eval triggers`.
type Triggers struct {
	Batch
	// Trials holds the present description, and then each candidate.
	Trials []Trial
}

// Outcome is that of the present description, since a candidate that fails is not in the skill.
func (t *Triggers) Outcome() Outcome {
	switch {
	case t.Stopped != "":
		return Unknown
	case t.Trials[0].Total().Failed > 0:
		return Failed
	case t.incomplete():
		return Unknown
	}
	return Passed
}

func (t *Triggers) incomplete() bool {
	return slices.ContainsFunc(t.Trials, func(trial Trial) bool { return trial.Total().Unknown > 0 })
}

// Best returns the index of the trial that passes most validation queries, and then most train queries.
// The earlier one wins a tie. There is none while any query is unknown, as the counts could not be compared.
func (t *Triggers) Best() (best int, found bool) {
	score := func(i int) []int { return []int{t.Trials[i].In(Validation).Passed, t.Trials[i].In(Train).Passed} }
	for i := range t.Trials {
		if slices.Compare(score(i), score(best)) > 0 {
			best = i
		}
	}
	return best, !t.incomplete()
}
