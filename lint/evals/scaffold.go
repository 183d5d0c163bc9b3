package evals

import (
	"fmt"
	"strings"

	"github.com/skilllint/skilllint/lint/jsonfile"
)

const placeholderMark = "[TODO:"

// Skills that an earlier `new` made have these, with no mark.
const (
	releasedPrompt   = "A request, as a user would type it."
	releasedExpected = "What a good result looks like."
)

const casesTemplate = `{
  "skill_name": %s,
  "evals": [
    {
      "id": 1,
      "prompt": "[TODO: a task, as a user would type it]",
      "expected_output": "[TODO: what a good result looks like]",
      "files": [],
      "assertions": ["[TODO: one thing that can be checked in the result]"]
    }
  ]
}
`

const queriesTemplate = `[
  {"query": "[TODO: a request that needs this skill]", "should_trigger": true},
  {"query": "[TODO: a request that sounds close, but needs something else]", "should_trigger": false}
]
`

// Scaffold returns both files for a new skill, by their path from its folder.
func Scaffold(skillName string) map[string]string {
	return map[string]string{CasesPath: fmt.Sprintf(casesTemplate, jsonfile.Encode(skillName)), QueriesPath: queriesTemplate}
}

// Placeholder returns the first text in the case that its author has yet to replace, or "".
func (c Case) Placeholder() string {
	texts := []string{c.Prompt, c.Expected}
	for _, assertion := range c.Assertions {
		texts = append(texts, assertion.Text)
	}
	for _, text := range texts {
		if strings.HasPrefix(text, placeholderMark) || text == releasedPrompt || text == releasedExpected {
			return text
		}
	}
	return ""
}
