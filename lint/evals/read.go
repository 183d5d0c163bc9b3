// Package evals is the model of a skill's evaluations: the files that authors write, and the results of running them.
// It takes and gives text, and opens no file.
package evals

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
)

// Where the files are, from a skill's folder.
const (
	Folder      = "evals"
	CasesPath   = Folder + "/evals.json"
	QueriesName = "eval_queries.json"
	QueriesPath = Folder + "/" + QueriesName
)

// The names that authors give to each part. The guide's name comes first.
var (
	listKeys      = []string{"evals", "cases", "test_cases", "tests", "queries", "eval_queries", "scenarios"}
	promptKeys    = []string{"prompt", "query", "question", "input", "task"}
	expectedKeys  = []string{"expected_output", "ground_truth", "expected"}
	assertionKeys = []string{"assertions", "expectations", "expected_behavior"}
	wordingKeys   = []string{"text", "description", "assertion", "name"}
)

// Suite is an evals.json or an eval_queries.json. A query is a case with a label and little else.
type Suite struct {
	SkillName string
	Cases     []Case

	// top is nil when the file is a bare list.
	top object
}

// Case is one entry of a suite.
type Case struct {
	// Number counts from 1. Name is the entry's name, its id, or else that number.
	Number           int
	Name             string
	Prompt, Expected string
	Inputs           []Input
	Assertions       []Assertion

	fields object
}

// Input is a file that a case needs.
type Input struct {
	Path string
	// Content is set when the file is written out in the case, and not kept in the skill's folder.
	Content *string
}

// Places lists where the file may be, from the skill's folder.
func (in Input) Places() []string { return []string{in.Path, Folder + "/" + in.Path} }

// Assertion is a statement about the result of a case.
type Assertion struct {
	Text string
	// Detail is the JSON of whatever else its author gave, such as a path or a pattern.
	Detail string
}

// Read reads either file, in the guide's shape or another that authors use.
// The error is a *jsonfile.Error for a file that is not JSON.
func Read(file *source.File) (*Suite, error) {
	var top any
	if err := jsonfile.Decode(file, &top); err != nil {
		return nil, err
	}
	suite := &Suite{}
	entries, found := top.([]any)
	if fields, isObject := top.(map[string]any); isObject {
		suite.top = fields
		suite.SkillName = strings.TrimSpace(suite.top.text("skill_name"))
		entries, found = entriesOf(fields)
	}
	if !found {
		return nil, errors.New("it is not a list, and `evals` is missing or not a list")
	}
	for i, entry := range entries {
		suite.Cases = append(suite.Cases, readCase(i+1, fieldsOf(entry, "prompt")))
	}
	return suite, nil
}

func entriesOf(top object) (entries []any, found bool) {
	for _, key := range listKeys {
		if list, isList := top[key].([]any); isList {
			return list, true
		}
	}
	// Some authors keep one list for each label.
	for _, key := range []string{"should_trigger", "should_not_trigger"} {
		list, _ := top[key].([]any)
		for _, item := range list {
			fields := fieldsOf(item, "query")
			fields["should_trigger"] = key == "should_trigger"
			entries = append(entries, map[string]any(fields))
		}
	}
	return entries, entries != nil
}

func readCase(number int, fields object) Case {
	c := Case{
		Number: number, Name: cmp.Or(fields.text("name", "eval_name", "id"), fmt.Sprint(number)),
		Prompt: fields.text(promptKeys...), Expected: fields.text(expectedKeys...), fields: fields,
	}
	for _, item := range fields.items("files") {
		file := fieldsOf(item, "path")
		input := Input{Path: file.text("path", "name")}
		if content, isInline := file["content"].(string); isInline {
			input.Content = &content
		}
		c.Inputs = append(c.Inputs, input)
	}
	for _, item := range fields.items(assertionKeys...) {
		if assertion := readAssertion(fieldsOf(item, "text")); assertion.Text != "" {
			c.Assertions = append(c.Assertions, assertion)
		}
	}
	return c
}

func readAssertion(fields object) Assertion {
	text, rest := fields.text(wordingKeys...), maps.Clone(fields)
	maps.DeleteFunc(rest, func(key string, _ any) bool { return key == "id" || slices.Contains(wordingKeys, key) })
	switch {
	case len(rest) == 0:
		return Assertion{Text: text}
	case text == "":
		return Assertion{Text: jsonfile.Encode(rest)}
	}
	return Assertion{Text: text, Detail: jsonfile.Encode(rest)}
}

// Label says whether the case should trigger the skill that goes by these names, if its author has said.
func (c Case) Label(names ...string) (shouldTrigger, labelled bool) {
	if label, given := c.fields["should_trigger"]; given {
		shouldTrigger, labelled = label.(bool)
		return shouldTrigger, labelled
	}
	if _, given := c.fields["expected_skill"]; !given {
		return false, false
	}
	return slices.ContainsFunc(c.fields.items("expected_skill"), func(skill any) bool {
		name, _ := skill.(string)
		return Names(name, names...)
	}), true
}

// Names reports whether written is one of a skill's names, alone or after its plugin or folder.
func Names(written string, names ...string) bool {
	return slices.Contains(names, written) || slices.Contains(names, path.Base(strings.ReplaceAll(written, ":", "/")))
}

// IsList reports whether the file is a bare list, as the guide's eval_queries.json is.
func (s *Suite) IsList() bool { return s.top == nil }

// Lacks names the first thing that keeps the file from being in the guide's shape for evals.json, or returns "".
func (s *Suite) Lacks() string {
	switch {
	case s.IsList():
		return "the file is a bare list, with no `skill_name` or `evals`"
	case s.SkillName == "":
		return "`skill_name` is missing"
	case s.top["evals"] == nil:
		return "`evals` is missing"
	}
	for _, c := range s.Cases {
		for _, key := range []string{"id", "prompt", "expected_output"} {
			if c.fields[key] == nil {
				return fmt.Sprintf("`%s` is missing from case %d", key, c.Number)
			}
		}
	}
	return ""
}
