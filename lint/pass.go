package lint

import (
	"fmt"
	"slices"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// MaxFindings is where a rule stops on one skill. Findings that are excluded, suppressed or in a baseline do not count.
const MaxFindings = 10_000

// collector gathers the findings of one rule after another.
type collector struct {
	rule     *Rule
	findings []*Finding
}

func (c *collector) add(file *source.File, span source.Span, format string, args []any) *Finding {
	f := &Finding{
		Rule: c.rule, Severity: c.rule.Severity, Message: fmt.Sprintf(format, args...),
		AbsolutePath: file.Path, Span: span, file: file,
	}
	c.findings = append(c.findings, f)
	return f
}

// recoverIn keeps one rule from taking the run down with it. What it left unchecked is a finding in file.
func (c *collector) recoverIn(file *source.File) {
	if cause := recover(); cause != nil {
		f := c.add(file, source.Span{}, "this rule could not finish; %v: %v", []any{skill.ErrInternal, cause})
		f.AsAdvice().At(max(c.rule.Severity, Warning)).Panicked = true
	}
}

// Pass is what a rule gets to check one skill.
type Pass struct {
	*skill.Skill
	Settings *Settings
	Place    *discover.Place
	// Targets are the clients that the skill is meant for.
	Targets client.Set
	// Unexplained holds, for rules that run last, the clients whose skip or loss has no finding yet.
	Unexplained client.Set
	// Stopped holds, for rules that run last, the rules that did not get to the end.
	Stopped []Stop

	collector
	linter *Linter
	// The findings before examined that count for nothing toward the running rule's limit number uncounted.
	examined, uncounted int
	comments            []*Suppression
	commentsRead        bool
	shared              map[any]any
}

// Shared wraps work that several rules need, so that it is done once for each skill. They must not change its result.
func Shared[T any](work func(*Pass) T) func(*Pass) T {
	return func(p *Pass) T {
		result, isDone := p.shared[&work].(T)
		if !isDone {
			result = work(p)
			p.shared[&work] = result
		}
		return result
	}
}

// Stop says that a rule went no further than a limit, such as 10,000 findings.
type Stop struct {
	Rule  *Rule
	Limit int
	What  string
}

// StopAfter notes that the running rule has reached a limit of its own, so that the user is told.
func (p *Pass) StopAfter(limit int, what string) {
	if stop := (Stop{p.rule, limit, what}); !p.Settings.TurnsOff(p.rule.ID) && !slices.Contains(p.Stopped, stop) {
		p.Stopped = append(p.Stopped, stop)
	}
}

// Report adds a finding in SKILL.md.
func (p *Pass) Report(span source.Span, format string, args ...any) *Finding {
	return p.ReportIn(p.File, span, format, args...)
}

// ReportIn adds a finding in any file of the skill.
func (p *Pass) ReportIn(file *source.File, span source.Span, format string, args ...any) *Finding {
	if p.Full() {
		return &Finding{Rule: p.rule}
	}
	return p.add(file, span, format, args)
}

// Relative returns an absolute path as the user would type it.
func (p *Pass) Relative(path string) string { return p.linter.Relative(path) }

// Full reports whether the rule is past MaxFindings, so that it can stop looking.
func (p *Pass) Full() bool {
	isOver := func() bool { return len(p.findings)-p.uncounted-p.linter.Accepted > MaxFindings }
	// Hardly any skill comes near the limit, so only then is it worked out which findings count.
	for ; isOver() && p.examined < len(p.findings); p.examined++ {
		if p.isSilenced(p.findings[p.examined]) {
			p.uncounted++
		}
	}
	return isOver()
}

func (p *Pass) isSilenced(f *Finding) bool {
	if p.linter.Settings(f.AbsolutePath).Excluded {
		return true
	}
	line, _ := f.file.LineAt(f.Span.Start)
	return slices.ContainsFunc(p.suppressions(), func(s *Suppression) bool { return s.covers(f, line) })
}

// suppressions returns the skill's skilllint-disable comments.
func (p *Pass) suppressions() []*Suppression {
	if !p.commentsRead && p.IsText() && !p.Settings.NoSuppress {
		p.comments, p.commentsRead = findSuppressions(p.AllTexts()), true
	}
	return p.comments
}

// finalSuppressions returns those that can matter once the rules have run, without reading more files than that takes.
func (p *Pass) finalSuppressions() []*Suppression {
	if p.commentsRead || !p.IsText() || p.Settings.NoSuppress || p.wantsEveryComment() {
		return p.suppressions()
	}
	return findSuppressions(p.Opened())
}

// check runs the rules. Settings and suppressions apply to their findings afterwards.
func (p *Pass) check(rules []*Rule) {
	p.run(rules, false)
	isTooLarge := func(f frontmatter.Fault) bool { return f.Kind == frontmatter.TooLarge }
	if p.IsText() && !slices.ContainsFunc(p.Frontmatter.Faults, isTooLarge) {
		p.Unexplained = p.attachConsequences()
	}
	p.run(rules, true)
}

func (p *Pass) run(rules []*Rule, last bool) {
	isText := p.IsText()
	has := [...]bool{NeedsText: isText, NeedsFields: isText && p.Fields != nil, NeedsNothing: true, NeedsOtherFindings: true}
	for _, rule := range rules {
		if rule.Run != nil && rule.runsLast() == last && has[rule.Needs] && p.wants(rule) {
			p.runOne(rule)
		}
	}
}

func (p *Pass) runOne(rule *Rule) {
	p.rule, p.examined, p.uncounted = rule, len(p.findings), len(p.findings)
	defer p.recoverIn(p.File)
	before := len(p.findings)
	rule.Run(p)
	for _, f := range p.findings[before:] {
		f.AtMost(rule.highest())
	}
	if p.Full() {
		p.StopAfter(MaxFindings, "findings")
	}
}
