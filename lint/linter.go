package lint

import (
	"maps"
	"os"
	"slices"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tokens"
	"github.com/skilllint/skilllint/lint/tree"
)

// Linter checks skills against rules. It remembers what it has read, so use a new one,
// or call Refresh, after files change.
type Linter struct {
	Rules  []*Rule
	Finder *discover.Finder
	// WorkDir is the folder that reported paths are relative to.
	WorkDir string
	// Settings returns the settings for an absolute path. It is called from several goroutines.
	Settings func(path string) *Settings
	// CountTokens fills in Summary.Tokens. The rules alone count only bodies that may be over budget.
	CountTokens bool
	// Progress, if set, is called from several goroutines, once for each skill that is checked.
	Progress func()

	checked, siblings tree.Memo[*Summary]
}

// New returns a linter with default settings.
func New(rules []*Rule) *Linter {
	workDir, _ := os.Getwd()
	defaults := Defaults()
	return &Linter{
		Rules: rules, Finder: &discover.Finder{}, WorkDir: tree.Follow(workDir).Path,
		Settings: func(string) *Settings { return defaults },
	}
}

// Lint checks each path: a tree, a skill folder, or any file inside a skill.
func (l *Linter) Lint(paths ...string) (*Result, error) {
	found, err := l.Finder.Find(paths...)
	if err != nil {
		return nil, err
	}
	return l.Run(found), nil
}

// Refresh forgets the folder listings, and the results for the skills at these paths of SKILL.md.
func (l *Linter) Refresh(paths ...string) {
	l.Finder.Forget()
	for _, path := range paths {
		l.checked.Forget(path)
		l.siblings.Forget(path)
	}
}

// Run checks what was found. Skills given as unsaved are checked in place of their files.
func (l *Linter) Run(found *discover.Found, unsaved ...*skill.Skill) *Result {
	result := &Result{Skills: Parallel(found.Skills, func(at discover.Location) *Summary {
		if l.Progress != nil {
			defer l.Progress()
		}
		for _, s := range unsaved {
			if s.Path() == at.Path() {
				summary := l.Check(s)
				summary.unsaved = s.File
				return summary
			}
		}
		return l.checked.Get(at.Path(), func() *Summary { return l.Check(skill.Load(at)) })
	})}
	slices.SortFunc(result.Skills, compareSummaries)
	var suppressions []*Suppression
	used := map[*Suppression]bool{}
	for _, s := range result.Skills {
		result.Findings = append(result.Findings, s.findings...)
		suppressions = append(suppressions, s.suppressions...)
		maps.Copy(used, s.used)
	}
	survey := &Survey{Found: found, Finder: l.Finder, Linted: result.Skills, Scopes: l.Scopes(result.Skills), Rules: l.Rules, linter: l}
	result.Findings = append(result.Findings, suppress(l.settle(survey.run(false)), suppressions, used)...)
	survey.Unused = slices.DeleteFunc(suppressions, func(s *Suppression) bool { return used[s] })
	result.Findings = append(result.Findings, l.settle(survey.run(true))...)
	slices.SortStableFunc(result.Findings, compareFindings)
	// Two skills can share a file through a link.
	result.Findings = slices.CompactFunc(result.Findings, func(a, b *Finding) bool { return compareFindings(a, b) == 0 })
	return result
}

// Check runs the rules that look at one skill alone.
func (l *Linter) Check(s *skill.Skill) *Summary {
	summary := l.Summarize(s)
	pass := &Pass{Skill: s, Settings: summary.settings, Place: summary.Place, Targets: summary.Targets}
	var findings []*Finding
	findings, summary.SpecValid = pass.check(l.Rules)
	for _, f := range findings {
		f.Skill = s.Path()
	}
	summary.findings = l.settle(findings)
	if s.IsText() && !summary.settings.NoSuppress {
		l.applySuppressions(s, summary)
	}
	if l.CountTokens {
		summary.Tokens = CountTokens(s)
	}
	return summary
}

func (l *Linter) applySuppressions(s *skill.Skill, summary *Summary) {
	if summary.suppressions = findSuppressions(s); summary.suppressions == nil {
		return
	}
	summary.used = map[*Suppression]bool{}
	summary.findings = suppress(summary.findings, summary.suppressions, summary.used)
	for _, suppression := range summary.suppressions {
		// A comment for a rule that is turned off has had no chance to be used.
		if l.Settings(suppression.Path).TurnsOff(suppression.ID) {
			summary.used[suppression] = true
		}
	}
}

// Summarize describes a skill without running any rule.
func (l *Linter) Summarize(s *skill.Skill) *Summary {
	summary := &Summary{
		Location: s.Location, RelativePath: tree.Relative(l.WorkDir, s.Path()),
		SkillName: s.Text("name"), Description: s.Text("description"), Verdicts: s.Verdicts,
		Place: l.Finder.Place(s.Project, s.Dir), settings: l.Settings(s.Path()),
	}
	if name := s.Fields.Get("name"); name != nil {
		summary.NameSpan = name.Span
	}
	if description := s.Fields.Get("description"); description != nil {
		summary.DescriptionSpan = description.Span
	}
	summary.Targets = summary.settings.targets(summary.Place)
	return summary
}

func (l *Linter) sibling(at discover.Location) *Summary {
	return l.siblings.Get(at.Path(), func() *Summary { return l.Summarize(skill.Load(at)) })
}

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

// settle gives findings their final severity and position, and drops those that are turned off.
func (l *Linter) settle(findings []*Finding) []*Finding {
	return slices.DeleteFunc(findings, func(f *Finding) bool {
		settings := l.Settings(f.AbsolutePath)
		if f.Severity = settings.severity(f); f.Severity == Off || settings.Excluded {
			return true
		}
		f.locate(l.WorkDir)
		return false
	})
}
