package lint

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

// Linter checks skills against rules. It remembers what it has read, so use a new one after files change.
type Linter struct {
	Rules  []*Rule
	Finder *discover.Finder
	// Settings returns the settings for an absolute path. It is called from several goroutines.
	Settings func(path string) *Settings
	// Configured, if set, returns the folders whose settings may differ after some changes.
	Configured func(*tree.Changes) []string
	// CountTokens fills in Summary.Tokens. The rules alone count only bodies that may be over budget.
	CountTokens bool
	// Tracing fills in Summary.Trace, without which no result can be carried over a change.
	Tracing bool
	// Accepted is how many findings a baseline may take away. They do not count toward MaxFindings.
	Accepted int
	// Progress, if set, is called from several goroutines, once for each skill that is checked.
	Progress func()

	// files is what skills are read through. It differs from the finder's only by edits that the finder has no interest in.
	files             *tree.Tree
	checked, siblings *tree.Memo[*Summary]
}

// New returns a linter of the disk, with default settings.
func New(rules []*Rule) *Linter { return NewOn(rules, tree.Disk(), tree.WorkDir()) }

// NewOn is New for any tree. Paths, both those given and those reported, start from workDir.
func NewOn(rules []*Rule, files *tree.Tree, workDir string) *Linter {
	defaults := Defaults()
	return &Linter{
		Rules: rules, Finder: discover.NewFinder(files, workDir), Settings: func(string) *Settings { return defaults },
		files: files, checked: &tree.Memo[*Summary]{}, siblings: &tree.Memo[*Summary]{},
	}
}

// Files is the tree that is being linted.
func (l *Linter) Files() *tree.Tree { return l.files }

// Relative returns an absolute path as it is reported: from the working folder, with forward slashes.
func (l *Linter) Relative(path string) string { return tree.Relative(l.Finder.WorkDir, path) }

// Lint checks each path: a tree, a skill folder, or any file inside a skill.
func (l *Linter) Lint(paths ...string) (*Result, error) {
	found, err := l.Finder.Find(paths...)
	if err != nil {
		return nil, err
	}
	return l.Run(found), nil
}

// Run checks what was found.
func (l *Linter) Run(found *discover.Found) *Result {
	result := &Result{Skills: Parallel(found.Skills, l.Check)}
	slices.SortFunc(result.Skills, compareSummaries)
	var suppressions []*Suppression
	used := map[*Suppression]bool{}
	for _, s := range result.Skills {
		result.Findings = append(result.Findings, s.findings...)
		suppressions = append(suppressions, s.suppressions...)
		maps.Copy(used, s.used)
	}
	survey := l.survey(found, result.Skills)
	result.Findings = append(result.Findings, suppress(l.settle(survey.run(false)), suppressions, used)...)
	survey.Unused = slices.DeleteFunc(suppressions, func(s *Suppression) bool { return used[s] })
	result.Findings = append(result.Findings, l.settle(survey.run(true))...)
	// Two skills can share a file, and then the worse of two equal findings stays.
	slices.SortStableFunc(result.Findings, func(a, b *Finding) int { return cmp.Or(compareFindings(a, b), WorstFirst(a, b)) })
	result.Findings = slices.CompactFunc(result.Findings, func(a, b *Finding) bool { return compareFindings(a, b) == 0 })
	l.setAsideUnshipped(found, result)
	return result
}

// Load reads the skill at a location.
func (l *Linter) Load(at discover.Location) *skill.Skill { return l.load(at, nil) }

func (l *Linter) load(at discover.Location, trace *tree.Trace) *skill.Skill {
	s := skill.Load(at.Through(l.files.Traced(trace)))
	s.Excludes = l.Settings(at.Path()).Excludes
	return s
}

func (l *Linter) newTrace() *tree.Trace {
	if !l.Tracing {
		return nil
	}
	return &tree.Trace{}
}

// Check runs the rules that look at one skill alone.
func (l *Linter) Check(at discover.Location) *Summary {
	return l.checked.Get(at.Path(), func() *Summary {
		if l.Progress != nil {
			defer l.Progress()
		}
		trace := l.newTrace()
		s := l.load(at, trace)
		summary := l.summarize(s, trace)
		l.check(s, summary)
		return summary
	})
}

func (l *Linter) check(s *skill.Skill, summary *Summary) {
	pass := &Pass{Skill: s, Settings: summary.settings, Place: summary.Place, Targets: summary.Targets, linter: l, shared: map[any]any{}}
	pass.check(l.Rules)
	summary.SpecValid = !slices.ContainsFunc(pass.findings, (*Finding).breaksSpec)
	for _, f := range pass.findings {
		f.Skill = s.Path()
	}
	summary.suppressions = pass.finalSuppressions()
	if summary.suppressions == nil {
		pass.findings = slices.DeleteFunc(pass.findings, l.isDroppedNote)
	}
	summary.findings = l.settle(pass.findings, s.Main)
	if summary.suppressions != nil {
		l.applySuppressions(summary)
	}
	if l.CountTokens {
		summary.Tokens = CountTokens(s)
	}
}

func (l *Linter) applySuppressions(summary *Summary) {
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
func (l *Linter) Summarize(s *skill.Skill) *Summary { return l.summarize(s, nil) }

func (l *Linter) summarize(s *skill.Skill, trace *tree.Trace) *Summary {
	summary := &Summary{
		Location: s.Through(l.files), RelativePath: l.Relative(s.Path()), Trace: trace,
		SkillName: s.Masked(s.Text("name")), Description: s.Masked(s.Text("description")), Verdicts: s.Verdicts,
		Place: l.Finder.Place(s.Project.Through(l.Finder.FS), s.Dir), settings: l.Settings(s.Path()),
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

// sibling describes a skill that matters only for how it stands to others.
func (l *Linter) sibling(at discover.Location) *Summary {
	if l.checked.Has(at.Path()) {
		return l.Check(at)
	}
	return l.siblings.Get(at.Path(), func() *Summary {
		trace := l.newTrace()
		return l.summarize(l.load(at, trace), trace)
	})
}

// settle gives findings their final severity and position, and drops those that are turned off.
// searched holds documents whose credentials are known already.
func (l *Linter) settle(findings []*Finding, searched ...*skill.Document) []*Finding {
	secrets := map[*source.File]*secret.Secrets{}
	for _, d := range searched {
		secrets[d.File] = d.Secrets()
	}
	return slices.DeleteFunc(findings, func(f *Finding) bool {
		settings := l.Settings(f.AbsolutePath)
		if f.Severity = settings.severity(f); f.Severity == Off || settings.Excluded {
			return true
		}
		if secrets[f.file] == nil {
			secrets[f.file] = secret.In(f.file.Text)
		}
		f.locate(l.Finder.WorkDir, secrets[f.file])
		return false
	})
}
