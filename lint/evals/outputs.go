package evals

import (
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
