package lint

import (
	"strings"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tokens"
	"github.com/skilllint/skilllint/lint/tree"
)

// Result is the outcome of a run, sorted by path.
type Result struct {
	Skills   []*Summary
	Findings []*Finding
	// Unshipped is how many of the skills are fixtures, templates or drafts.
	Unshipped int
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
	// Trace is set when the linter was asked to trace. It holds the paths that the check looked at.
	Trace *tree.Trace

	settings     *Settings
	findings     []*Finding
	suppressions []*Suppression
	// used holds the suppressions that covered one of the skill's own findings.
	used map[*Suppression]bool
}

// Tokens is the cost of a skill's first two tiers.
type Tokens struct{ Catalog, Body int }

// CountTokens returns the cost of a skill, or nil if its body cannot be counted.
func CountTokens(s *skill.Skill) *Tokens {
	if !s.IsText() {
		return nil
	}
	catalog, err := tokens.Count(s.Text("name") + "\n" + s.Text("description"))
	body, counted := s.BodyTokensOver(-1)
	if err != nil || !counted {
		return nil
	}
	return &Tokens{catalog, body}
}

// Findings returns those of the rules that look at this skill alone.
func (s *Summary) Findings() []*Finding { return s.findings }

// open reads SKILL.md again. Few findings need that, and keeping every file would cost far more.
func (s *Summary) open() *source.File {
	file, _ := s.Project.Open(s.Path())
	return file
}

func compareSummaries(a, b *Summary) int { return strings.Compare(a.RelativePath, b.RelativePath) }
