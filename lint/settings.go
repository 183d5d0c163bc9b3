package lint

import (
	"slices"

	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
)

// The specification's guidelines for SKILL.md.
const (
	DefaultMaxTokens = 5000
	DefaultMaxLines  = 500
)

// Settings says how one skill is judged.
type Settings struct {
	// Levels overrides the severity of rules, by id.
	Levels map[string]Severity
	// Selected, if not empty, holds the ids of the only rules that run, even if Levels turns them off. Those in Ignored never run.
	Selected, Ignored []string
	// Clients overrides the targets that a skill's place implies.
	Clients client.Set
	Strict  bool
	// MaxTokens and MaxLines are the budgets of SKILL.md.
	MaxTokens, MaxLines int
	// ExtraFields are accepted besides those of the specification and the clients.
	ExtraFields []string
	// DropsNotes says that notes are neither shown nor counted, so the result may lack them.
	DropsNotes bool
	// NoSuppress makes suppression comments count for nothing.
	NoSuppress bool
	// Excluded is set for a path that is not to be reported on.
	Excluded bool
	// Excludes, if set, says the same of the absolute paths below it.
	Excludes func(path string, isDir bool) bool
}

// Defaults returns the settings that apply without configuration.
func Defaults() *Settings {
	return &Settings{MaxTokens: DefaultMaxTokens, MaxLines: DefaultMaxLines}
}

// severity returns the level at which a finding is reported.
func (s *Settings) severity(f *Finding) Severity {
	if s.TurnsOff(f.Rule.ID) {
		return Off
	}
	if level := s.Levels[f.Rule.ID]; level != Off {
		return level
	}
	isOnlyOnRequest := f.Rule.Severity == Off && slices.Contains(s.Selected, f.Rule.ID)
	isStrictBreach := s.Strict && f.breaksSpec()
	if isOnlyOnRequest || isStrictBreach {
		return Error
	}
	return f.Severity
}

// LeavesOut reports whether Selected or Ignored turns off the rule with this id.
func (s *Settings) LeavesOut(id string) bool {
	isUnselected := len(s.Selected) > 0 && !slices.Contains(s.Selected, id)
	return isUnselected || slices.Contains(s.Ignored, id)
}

// TurnsOff reports whether the rule with this id is turned off.
func (s *Settings) TurnsOff(id string) bool {
	if s.LeavesOut(id) {
		return true
	}
	level, isSet := s.Levels[id]
	return isSet && level == Off && len(s.Selected) == 0
}

func (s *Settings) targets(place *discover.Place) client.Set {
	if s.Clients != nil {
		return s.Clients
	}
	return place.Targets()
}
