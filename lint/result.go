package lint

import (
	"strings"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/source"
)

// Result is the outcome of a run, sorted by path.
type Result struct {
	Skills   []*Summary
	Findings []*Finding
}

// Count returns how many findings have this severity.
func (r *Result) Count(severity Severity) (n int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// Summary is what is kept of a skill once it has been checked.
type Summary struct {
	discover.Location
	// RelativePath is that of its SKILL.md from the working directory, with forward slashes.
	RelativePath string
	// SkillName and Description are as the author meant them, and the spans say where they are.
	SkillName, Description    string
	NameSpan, DescriptionSpan source.Span
	SpecValid                 bool
	Verdicts                  client.Verdicts
	Place                     *discover.Place
	Targets                   client.Set
	// Tokens is set when the linter was asked to count, and the body could be counted.
	Tokens *Tokens

	settings     *Settings
	findings     []*Finding
	suppressions []*Suppression
	// used holds the suppressions that covered one of the skill's own findings.
	used map[*Suppression]bool
	// unsaved is the text that was checked, when it did not come from the disk.
	unsaved *source.File
}

// Tokens is the cost of a skill's first two tiers.
type Tokens struct{ Catalog, Body int }

// Findings returns those of the rules that look at this skill alone.
func (s *Summary) Findings() []*Finding { return s.findings }

// open reads SKILL.md again. Few findings need that, and keeping every file would cost far more.
func (s *Summary) open() *source.File {
	if s.unsaved != nil {
		return s.unsaved
	}
	file, _ := s.Project.Open(s.Path())
	return file
}

func compareSummaries(a, b *Summary) int { return strings.Compare(a.RelativePath, b.RelativePath) }
