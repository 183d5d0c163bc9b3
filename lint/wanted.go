package lint

import (
	"maps"
	"path/filepath"
	"slices"
)

// wants reports whether anyone would see what a rule finds in the skill. If not, the rule does not run.
func (p *Pass) wants(rule *Rule) bool {
	if rule.Spec || rule.Explains {
		return true // the skill's validity and the wording of other findings rest on these
	}
	return p.keeps(rule, rule.highest())
}

// KeepsNotes reports whether a note of the running rule could be seen. If not, the rule need not look for those.
func (p *Pass) KeepsNotes() bool { return p.keeps(p.rule, Note) }

func (p *Pass) keeps(rule *Rule, level Severity) bool {
	keepsIt := func(s *Settings) bool { return s.keeps(&Finding{Rule: rule, Severity: level}) }
	switch {
	case p.Settings.LeavesOut(rule.ID):
		return false
	case keepsIt(p.Settings) || p.hasComments():
		return true
	}
	return slices.ContainsFunc(bundleSettings(p), keepsIt)
}

// IsLeftOut reports whether the running rule is one that the flags turn off, so that only its breaches of the specification matter.
func (p *Pass) IsLeftOut() bool { return p.Settings.LeavesOut(p.rule.ID) }

// hasComments reports whether the skill has suppressions, which count as used even by a hidden note.
func (p *Pass) hasComments() bool { return len(p.suppressions()) > 0 }

// bundleSettings returns the settings of SKILL.md, and those of the bundled files that are judged otherwise.
var bundleSettings = Shared(func(p *Pass) []*Settings {
	distinct := []*Settings{p.Settings}
	for _, name := range p.Bundle().Names {
		settings := p.linter.Settings(filepath.Join(p.Dir, name))
		isKnown := func(s *Settings) bool {
			return s.DropsNotes == settings.DropsNotes && maps.Equal(s.Levels, settings.Levels)
		}
		if !slices.ContainsFunc(distinct, isKnown) {
			distinct = append(distinct, settings)
		}
	}
	return distinct
})

// wants is the same for a rule on everything that was found. It may report on any path, so only the flags can rule it out.
func (s *Survey) wants(rule *Rule) bool {
	isLeftIn := func(linted *Summary) bool { return !linted.settings.LeavesOut(rule.ID) }
	return len(s.Linted) == 0 || slices.ContainsFunc(s.Linted, isLeftIn)
}

// KeepsNotesIn reports whether a note of the running rule could be seen in a skill of the scope, or use up a suppression there.
func (s *Survey) KeepsNotesIn(scope *Scope) bool {
	note := &Finding{Rule: s.rule, Severity: Note}
	return slices.ContainsFunc(scope.Linted, func(linted *Summary) bool { return linted.settings.keeps(note) || linted.suppressions != nil })
}

// wantsEveryComment reports whether a rule looks at the suppressions that covered nothing.
func (p *Pass) wantsEveryComment() bool {
	return slices.ContainsFunc(p.linter.Rules, func(rule *Rule) bool {
		return rule.RunAll != nil && rule.runsLast() && !p.Settings.LeavesOut(rule.ID)
	})
}

// isDroppedNote saves the work of finding the line and the excerpt of a note that nobody sees.
func (l *Linter) isDroppedNote(f *Finding) bool {
	settings := l.Settings(f.AbsolutePath)
	return settings.DropsNotes && settings.severity(f) == Note
}

func (s *Settings) keeps(f *Finding) bool {
	if s.DropsNotes {
		return s.severity(f) > Note
	}
	return s.severity(f) > Off
}
