package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tokens"
	"github.com/skilllint/skilllint/report"
)

func (p *program) showCommand() *cli.Command {
	return &cli.Command{
		Name: "show", Usage: "print what an agent gets when it uses a skill", ArgsUsage: "SKILL",
		Description: "SKILL is a path, a zip, or the name of an installed skill. The token count goes to standard error.",
		Flags:       []cli.Flag{listFlag("", "client", "look for an installed name where this `CLIENT` does")},
		Action:      p.withSession((*session).show),
	}
}

func (s *session) show() error {
	if s.flags.NArg() != 1 {
		return errors.New("show takes one skill: a path, or an installed name")
	}
	loader, err := s.loader()
	if err != nil {
		return err
	}
	at, name, err := s.skillToShow(loader)
	if err != nil {
		return err
	}
	sk := s.Load(at)
	if sk.Err != nil {
		return fmt.Errorf("%s: %w", s.shortPath(sk.Path()), sk.Err)
	}
	verdict := sk.Verdicts.Of(loader)
	if !verdict.Loaded {
		s.say("%s is skipped by %s: %s", s.shortPath(sk.Path()), loader.Name, verdict.Reason)
		return errFindings
	}
	payload := report.Activation(sk, cmp.Or(name, verdict.Name))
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

func (s *session) skillToShow(loader *client.Client) (at discover.Location, name string, err error) {
	if err := s.mountArchives(); err != nil {
		return at, "", err
	}
	if isArchive := !s.Files().OnDisk(s.Finder.Absolute(s.paths[0])); isArchive {
		at, err = s.oneSkill()
		return at, "", err
	}
	return s.skillNamed(loader, s.paths[0])
}
