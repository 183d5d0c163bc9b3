package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/config"
	"github.com/skilllint/skilllint/lint/git"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/rules"
)

// session is a linter set up from the flags and the configuration. Every command works through one.
type session struct {
	*program
	*lint.Linter
	flags *cli.Context
	// paths holds the arguments, or "." if there are none.
	paths   []string
	configs *config.Loader
	// baselines holds those that have been read, by absolute path.
	baselines tree.Memo[loadedBaseline]

	clients           client.Set
	selected, ignored []string
	strict            *bool
	noSuppress        bool
	// dropsNotes is set when no report shows or counts notes, unless they fail the run.
	dropsNotes bool
	// baselineFlag is the absolute path that --baseline gives, "" if that turns the baseline off, or nil without it.
	baselineFlag *string
	// named holds the folders that were asked for outright, although the configuration excludes them.
	named map[string]bool

	// changes and reach are set when only what has changed is looked at, and bases by --changed-since, for each repository.
	changes *tree.Changes
	reach   *lint.Reach
	bases   map[string]*git.Base
}

func (p *program) newSession(c *cli.Context) (*session, error) {
	if err := checkConflicts(c); err != nil {
		return nil, err
	}
	s := &session{
		program: p, Linter: lint.New(rules.All()), flags: c, paths: c.Args().Slice(),
		selected: list(c, "select"), ignored: list(c, "ignore"), noSuppress: c.Bool("no-suppress"),
	}
	if len(s.paths) == 0 {
		s.paths = []string{"."}
	}
	s.Settings, s.Configured = s.settings, s.configured
	s.Finder.NoIgnore, s.Finder.Boundary = c.Bool("no-ignore"), boundary(s.Finder.WorkDir)
	if c.IsSet("strict") {
		s.strict = new(c.Bool("strict"))
	}
	if c.IsSet("baseline") {
		s.baselineFlag = new(s.absoluteFlag("baseline"))
	}
	ids := lint.IDs(s.Rules)
	for _, id := range slices.Concat(s.selected, s.ignored) {
		if !slices.Contains(ids, id) {
			return nil, unknownRule(id, ids)
		}
	}
	var err error
	if s.clients, err = client.Named(list(c, "client")); err != nil {
		return nil, err
	}
	s.configs = &config.Loader{RuleIDs: ids, Finder: s.Finder}
	if c.Bool("no-config") {
		s.configs.Fixed = config.None()
	} else if path := s.absoluteFlag("config"); path != "" {
		s.configs.Fixed, err = s.configs.Read(path)
	}
	return s, err
}

// boundary lets a skill outside git link to what `skilllint .` would read too. A home folder or
// the top of the disk is no project, and a stranger's skill must not lead the linter through it.
func boundary(workDir string) string {
	home, _ := os.UserHomeDir()
	if filepath.Dir(workDir) == workDir || tree.Within(workDir, tree.Disk().Follow(home).Path) {
		return ""
	}
	return workDir
}

// absoluteFlag returns the path that a flag gives, or "".
func (s *session) absoluteFlag(name string) string {
	if path := s.flags.String(name); path != "" {
		return s.Finder.Absolute(path)
	}
	return ""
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
	if meant := meantBy(id, ids); meant != "" {
		return fmt.Errorf("unknown rule `%s`; did you mean `%s`?", id, meant)
	}
	return fmt.Errorf("unknown rule `%s`%s", id, phrase.DidYouMean(id, ids))
}

// settings lays the flags over the configuration.
func (s *session) settings(path string) *lint.Settings {
	configured := s.configs.For(path)
	settings := configured.Settings(path)
	settings.DropsNotes = s.dropsNotes && configured.FailOn != lint.Note
	settings.NoSuppress, settings.Selected, settings.Ignored = s.noSuppress, s.selected, s.ignored
	if settings.Excluded && s.isNamed(path) {
		settings.Excluded, settings.Excludes = false, nil
	}
	if s.clients != nil {
		settings.Clients = s.clients
	}
	if s.strict != nil {
		settings.Strict = *s.strict
	}
	return settings
}

func (s *session) isNamed(path string) bool {
	for dir := range tree.Upward(path, "") {
		if s.named[dir] {
			return true
		}
	}
	return false
}

// configured returns the folders whose settings or baseline have changed.
func (s *session) configured(changes *tree.Changes) []string {
	dirs, everywhere := s.configs.Configured(changes)
	if path := s.absoluteFlag("baseline"); path != "" && changes.Touch(s.Files().Follow(path).Path, tree.Content) {
		everywhere = true
	}
	if everywhere {
		return []string{filepath.VolumeName(s.Finder.WorkDir) + string(filepath.Separator)}
	}
	return dirs
}
