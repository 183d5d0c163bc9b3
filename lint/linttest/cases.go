package linttest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// CaseSets names the files of cases in testdata/clients: single mistakes, probes of the parsers, and generated mixes.
var CaseSets = []string{"edge", "probe", "mix"}

// Case is one SKILL.md that the real clients were asked about.
type Case struct {
	ID, Folder, File string
	// Text is the file, or Bytes is if it is not UTF-8.
	Text  string
	Bytes []byte
	// Want is set for the edge cases.
	Want struct {
		// Level and Strict are "error", "flag" (warning or error), "quiet" (neither) or "any".
		Level, Strict string
		Lenient       string
		// Fix is "safe" or "unsafe" if it can be repaired, and Fixed is then part of its description.
		Fix, Fixed string
	}
}

// Raw is the bytes of the file.
func (c Case) Raw() string { return c.Text + string(c.Bytes) }

// Cases reads a set of cases. testdata is the path of the repository's testdata folder.
func Cases(t testing.TB, testdata, set string) []Case {
	t.Helper()
	return ReadLines[Case](t, filepath.Join(testdata, "clients", set+".jsonl"))
}

// ReadLines reads a file with one JSON value on each line.
func ReadLines[T any](t testing.TB, path string) (values []T) {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	for line := range bytes.Lines(data) {
		var value T
		Must(t, json.Unmarshal(line, &value))
		values = append(values, value)
	}
	return values
}
