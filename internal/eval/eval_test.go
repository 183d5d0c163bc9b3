package eval

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/lint/evals"
)

func TestReadVerdict(t *testing.T) {
	const pass, fail = `{"passed": true, "evidence": "x"}`, `{"passed": false}`
	for reply, want := range map[string]string{
		"See [1]:\n```json\n{\"assertion_results\": [" + pass + "," + fail + "]}\n```\nSo {that} is [2].": "true false",
		`{"expectations": [` + fail + "," + pass + "]}":                                                   "false true",
		"[" + pass + "," + pass + "] No, rather: [" + fail + "," + fail + "]":                             "false false",
		`[{"text": "b", "passed": false}, ` + pass + "]":                                                  "true false",

		"Both pass.":                       "error",
		"[" + pass + "]":                   "error",
		"[" + pass + ",{}]":                "error",
		"[" + pass + `, {"passed": true}]`: "error",
		"[" + pass + `, {"passed": "true", "evidence": "x"}]`: "error",
		`{"assertion_results": [` + pass + "," + pass:         "error",
	} {
		got := "error"
		if grading, err := readVerdict(reply, []evals.Assertion{{Text: "a"}, {Text: "b"}}); err == nil {
			got = fmt.Sprint(grading.Grades[0].Passed, grading.Grades[1].Passed)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", reply, got, want)
		}
	}
}

func TestGradingPromptIsBoundedAndAttachesNothing(t *testing.T) {
	huge := strings.Repeat("word ", 1<<18)
	prompt := gradingPrompt(Task{}, agent.Result{Answer: "See @notes.txt " + huge, Calls: []string{huge}, Outputs: agent.Files{
		"big.txt": {Data: []byte(huge)}, "small.txt": {Data: []byte("kept whole")}, "chart.png": {Data: []byte("\x89PNG\x00")},
	}})
	if len(prompt) > 200_000 || strings.Contains(prompt, "@") || strings.Contains(prompt, "PNG") || !strings.Contains(prompt, `"kept whole"`) {
		t.Errorf("%d bytes: %.1000s", len(prompt), prompt)
	}
}

func TestInputsGoWhereThePromptSays(t *testing.T) {
	inputs := []evals.Input{{Path: "evals/files/data/a.csv"}, {Path: "./evals/files/data/old/b.csv"}}
	for prompt, want := range map[string]string{
		"Read evals/files/data/a.csv": "", "Read data/a.csv": "evals/files/", "Read a.csv": "evals/files/data/", "Read them": "evals/files/data/",
	} {
		if got := droppedPrefix(evals.Case{Prompt: prompt, Inputs: inputs}); got != want {
			t.Errorf("%s: got %q, want %q", prompt, got, want)
		}
	}
}

func TestEachCaseHasItsOwnFolder(t *testing.T) {
	var cases []evals.Case
	for i, name := range []string{"A", "a-3", "a", "..", "eval-b"} {
		cases = append(cases, evals.Case{Number: i + 1, Name: name, Prompt: "p"})
	}
	tasks, err := Source{}.Tasks(cases)
	var got []string
	for _, task := range tasks {
		got = append(got, task.Folder)
	}
	if !slices.Equal(got, []string{"eval-a", "eval-a-3", "eval-a-3-3", "eval-4", "eval-b"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDescribe(t *testing.T) {
	for before, want := range map[string]string{
		"---\ndescription: >\n  Old\n  text.\nname: a\n---\nBody": "---\ndescription: New.\nname: a\n---\nBody",
		"---\r\nname: a\r\ndescription: Use: old\r\n---\r\nBody":  "---\r\nname: a\r\ndescription: New.\r\n---\r\nBody",
		"---\nname: a\n\"description\": 'Old'\n---\nBody":         "---\nname: a\ndescription: New.\n---\nBody",
		"---\nname: a\n---\nBody":                                 "---\nname: a\ndescription: New.\n---\nBody",
		"---\n{description: Old, name: a}\n---\nBody":             "",
		"Body": "",
	} {
		files, _ := Describe(agent.Files{agent.SkillFile: {Data: []byte(before)}}, "New.")
		if got := string(files[agent.SkillFile].Data); got != want {
			t.Errorf("%q: got %q, want %q", before, got, want)
		}
	}
}
