package evals

import "math"

// Outcome is what became of a query, a case or a batch. In JSON it is true, false or null.
type Outcome uint8

// The outcomes. Unknown is for what errors or an early end left open.
const (
	Unknown Outcome = iota
	Passed
	Failed
)

// MarshalJSON implements json.Marshaler.
func (o Outcome) MarshalJSON() ([]byte, error) {
	return []byte([...]string{Unknown: "null", Passed: "true", Failed: "false"}[o]), nil
}

// And combines two outcomes. A failure stands, whatever else is unknown.
func (o Outcome) And(other Outcome) Outcome {
	if o == Passed || other == Failed {
		return other
	}
	return o
}

// Batch is what the results of both commands have. In all results, credentials are already masked.
type Batch struct {
	Skill  string `json:"skill"`
	Client string `json:"client"`
	Model  string `json:"model,omitempty"`
	// Stopped says why the batch ended early.
	Stopped string `json:"stopped,omitempty"`
	// Notes say what limits the meaning of the results.
	Notes []string `json:"notes,omitempty"`
}

// rounded keeps four decimals. A figure is a pointer, so that a missing one is null in JSON.
func rounded(value float64) *float64 { return new(math.Round(value*1e4) / 1e4) }
