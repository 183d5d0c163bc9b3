package client_test

import (
	"testing"

	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/rules"
)

func TestValuesOfContext(t *testing.T) {
	for value, isWrong := range map[string]bool{"inline": false, "fork": false, "forked": true} {
		text := "---\nname: invoices\ndescription: Converts invoices. Use when the user shares one.\ncontext: " + value + "\n---\nRead it.\n"
		isReported := false
		for _, f := range linttest.Invoices(linttest.InMemory(rules.All(), nil), text).Check().Findings() {
			isReported = isReported || f.Rule.ID == "client-field"
		}
		if isReported != isWrong {
			t.Errorf("context: %s is reported: %t", value, isReported)
		}
	}
}
