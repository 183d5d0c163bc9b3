package lint

import (
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/source"
)

// Survey is what a rule gets to check everything that was found, after each skill has been checked.
type Survey struct {
	*discover.Found
	Finder *discover.Finder
	// Linted holds the skills that are being reported on.
	Linted []*Summary
	// Scopes holds them with their siblings, grouped as they are installed.
	Scopes []*Scope
	// Unused holds, for rules that run last, the suppressions that covered nothing.
	Unused []*Suppression
	// Rules holds every rule of the run.
	Rules []*Rule

	collector
	linter   *Linter
	installs []*plugin.Install
}

// Targets returns the clients that a link or other file is meant for.
func (s *Survey) Targets(at discover.Location) client.Set {
	return s.linter.Settings(at.Path()).targets(s.Finder.Place(at.Project, at.Dir))
}

// Installs returns what each installer makes of the plugins and marketplaces that were found.
func (s *Survey) Installs() []*plugin.Install {
	if s.installs == nil {
		s.installs = s.Finder.Installs(s.Manifests)
	}
	return s.installs
}

// NamedClients returns the clients that the flags or the configuration ask for at an absolute path, if they ask for any.
func (s *Survey) NamedClients(path string) client.Set { return s.linter.Settings(path).Clients }

// Report adds a finding in the SKILL.md of a linted skill.
func (s *Survey) Report(skill *Summary, span source.Span, format string, args ...any) *Finding {
	f := s.add(skill.open(), span, format, args)
	f.Skill = f.AbsolutePath
	return f
}

// ReportIn adds a finding in another file. For a link or a folder, pass a File with only a Path.
func (s *Survey) ReportIn(file *source.File, span source.Span, format string, args ...any) *Finding {
	return s.add(file, span, format, args)
}

// ReportUnused adds a finding at a suppression.
func (s *Survey) ReportUnused(unused *Suppression, format string, args ...any) *Finding {
	return s.add(unused.file, unused.Span, format, args)
}

func (l *Linter) survey(found *discover.Found, linted []*Summary) *Survey {
	return &Survey{Found: found, Finder: l.Finder, Linted: linted, Scopes: l.Scopes(linted), Rules: l.Rules, linter: l}
}

func (s *Survey) run(last bool) []*Finding {
	s.findings = nil
	for _, rule := range s.Rules {
		if rule.RunAll != nil && rule.runsLast() == last && s.wants(rule) {
			s.runOne(rule)
		}
	}
	return s.findings
}

func (s *Survey) runOne(rule *Rule) {
	s.rule = rule
	defer s.recoverIn(&source.File{Path: s.Finder.WorkDir})
	rule.RunAll(s)
}
