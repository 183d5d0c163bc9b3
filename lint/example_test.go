package lint_test

import (
	"fmt"
	"log"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/rules"
)

func Example() {
	result, err := lint.New(rules.All()).Lint("../testdata/example/skills/invoices")
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("line %d: %s: %s\n", f.Start.Line, f.Rule.ID, f.Consequence)
	}
	// Output:
	// line 3: yaml-unquoted-colon: skipped by Copilot, pi and npx skills; repaired by Claude Code, Codex, Gemini CLI and OpenCode
}
