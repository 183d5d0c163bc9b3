package client_test

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/linttest"
)

const testdata = "../../testdata"

// observation is what a real client made of one case. Fields that it did not reveal are nil.
type observation struct {
	Case        string  `json:"case"`
	Loaded      bool    `json:"loaded"`
	Name        string  `json:"name,omitempty"`
	Description *string `json:"description,omitempty"`
	InCatalog   *bool   `json:"in_catalog,omitempty"`
}

// comparableText folds white space, and stands a digest in for long text to keep the recordings small.
func comparableText(description string) *string {
	if description = chars.Fold(description); len(description) > 200 {
		description = fmt.Sprintf("%s… sha256:%.6x", chars.Head(description, 20), sha256.Sum256([]byte(description)))
	}
	return &description
}

func (o observation) agrees(v client.Verdict) bool {
	return o.Loaded == v.Loaded && (!o.Loaded || o.Name == v.Name &&
		(o.Description == nil || *o.Description == *comparableText(v.Description)) && (o.InCatalog == nil || *o.InCatalog != v.Hidden))
}

func recordingOf(c *client.Client) string {
	return filepath.Join(testdata, "clients", "recorded", c.ID+".jsonl")
}

// allCases returns every case, with its set in its id.
func allCases(t *testing.T) (cases []linttest.Case) {
	for _, set := range linttest.CaseSets {
		for _, c := range linttest.Cases(t, testdata, set) {
			c.ID = set + "/" + c.ID
			cases = append(cases, c)
		}
	}
	return cases
}

// knownGaps are the cases that the models get wrong, which docs/clients.md describes.
var knownGaps = map[string][]string{
	"claude-code": {"probe/lead-44"},
}

func checkAgreement(t *testing.T, c *client.Client, cases []linttest.Case, observed []observation) {
	if len(observed) != len(cases) {
		t.Fatalf("%d observations for %d cases", len(observed), len(cases))
	}
	linter := linttest.Linter(nil, t.TempDir(), nil)
	for i, example := range cases {
		got := linttest.Unsaved(linter, example.Folder, example.File, example.Raw()).Verdicts.Of(c)
		if o := observed[i]; o.Case != example.ID || o.agrees(got) == slices.Contains(knownGaps[c.ID], example.ID) {
			t.Errorf("%s (%.300q): the client gave %s, the model %.300v; a known gap: %v",
				example.ID, example.Raw(), o, got, slices.Contains(knownGaps[c.ID], example.ID))
		}
	}
}

func (o observation) String() string {
	text := fmt.Sprintf("loaded=%v name=%q", o.Loaded, o.Name)
	if o.Description != nil {
		text += fmt.Sprintf(" description=%q", *o.Description)
	}
	if o.InCatalog != nil {
		text += fmt.Sprintf(" in_catalog=%v", *o.InCatalog)
	}
	return text
}

func TestModelsAgreeWithRecordedClients(t *testing.T) {
	cases := allCases(t)
	for _, c := range client.All {
		t.Run(c.ID, func(t *testing.T) {
			t.Parallel()
			checkAgreement(t, c, cases, linttest.ReadLines[observation](t, recordingOf(c)))
		})
	}
}
