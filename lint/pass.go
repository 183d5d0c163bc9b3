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

// MaxFindings is the most that one rule reports on one skill.
const MaxFindings = 500

// collector gathers the findings of one rule after another.
type collector struct {
	rule     *Rule
	findings []*Finding
}

func (c *collector) add(file *source.File, span source.Span, format string, args []any) *Finding {
	f := &Finding{Rule: c.rule, Severity: c.rule.Severity, Message: fmt.Sprintf(format, args...), AbsolutePath: file.Path, Span: span, file: file}
	c.findings = append(c.findings, f)
	return f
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

	collector
	reported int
}

// Report adds a finding in SKILL.md.
func (p *Pass) Report(span source.Span, format string, args ...any) *Finding {
	return p.ReportIn(p.File, span, format, args...)
}

// ReportIn adds a finding in any file of the skill.
func (p *Pass) ReportIn(file *source.File, span source.Span, format string, args ...any) *Finding {
	if p.reported++; p.reported > MaxFindings {
		return &Finding{Rule: p.rule}
	}
	return p.add(file, span, format, args)
}

// Full reports whether the rule has reached MaxFindings, so that it can stop looking.
func (p *Pass) Full() bool { return p.reported >= MaxFindings }

func (p *Pass) run(rules []*Rule, last bool) {
	isText := p.IsText()
	for _, rule := range rules {
		switch {
		case rule.Run == nil || (rule.Needs == NeedsOtherFindings) != last:
		case rule.Needs == NeedsText && !isText, rule.Needs == NeedsFields && (!isText || p.Fields == nil):
		default:
			p.runOne(rule)
		}
	}
}

func (p *Pass) runOne(rule *Rule) {
	p.rule, p.reported = rule, 0
	// One rule on one skill must never take the run down with it.
	defer func() {
		if cause := recover(); cause != nil {
			p.add(p.File, source.Span{}, "this rule could not finish; %v: %v", []any{skill.ErrInternal, cause}).AsAdvice().At(Warning)
		}
	}()
	rule.Run(p)
}

// check runs the rules and returns their findings, before settings and suppressions apply.
func (p *Pass) check(rules []*Rule) (findings []*Finding, specValid bool) {
	p.run(rules, false)
	if p.IsText() && !slices.ContainsFunc(p.Frontmatter.Faults, func(f frontmatter.Fault) bool { return f.Kind == frontmatter.TooLarge }) {
		p.Unexplained = p.attachConsequences()
	}
	p.run(rules, true)
	return p.findings, !slices.ContainsFunc(p.findings, (*Finding).breaksSpec)
}
