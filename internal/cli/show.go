package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tokens"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
)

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
	sk := s.Load(at)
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
	s.say("%s", phrase.Plural(count, "token"))
	return nil
}

func (s *session) skillNamed(loader *client.Client, name string) (discover.Location, error) {
	path := s.Finder.Absolute(name)
	if target := s.Files().Follow(path); target.Kind != tree.Missing {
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
	return discover.Location{}, fmt.Errorf("%q is neither a skill's path nor the name of an installed skill%s", name, phrase.DidYouMean(name, names))
}
