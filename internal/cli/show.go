package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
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
	at, name, err := s.skillNamed(loader, s.flags.Args().First())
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

// skillAt returns the skill that an argument is the path of.
func (s *session) skillAt(argument string) (discover.Location, bool) {
	path := s.Finder.Absolute(argument)
	target := s.Files().Follow(path)
	switch target.Kind {
	case tree.Missing:
		return discover.Location{}, false
	case tree.Dir:
		at, ok := s.Finder.Enclosing(tree.Join(target.Path, discover.FileName))
		return at, ok && at.Dir == target.Path
	}
	return s.Finder.Enclosing(path)
}

// skillNamed finds a skill by its path, or as the client does by its name. name is what the client calls it, if that is known.
func (s *session) skillNamed(loader *client.Client, argument string) (at discover.Location, name string, err error) {
	if at, isPath := s.skillAt(argument); isPath {
		return at, "", nil
	}
	roster, err := s.roster(loader)
	if err != nil {
		return at, "", err
	}
	sightings := s.Answer(roster, lint.Question{Name: argument})
	if len(sightings) == 0 {
		return at, "", fmt.Errorf("%q is neither a skill's path nor the name of an installed skill%s",
			argument, phrase.DidYouMean(argument, roster.Names()))
	}
	// The name that the client knows a skill by comes before another skill's folder.
	isCalledSo := func(s *lint.Sighting) bool { return s.IsUsable() && s.Name == argument }
	best := sightings[max(0, slices.IndexFunc(sightings, isCalledSo))]
	if !best.IsUsable() {
		s.sayStanding(best)
		return at, "", errFindings
	}
	return best.Location, best.Name, nil
}
