package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tokens"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
)

// candidate is a skill that a loader comes across.
type candidate struct {
	discover.Installed
	verdict client.Verdict
	// leftOut says why it is not in the catalog, and shadowed is set if that is for its name.
	leftOut  string
	shadowed bool
}

// loader is the client whose view was asked for, or the lenient loader.
func (s *session) loader() (*client.Client, error) {
	switch {
	case len(s.clients) == 0:
		return client.Lenient, nil
	case len(s.clients) > 1 || s.clients[0].ProjectRoots == nil:
		return nil, errors.New("--client takes one agent here, since each has its own folders and catalog")
	}
	return s.clients[0], nil
}

func (s *session) installed(loader *client.Client) []candidate {
	home, _ := os.UserHomeDir()
	return s.resolve(loader, lint.Parallel(s.Finder.Installed(loader, s.WorkDir, home), func(at discover.Installed) candidate {
		return candidate{Installed: at, verdict: skill.Load(at.Location).Verdicts.Of(loader)}
	}))
}

// resolve works out which candidates reach the catalog. They come strongest first.
func (s *session) resolve(loader *client.Client, candidates []candidate) []candidate {
	winners := map[string]*candidate{}
	for i := range candidates {
		c := &candidates[i]
		switch winner := winners[c.verdict.Name]; {
		case c.Missed != "":
			c.leftOut, c.shadowed = "not found: "+c.Missed, true
		case !c.verdict.Loaded:
			c.leftOut = "skipped: " + c.verdict.Reason
		case winner != nil && !loader.KeepsDuplicates:
			c.leftOut, c.shadowed = fmt.Sprintf("shadowed by %s, which has the same name", s.shortPath(winner.Seen)), true
		case c.verdict.Hidden:
			winners[c.verdict.Name], c.leftOut = c, "hidden from the model: "+c.verdict.Reason
		default:
			winners[c.verdict.Name] = c
		}
	}
	return candidates
}

// shortPath is relative within the working folder, and absolute outside it.
func (s *session) shortPath(path string) string {
	if tree.Within(s.WorkDir, path) {
		return tree.Relative(s.WorkDir, path)
	}
	return path
}

func (p *program) catalogCommand() *cli.Command {
	return &cli.Command{
		Name: "catalog", Usage: "print the catalog that an agent would get", ArgsUsage: "[PATH...]",
		Description: "The skills that are left out are named on standard error, with the reason. It is the lenient loader's catalog, or with --client that client's.",
		Flags: append(findingFlags(""), formatFlag("", "xml", "json"),
			switchFlag("", "installed", "scan the project's and the user's skill folders, as a client started here would")),
		Action: p.withSession((*session).catalog),
	}
}

func (s *session) catalog() error {
	loader, err := s.loader()
	if err != nil {
		return err
	}
	candidates, err := s.candidates(loader)
	if err != nil {
		return err
	}
	var entries []report.CatalogEntry
	for _, c := range candidates {
		entry := report.CatalogEntry{Name: c.verdict.Name, Description: c.verdict.Description, Location: c.Seen}
		if s.flags.Bool("installed") {
			entry.Scope = map[bool]string{true: "project", false: "user"}[c.InProject]
		}
		if c.leftOut != "" {
			s.say("%s is %s", s.shortPath(c.Seen), c.leftOut)
			continue
		} else if c.InProject {
			s.say("%s comes from the project, so a client may want the folder trusted first", s.shortPath(c.Seen))
		}
		entries = append(entries, entry)
	}
	if s.flags.String("format") == "json" {
		return report.CatalogJSON(s.Out, entries)
	}
	return report.Catalog(s.Out, entries)
}

func (s *session) candidates(loader *client.Client) ([]candidate, error) {
	if s.flags.Bool("installed") {
		if s.flags.NArg() > 0 {
			return nil, errors.New("--installed takes no paths; it starts from the working folder")
		}
		return s.installed(loader), nil
	}
	candidates, err := eachSkill(s, func(sk *skill.Skill, _ bool) candidate {
		return candidate{Installed: discover.Installed{Location: sk.Location, Seen: sk.Path()}, verdict: sk.Verdicts.Of(loader)}
	})
	if errors.Is(err, discover.ErrNoSkill) {
		s.say("%v", err) // an empty catalog is an answer
		return nil, nil
	}
	return s.resolve(loader, candidates), err
}

func (p *program) showCommand() *cli.Command {
	return &cli.Command{
		Name: "show", Usage: "print what an agent gets when it uses a skill", ArgsUsage: "SKILL",
		Description: "SKILL is a path, or the name of an installed skill. The token count goes to standard error.",
		Flags:       []cli.Flag{listFlag("", "client", "look for an installed name where this `CLIENT` does")},
		Action:      p.withSession((*session).show),
	}
}

func (s *session) show() error {
	loader, err := s.loader()
	if err != nil {
		return err
	} else if s.flags.NArg() != 1 {
		return errors.New("show takes one skill: a path, or an installed name")
	}
	at, err := s.skillNamed(loader, s.flags.Args().First())
	if err != nil {
		return err
	}
	sk := skill.Load(at)
	verdict := sk.Verdicts.Of(loader)
	if sk.Err != nil {
		return fmt.Errorf("%s: %w", s.shortPath(sk.Path()), sk.Err)
	} else if !verdict.Loaded {
		s.say("%s is skipped by %s: %s", s.shortPath(sk.Path()), loader.Name, verdict.Reason)
		return errFindings
	}
	payload := report.Activation(sk, verdict.Name)
	if _, err := io.WriteString(s.Out, payload); err != nil {
		return err
	}
	count, err := tokens.Count(payload)
	if err != nil {
		return fmt.Errorf("%s: %w", s.shortPath(sk.Path()), err)
	}
	s.say("%s", source.Plural(count, "token"))
	return nil
}

func (s *session) skillNamed(loader *client.Client, name string) (discover.Location, error) {
	path, _ := discover.Absolute(name)
	if target := tree.Follow(path); target.Kind != tree.Missing {
		if target.Kind == tree.Dir {
			path = tree.Join(target.Path, discover.FileName)
		}
		if at, ok := s.Finder.Enclosing(path); ok && (target.Kind != tree.Dir || at.Dir == target.Path) {
			return at, nil
		}
	}
	candidates := slices.DeleteFunc(s.installed(loader), func(c candidate) bool { return c.shadowed })
	var names []string
	for _, c := range candidates {
		if c.verdict.Name == name || !c.verdict.Loaded && filepath.Base(filepath.Dir(c.Seen)) == name {
			return c.Location, nil
		}
		names = append(names, c.verdict.Name)
	}
	return discover.Location{}, fmt.Errorf("%q is neither a skill's path nor the name of an installed skill%s", name, source.DidYouMean(name, names))
}
