package evals

import (
	"math"
	"slices"
)

// Arm is one side of the comparison, named as its folder in the workspace is.
type Arm string

// The arms.
const (
	WithSkill    Arm = "with_skill"
	WithoutSkill Arm = "without_skill"
	OldSkill     Arm = "old_skill"
)

// Timing is a run's timing.json.
type Timing struct {
	Tokens       int   `json:"total_tokens"`
	Milliseconds int64 `json:"duration_ms"`
}

// Grade is the verdict on one assertion.
type Grade struct {
	Text     string `json:"text"`
	Passed   bool   `json:"passed"`
	Evidence string `json:"evidence"`
}

// Grading is a run's grading.json.
type Grading struct {
	Grades  []Grade `json:"assertion_results"`
	Summary struct {
		Passed   int     `json:"passed"`
		Failed   int     `json:"failed"`
		Total    int     `json:"total"`
		PassRate float64 `json:"pass_rate"`
	} `json:"summary"`
}

// NewGrading adds up one or more grades.
func NewGrading(grades []Grade) *Grading {
	g := &Grading{Grades: grades}
	for _, grade := range grades {
		if grade.Passed {
			g.Summary.Passed++
		}
	}
	g.Summary.Total, g.Summary.Failed = len(grades), len(grades)-g.Summary.Passed
	g.Summary.PassRate = *rounded(float64(g.Summary.Passed) / float64(len(grades)))
	return g
}

// Run is one attempt at a case. The zero value is one that was never made.
type Run struct {
	// Timing is set once the task has ended cleanly, and Grading once its assertions are graded.
	Timing  *Timing  `json:"timing"`
	Grading *Grading `json:"grading"`
	// Activated is set when the agent used the skill.
	Activated bool `json:"activated"`
	// Error says why the task or the grading has no result.
	Error string `json:"error,omitempty"`
}

// Comparison is a case, with the same number of runs in each arm.
type Comparison struct {
	// Name is that of its folder in the workspace.
	Name     string `json:"name"`
	Prompt   string `json:"prompt"`
	With     []Run  `json:"with_skill"`
	Baseline []Run  `json:"baseline"`
}

// Outcome fails when an assertion fails with the skill. The baseline may fail, but has to have a result.
func (c Comparison) Outcome() Outcome {
	if slices.ContainsFunc(c.With, func(r Run) bool { return r.Grading != nil && r.Grading.Summary.Failed > 0 }) {
		return Failed
	}
	if slices.ContainsFunc(slices.Concat(c.With, c.Baseline), func(r Run) bool { return r.Timing == nil || r.Error != "" }) {
		return Unknown
	}
	return Passed
}

// Ungraded reports whether the case ran cleanly, and had no assertions.
func (c Comparison) Ungraded() bool { return c.Outcome() == Passed && c.With[0].Grading == nil }

// Outputs is the result of `eval outputs`.
type Outputs struct {
	Batch
	// Iteration is the folder that was written, or "" if no run ended.
	Iteration string
	Baseline  Arm
	Cases     []Comparison
}

// Outcome combines those of the cases.
func (o *Outputs) Outcome() Outcome {
	if o.Stopped != "" {
		return Unknown
	}
	outcome := Passed
	for _, c := range o.Cases {
		outcome = outcome.And(c.Outcome())
	}
	return outcome
}

// Measures holds something for each of the three things that are compared.
type Measures[T any] struct {
	PassRate T `json:"pass_rate"`
	Seconds  T `json:"time_seconds"`
	Tokens   T `json:"tokens"`
}

// Spread describes some values. Both figures are nil when there are none.
type Spread struct {
	Mean   *float64 `json:"mean"`
	Stddev *float64 `json:"stddev"`
}

// Benchmark compares the arms.
type Benchmark struct {
	With, Baseline Measures[Spread]
	// Delta counts only the runs that have a result in both arms, so that an error in one does not tilt it.
	Delta Measures[*float64]
}

// Benchmark adds up the runs.
func (o *Outputs) Benchmark() (b Benchmark) {
	b.With.PassRate, b.Baseline.PassRate, b.Delta.PassRate = o.compare(Run.passRate)
	b.With.Seconds, b.Baseline.Seconds, b.Delta.Seconds = o.compare(Run.seconds)
	b.With.Tokens, b.Baseline.Tokens, b.Delta.Tokens = o.compare(Run.tokens)
	return b
}

// RunSummary is the `run_summary` of benchmark.json.
func (o *Outputs) RunSummary() map[Arm]any {
	b := o.Benchmark()
	return map[Arm]any{WithSkill: b.With, o.Baseline: b.Baseline, "delta": b.Delta}
}

func (r Run) passRate() (value float64, known bool) {
	if r.Grading == nil {
		return 0, false
	}
	return r.Grading.Summary.PassRate, true
}

func (r Run) seconds() (value float64, known bool) {
	if r.Timing == nil {
		return 0, false
	}
	return float64(r.Timing.Milliseconds) / 1000, true
}

// tokens takes none for a provider that reports no usage.
func (r Run) tokens() (value float64, known bool) {
	if r.Timing == nil {
		return 0, false
	}
	return float64(r.Timing.Tokens), r.Timing.Tokens > 0
}

func (o *Outputs) compare(measure func(Run) (float64, bool)) (with, baseline Spread, delta *float64) {
	var withValues, baselineValues, differences []float64
	for _, c := range o.Cases {
		for i := range c.With {
			a, hasA := measure(c.With[i])
			b, hasB := measure(c.Baseline[i])
			if hasA {
				withValues = append(withValues, a)
			}
			if hasB {
				baselineValues = append(baselineValues, b)
			}
			if hasA && hasB {
				differences = append(differences, a-b)
			}
		}
	}
	return spreadOf(withValues), spreadOf(baselineValues), spreadOf(differences).Mean
}

// spreadOf gives the standard deviation of a sample, and zero for a single value.
func spreadOf(values []float64) Spread {
	if len(values) == 0 {
		return Spread{}
	}
	var sum, squares float64
	for _, value := range values {
		sum += value
	}
	mean := sum / float64(len(values))
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return Spread{rounded(mean), rounded(math.Sqrt(squares / float64(max(len(values)-1, 1))))}
}
