package evals_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
)

func read(t *testing.T, text string) *evals.Suite {
	t.Helper()
	suite, err := evals.Read(source.Decode("", text))
	linttest.Must(t, err)
	return suite
}

var lacking = regexp.MustCompile("bare|`\\w+`")

func TestShapes(t *testing.T) {
	for text, want := range map[string]string{
		`{"skill_name": "a", "evals": [{"id": 7, "prompt": "p", "expected_output": "e", "assertions": ["x"]}]}`: "7 p e [{x }] ",
		"\uFEFF" + `[{"id": "b", "question": "p", "ground_truth": "e", "expected_behavior": "x"}]`:              "b p e [{x }] bare",
		`{"skill_name": "a", "cases": [{"name": "n", "prompt": "p", "assertions": [], "expectations": ["x"]}]}`: "n p  [{x }] `evals`",
		`{"evals": [{"prompt": "p", "assertions": [{"id": 1, "text": "x"}, " ", null]}]}`:                       "1 p  [{x }] `skill_name`",
		`[{"prompt": "p", "assertions": [{"description": "x", "path": "a<b"}, {"max": 2}]}]`:                    `1 p  [{x {"path":"a<b"}} {{"max":2} }] bare`,
		`{"skill_name": "a", "evals": [{"id": 0, "prompt": "p"}]}`:                                              "0 p  [] `expected_output`",
	} {
		suite := read(t, text)
		c := suite.Cases[0]
		got := fmt.Sprintf("%s %s %s %v %s", c.Name, c.Prompt, c.Expected, c.Assertions, lacking.FindString(suite.Lacks()))
		if got != want {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestLabels(t *testing.T) {
	queries, err := read(t, `[
		{"prompt": "yes", "expected_skill": "office:invoices"}, {"prompt": "yes", "expected_skill": ["bills", "invoices"]},
		{"prompt": "no", "expected_skill": "bills"}, {"prompt": "no", "expected_skill": null},
		{"prompt": "no", "expected_skill": "invoices", "should_trigger": false}, {"prompt": "unlabelled"}
	]`).Queries(false, "invoices")
	linttest.Must(t, err)
	if len(queries) != 5 || slices.ContainsFunc(queries, func(q evals.Query) bool { return q.ShouldTrigger != (q.Text == "yes") }) {
		t.Errorf("got %+v", queries)
	}
}

func TestJudge(t *testing.T) {
	for _, test := range []struct {
		runs, triggered, errors int
		should, shouldNot       evals.Outcome
	}{
		{4, 3, 0, evals.Passed, evals.Failed},
		{4, 1, 0, evals.Failed, evals.Passed},
		{4, 2, 0, evals.Failed, evals.Failed},
		{4, 1, 3, evals.Passed, evals.Failed},
		{4, 0, 4, evals.Unknown, evals.Unknown},
		{1, 1, 0, evals.Unknown, evals.Unknown},
	} {
		for label, want := range map[bool]evals.Outcome{true: test.should, false: test.shouldNot} {
			q := evals.Query{ShouldTrigger: label, Runs: test.runs, Triggered: test.triggered, Errors: test.errors}
			if q.Judge(4); q.Outcome != want {
				t.Errorf("%+v: want outcome %d", q, want)
			}
		}
	}
}

func TestSplitIsFixedAndStratified(t *testing.T) {
	var queries []evals.Query
	for i := range 15 {
		queries = append(queries, evals.Query{Text: fmt.Sprint("query ", i), ShouldTrigger: i < 10})
	}
	backward := slices.Clone(queries)
	slices.Reverse(backward)
	evals.AssignSplits(queries)
	evals.AssignSplits(backward)
	if slices.Reverse(backward); !slices.Equal(queries, backward) {
		t.Error("the order of the queries changes the split")
	}
	should, shouldNot := evals.Trial{Queries: queries[:10]}, evals.Trial{Queries: queries[10:]}
	if should.In(evals.Validation).Queries != 4 || shouldNot.In(evals.Validation).Queries != 2 {
		t.Errorf("got %+v", queries)
	}
}

func TestBestGoesByValidation(t *testing.T) {
	trial := func(train, validation evals.Outcome) evals.Trial {
		return evals.Trial{Queries: []evals.Query{{Split: evals.Train, Outcome: train}, {Split: evals.Validation, Outcome: validation}}}
	}
	result := evals.Triggers{Trials: []evals.Trial{
		trial(evals.Passed, evals.Failed), trial(evals.Failed, evals.Passed), trial(evals.Failed, evals.Passed),
	}}
	if best, found := result.Best(); best != 1 || !found {
		t.Errorf("got %d, %t", best, found)
	}
	result.Trials[0] = trial(evals.Passed, evals.Unknown)
	if _, found := result.Best(); found {
		t.Error("an error decided the comparison")
	}
}

func TestDeltaIsOfPairs(t *testing.T) {
	run := func(tokens int) evals.Run { return evals.Run{Timing: &evals.Timing{Tokens: tokens}} }
	b := (&evals.Outputs{Cases: []evals.Comparison{
		{With: []evals.Run{run(100)}, Baseline: []evals.Run{run(90)}},
		{With: []evals.Run{run(300)}, Baseline: []evals.Run{{Error: "timed out"}}},
	}}).Benchmark()
	got := []*float64{b.With.Tokens.Mean, b.With.Tokens.Stddev, b.Baseline.Tokens.Mean, b.Delta.Tokens, b.Delta.PassRate}
	if !reflect.DeepEqual(got, []*float64{new(200.0), new(141.4214), new(90.0), new(10.0), nil}) {
		t.Errorf("got %v, %v, %v, %v and %v", *got[0], *got[1], *got[2], *got[3], got[4])
	}
}
