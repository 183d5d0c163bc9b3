package split

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/source"
)

var fileSuppression = search.Pattern(`(?:<!--|#)\s*skilllint-disable:?[ \t]+((?:[\w, \t]|-\w)+)`)

// carrySuppressions repeats a comment for the whole file in each file that gets a finding which it covers.
// A comment for one line moves with that line.
func (l *layout) carrySuppressions() {
	comments := map[string][]*file{}
	for _, match := range fileSuppression().FindAllStringSubmatchIndex(l.text, -1) {
		for id := range strings.FieldsSeq(strings.ReplaceAll(l.text[match[2]:match[3]], ",", " ")) {
			if !l.outline.InCode(match[0]) {
				comments[id] = append(comments[id], l.home(match[0]))
			}
		}
	}
	if len(comments) == 0 {
		return
	}
	for _, finding := range l.suppressedFindings() {
		id, f := finding.Rule.ID, l.home(finding.Span.Start)
		if comments[id] != nil && !slices.Contains(comments[id], f) {
			f.suppressed, comments[id] = append(f.suppressed, id), append(comments[id], f)
		}
	}
	l.remeasure()
}

// suppressedFindings returns those in SKILL.md that a comment hides, other than its size.
func (l *layout) suppressedFindings() []*lint.Finding {
	type place struct {
		rule *lint.Rule
		span source.Span
	}
	isShown := map[place]bool{}
	for _, f := range l.linter.On(l.linter.Files()).Check(l.skill.Location).Findings() {
		isShown[place{f.Rule, f.Span}] = true
	}
	blunt := l.linter.On(l.linter.Files())
	blunt.Settings = func(path string) *lint.Settings {
		settings := *l.linter.Settings(path)
		settings.NoSuppress = true
		return &settings
	}
	return slices.DeleteFunc(blunt.Check(l.skill.Location).Findings(), func(f *lint.Finding) bool {
		return f.AbsolutePath != l.skill.Path() || f.Amount > 0 || isShown[place{f.Rule, f.Span}]
	})
}

// comment returns a paragraph with the suppression that a file needs, if any.
func (l *layout) comment(f *file) string {
	if f.suppressed == nil {
		return ""
	}
	return l.withLineEnds("\n<!-- skilllint-disable " + strings.Join(f.suppressed, ", ") + " -->\n")
}
