// Package baseline records the findings that a repository already has, so that only new ones fail.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// version is that of the file format.
const version = 1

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
	total   int
}

func keyOf(dir string, f *lint.Finding) key {
	return key{chars.Valid(tree.Relative(dir, f.AbsolutePath)), f.Rule.ID, f.Subject()}.composed()
}

// composed makes a key the same on macOS, which may spell an accented letter as two characters.
func (k key) composed() key { return key{norm.NFC.String(k.Path), k.Rule, norm.NFC.String(k.Subject)} }

// A baseline with a merge conflict is still one.
var baselineStart = search.Pattern(`\A\s*(?:<{7}.*\s+)?\{\s*(?:<{7}.*\s+)?` +
	`(?:"version"\s*:\s*\d+\s*,\s*"findings"|"findings"\s*:(?s:.*)"version")`)

// IsBaseline reports whether the start of a file is that of a baseline.
func IsBaseline(start string) bool { return baselineStart().MatchString(start) }

// Encode returns the file that records findings as the baseline at an absolute path. checked says whether
// the run looked at a file with a rule; the entries there now that it did not look at stay.
func Encode(path string, findings []*lint.Finding, checked func(path, ruleID string) bool) ([]byte, error) {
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
	content := file{version, []entry{}}
	for _, e := range entries {
		content.Findings = append(content.Findings, e)
	}
	slices.SortFunc(content.Findings, func(a, b entry) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Subject, b.Subject))
	})
	data, err := json.MarshalIndent(content, "", "  ")
	return append(data, '\n'), err
}

// Read loads the baseline at an absolute path.
func Read(path string) (*Baseline, error) {
	raw, _, err := tree.Disk().ReadUpTo(path, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	var content file
	text := source.Decode(path, raw)
	// A later version may have another shape, and then the version is what to say.
	if mistake, ok := errors.AsType[*jsonfile.Error](jsonfile.Decode(text, &content)); ok && content.Version <= version {
		return nil, fmt.Errorf("it is not a baseline: on line %d, %w", text.Position(mistake.At.Start).Line, mistake)
	}
	if content.Version != version {
		return nil, fmt.Errorf("it has version %d, and this skilllint reads version %d", content.Version, version)
	}
	b := &Baseline{dir: filepath.Dir(path), entries: map[key]entry{}}
	for _, e := range content.Findings {
		if e.Count < 1 {
			return nil, fmt.Errorf("it is not a baseline: an entry for %q has no count", e.Rule)
		}
		b.entries[e.composed()] = e
		b.total += min(e.Count, math.MaxInt32-b.total)
	}
	return b, nil
}

// Len is the number of findings that the baseline records. A nil baseline records none.
func (b *Baseline) Len() int {
	if b == nil {
		return 0
	}
	return b.total
}

// Tally counts the findings of one run against the entries of a baseline.
type Tally struct {
	*Baseline
	covered map[key]int
}

// Tally starts a count.
func (b *Baseline) Tally() *Tally { return &Tally{b, map[key]int{}} }

// Covers reports whether the baseline has room for one more finding like this, and takes it.
// A finding that is back because it has grown is told what it grew from.
func (t *Tally) Covers(f *lint.Finding) bool {
	k := keyOf(t.dir, f)
	if other := f.Rule.CoveredBy; other != nil && t.entries[key{k.Path, other.ID, k.Subject}].Count > 0 {
		return true
	}
	e := t.entries[k]
	if t.covered[k] == e.Count {
		return false
	}
	if f.Amount > e.Amount {
		f.GrownFrom = e.Amount
		return false
	}
	t.covered[k]++
	return true
}
