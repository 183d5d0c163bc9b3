package evals_test

import (
	"testing"

	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/source"
)

func FuzzRead(f *testing.F) {
	for _, text := range evals.Scaffold("invoices") {
		f.Add(text)
	}
	f.Add(`{"evals": [{"id": 1, "prompt": "a", "files": ["b"], "assertions": ["c", {"text": "d"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if suite, err := evals.Read(source.Decode("", text)); err == nil && suite == nil {
			t.Error("neither a suite nor an error")
		}
	})
}
