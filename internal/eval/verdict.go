package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/secret"
)

// mark is the grader's word on one assertion.
type mark struct {
	Text, Evidence string
	Passed         *bool
}

// maxFalseStarts bounds the search for JSON in a reply that is full of brackets.
const maxFalseStarts = 200

// readVerdict takes the last list of marks in a reply, since a model may put words or a fence around it.
func readVerdict(reply string, assertions []evals.Assertion) (*evals.Grading, error) {
	var marks []mark
	for rest, falseStarts := reply, 0; falseStarts < maxFalseStarts; {
		start := strings.IndexAny(rest, "[{")
		if start < 0 {
			break
		}
		var value json.RawMessage
		if json.NewDecoder(strings.NewReader(rest[start:])).Decode(&value) != nil {
			rest, falseStarts = rest[start+1:], falseStarts+1
			continue
		}
		if found := marksIn(value); slices.ContainsFunc(found, func(m mark) bool { return m.Passed != nil }) {
			marks = found
		}
		rest = rest[start+len(value):]
	}
	grades, err := gradesOf(marks, assertions)
	if err != nil {
		return nil, fmt.Errorf("the grader's verdict cannot be read: %w", err)
	}
	return evals.NewGrading(grades), nil
}

// marksIn takes the shape that was asked for, skill-creator's, a bare list, or a single mark.
func marksIn(value json.RawMessage) (marks []mark) {
	var verdict struct {
		mark
		Results      []mark `json:"assertion_results"`
		Expectations []mark
	}
	switch {
	case json.Unmarshal(value, &marks) == nil:
		return marks
	case json.Unmarshal(value, &verdict) != nil:
		return nil
	case verdict.Results != nil:
		return verdict.Results
	case verdict.Expectations != nil:
		return verdict.Expectations
	}
	return []mark{verdict.mark}
}

func gradesOf(marks []mark, assertions []evals.Assertion) ([]evals.Grade, error) {
	if marks == nil {
		return nil, errors.New("it holds no results in JSON")
	}
	if len(marks) != len(assertions) {
		return nil, fmt.Errorf("the number of results is %d, and of assertions %d", len(marks), len(assertions))
	}
	grades := make([]evals.Grade, len(marks))
	for i, m := range inOrder(marks, assertions) {
		switch {
		case m.Passed == nil:
			return nil, fmt.Errorf("result %d is neither a pass nor a failure", i+1)
		case *m.Passed && strings.TrimSpace(m.Evidence) == "":
			return nil, fmt.Errorf("result %d is a pass with no evidence", i+1)
		}
		grades[i] = evals.Grade{Text: secret.Mask(assertions[i].Text), Passed: *m.Passed, Evidence: secret.Mask(m.Evidence)}
	}
	return grades, nil
}

// inOrder gives each assertion the mark that repeats its text, and the rest those that are left, in their order.
func inOrder(marks []mark, assertions []evals.Assertion) []mark {
	ordered, left := make([]mark, len(marks)), slices.Clone(marks)
	var unmatched []int
	for i, assertion := range assertions {
		at := slices.IndexFunc(left, func(m mark) bool { return chars.Fold(m.Text) == chars.Fold(assertion.Text) })
		if at < 0 {
			unmatched = append(unmatched, i)
			continue
		}
		ordered[i] = left[at]
		left = slices.Delete(left, at, at+1)
	}
	for at, i := range unmatched {
		ordered[i] = left[at]
	}
	return ordered
}
