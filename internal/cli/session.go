package cli

import (
	"fmt"
	"maps"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/gitdiff"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/config"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/rules"
)

// session is a linter set up from the flags and the configuration. Every command works through one.
type session struct {
	*program
	*lint.Linter
	flags   *cli.Context
	configs *config.Loader

	clients           client.Set
	selected, ignored []string
	strict            *bool
	noSuppress        bool
	// named holds the folders that were asked for outright, although the configuration excludes them.
	named []string
	// changes is set when only what has changed is looked at.
	changes *gitdiff.Changes
}

func (p *program) newSession(c *cli.Context) (*session, error) {
	s := &session{program: p, Linter: lint.New(rules.All()), flags: c, selected: list(c, "select"), ignored: list(c, "ignore"), noSuppress: c.Bool("no-suppress")}
	s.Finder.NoIgnore, s.Settings = c.Bool("no-ignore"), s.settings
	if c.IsSet("strict") {
		s.strict = new(c.Bool("strict"))
	}
	ids := lint.IDs(s.Rules)
	for _, id := range slices.Concat(s.selected, s.ignored) {
		if !slices.Contains(ids, id) {
			return nil, unknownRule(id, ids)
		}
	}
	for _, id := range list(c, "client") {
		target, err := client.ByID(id)
		if err != nil {
			return nil, err
		} else if !s.clients.Has(target) {
			s.clients = append(s.clients, target)
		}
	}
	s.configs = &config.Loader{RuleIDs: ids, Finder: s.Finder, WorkDir: s.WorkDir}
	if c.Bool("no-config") {
		s.configs.Fixed = config.None()
	} else if name := c.String("config"); name != "" {
		path, err := discover.Absolute(name)
		if err == nil {
			s.configs.Fixed, err = s.configs.Read(path)
		}
		return s, err
	}
	return s, nil
}

// withSession makes a command's action of a function that needs the linter.
func (p *program) withSession(action func(*session) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		s, err := p.newSession(c)
		if err != nil {
			return err
		}
		return action(s)
	}
}

func unknownRule(id string, ids []string) error {
	return fmt.Errorf("unknown rule `%s`%s", id, phrase.DidYouMean(id, ids))
}

// settings lays the flags over the configuration.
func (s *session) settings(path string) *lint.Settings {
	settings := s.configs.Settings(path)
	settings.NoSuppress = s.noSuppress
	settings.Excluded = settings.Excluded && !slices.ContainsFunc(s.named, func(dir string) bool { return tree.Within(dir, path) })
	if s.clients != nil {
		settings.Clients = s.clients
	}
	if s.strict != nil {
		settings.Strict = *s.strict
	}
	if len(s.selected)+len(s.ignored) > 0 {
		settings.Levels = s.levels(settings.Levels)
	}
	return settings
}

// leavesOut reports whether --select or --ignore turns a rule off.
func (s *session) leavesOut(ruleID string) bool {
	return len(s.selected) > 0 && !slices.Contains(s.selected, ruleID) || slices.Contains(s.ignored, ruleID)
}

func (s *session) levels(configured map[string]lint.Severity) map[string]lint.Severity {
	levels := map[string]lint.Severity{}
	maps.Copy(levels, configured)
	for _, rule := range s.Rules {
		selected := slices.Contains(s.selected, rule.ID)
		switch {
		case s.leavesOut(rule.ID):
			levels[rule.ID] = lint.Off
		case selected && levels[rule.ID] == lint.Off && rule.Severity == lint.Off:
			levels[rule.ID] = lint.Error
		case selected && levels[rule.ID] == lint.Off:
			delete(levels, rule.ID)
		}
	}
	return levels
}
