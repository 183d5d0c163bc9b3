package split_test

import (
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/rules"
)

// FuzzFit splits any body. A refusal is fine, but a split has to change the body's size.
func FuzzFit(f *testing.F) {
	f.Add(linttest.Expand(strings.Join(pieces, "\n\n")))
	f.Add(linttest.Expand("See [it](#examples).\r\n\r\n## Examples\r\n\r\n«150×[Row](a.md) №. »\r\n"))
	linter := linttest.InMemory(rules.All(), func(s *lint.Settings) { s.MaxTokens, s.MaxLines = 300, 40 })
	f.Fuzz(func(t *testing.T, body string) {
		result, err := run(linttest.Invoices(linter, head+body).Linter, "invoices")
		if err == nil && result.Moves != nil && result.After == result.Before {
			t.Errorf("the size is %+v before and after", result.After)
		}
	})
}
