// Package baseline records the findings that a repository already has, so that only new ones fail.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
	"golang.org/x/text/unicode/norm"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// Version is that of the file format.
const Version = 1

type file struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

// key has no line number or message in it, so it survives moved lines and new wording.
type key struct {
	// Path is relative to the baseline's folder.
	Path    string `json:"path"`
	Rule    string `json:"rule"`
	Subject string `json:"subject"`
}

type entry struct {
	key
	Count int `json:"count"`
	// Amount is the size that was over a budget. The finding is new again if that grows.
	Amount int `json:"amount,omitempty"`
}

// Baseline is a set of accepted findings.
type Baseline struct {
	dir     string
	entries map[key]entry
}

func keyOf(dir string, f *lint.Finding) key {
	return key{chars.Valid(tree.Relative(dir, f.AbsolutePath)), f.Rule.ID, f.Subject()}.composed()
}

// composed makes a key the same on macOS, which may spell an accented letter as two characters.
func (k key) composed() key { return key{norm.NFC.String(k.Path), k.Rule, norm.NFC.String(k.Subject)} }

// Write stores findings as the baseline at an absolute path. checked says whether the run
// looked at a file with a rule; the entries that it did not look at stay.
func Write(path string, findings []*lint.Finding, checked func(path, ruleID string) bool) error {
	// A path that was meant to be linted can end up as the flag's value. A baseline with a merge conflict is still one.
	if old, _, _ := tree.Read(path); strings.TrimSpace(old) != "" && !strings.Contains(source.Decode(path, old).Text, `"findings"`) {
		return errors.New("it is not a baseline, so it is left as it was")
	}
	entries := map[key]entry{}
	for _, f := range findings {
		k := keyOf(filepath.Dir(path), f)
		entries[k] = entry{k, entries[k].Count + 1, max(entries[k].Amount, f.Amount)}
	}
	if old, err := Read(path); err == nil {
		for k, e := range old.entries {
			if entries[k].Count == 0 && !checked(filepath.Join(old.dir, k.Path), k.Rule) {
				entries[k] = e
			}
		}
	}
	content := file{Version, []entry{}}
	for _, e := range entries {
		content.Findings = append(content.Findings, e)
	}
	slices.SortFunc(content.Findings, func(a, b entry) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Subject, b.Subject))
	})
	data, err := json.MarshalIndent(content, "", "  ")
	if err != nil {
		return err
	}
	// An atomic write keeps the mode of a file that exists, and would make a new one private.
	created, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return tree.Reason(err)
	}
	_ = created.Close()
	return atomic.WriteFile(tree.Follow(path).Path, bytes.NewReader(append(data, '\n')))
}

// Read loads the baseline at an absolute path.
func Read(path string) (*Baseline, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, tree.Reason(err)
	}
	var content file
	text := source.Decode(path, string(raw))
	// A later version may have another shape, and then the version is what to say.
	if mistake, ok := errors.AsType[*jsonfile.Error](jsonfile.Decode(text, &content)); ok && content.Version <= Version {
		return nil, fmt.Errorf("it is not a baseline: on line %d, %w", text.Position(mistake.At.Start).Line, mistake)
	}
	if content.Version != Version {
		return nil, fmt.Errorf("it has version %d, and this skilllint reads version %d", content.Version, Version)
	}
	b := &Baseline{filepath.Dir(path), map[key]entry{}}
	for _, e := range content.Findings {
		if e.Count < 1 {
			return nil, fmt.Errorf("it is not a baseline: an entry for %q has no count", e.Rule)
		}
		b.entries[e.composed()] = e
	}
	return b, nil
}

// New returns the findings that the baseline does not cover. A nil baseline covers none.
func (b *Baseline) New(findings []*lint.Finding) []*lint.Finding {
	if b == nil {
		return findings
	}
	covered := map[key]int{}
	return slices.DeleteFunc(slices.Clone(findings), func(f *lint.Finding) bool {
		k := keyOf(b.dir, f)
		if other := f.Rule.YieldsTo; other != nil && b.entries[key{k.Path, other.ID, k.Subject}].Count > 0 {
			return true
		}
		if e := b.entries[k]; covered[k] == e.Count || f.Amount > e.Amount {
			return false
		}
		covered[k]++
		return true
	})
}
