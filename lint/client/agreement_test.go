package client_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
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
	if !o.Loaded || !v.Loaded {
		return o.Loaded == v.Loaded
	}
	sameText := o.Description == nil || *o.Description == *comparableText(v.Description)
	// The clients are asked on a machine that meets no skill's requirements.
	sameListing := o.InCatalog == nil || *o.InCatalog != (v.Hidden || v.Gated)
	return o.Name == v.Name && sameText && sameListing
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
	"openclaw":    {"edge/yaml-brace-whole"},
}

// disagreements describes, by id, each case in which the model does not give the client's answer.
func disagreements(t *testing.T, c *client.Client, cases []linttest.Case, observed []observation) map[string]string {
	if len(observed) != len(cases) {
		t.Fatalf("%d observations for %d cases", len(observed), len(cases))
	}
	misses, linter := map[string]string{}, linttest.Linter(nil, t.TempDir(), nil)
	for i, example := range cases {
		got := linttest.Unsaved(linter, example.Folder, example.File, example.Raw()).Verdicts.Of(c)
		if o := observed[i]; o.Case != example.ID || !o.agrees(got) {
			misses[example.ID] = fmt.Sprintf("%s (%.300q): the client gave %s, the model %s name=%q description=%.300q",
				example.ID, example.Raw(), o, got.Status(), got.Name, got.Description)
		}
	}
	return misses
}

func checkAgreement(t *testing.T, c *client.Client, cases []linttest.Case, observed []observation) {
	misses := disagreements(t, c, cases, observed)
	for _, id := range knownGaps[c.ID] {
		if misses[id] == "" {
			t.Errorf("%s is no longer a gap", id)
		}
		delete(misses, id)
	}
	for _, id := range slices.Sorted(maps.Keys(misses)) {
		t.Error(misses[id])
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
