package lint

import (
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
	// Clients overrides the targets that a skill's place implies.
	Clients client.Set
	Strict  bool
	// MaxTokens and MaxLines are the budgets of SKILL.md.
	MaxTokens, MaxLines int
	// ExtraFields are accepted besides those of the specification and the clients.
	ExtraFields []string
	// NoSuppress makes suppression comments count for nothing.
	NoSuppress bool
	// Excluded is set for a path that is not to be reported on.
	Excluded bool
}

// Defaults returns the settings that apply without configuration.
func Defaults() *Settings {
	return &Settings{MaxTokens: DefaultMaxTokens, MaxLines: DefaultMaxLines}
}

// severity returns the level at which a finding is reported.
func (s *Settings) severity(f *Finding) Severity {
	if level, ok := s.Levels[f.Rule.ID]; ok {
		return level
	}
	if s.Strict && f.breaksSpec() {
		return Error
	}
	return f.Severity
}

// TurnsOff reports whether the rule with this id is turned off.
func (s *Settings) TurnsOff(id string) bool {
	level, ok := s.Levels[id]
	return ok && level == Off
}

func (s *Settings) targets(place *discover.Place) client.Set {
	if s.Clients != nil {
		return s.Clients
	}
	return place.Targets()
}
