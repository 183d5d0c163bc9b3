package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/tree"
)

var errTakesUploads = errors.New("`--client " + client.Upload.ID + "` is for uploads, and has no catalog that skilllint knows")

// loader is the client whose view was asked for, or the lenient loader.
func (s *session) loader() (*client.Client, error) {
	switch {
	case len(s.clients) == 0:
		return client.Lenient, nil
	case len(s.clients) > 1:
		return nil, errors.New("--client takes one client here, since each has its own folders and catalog")
	case s.clients[0] == client.Upload:
		return nil, errTakesUploads
	}
	return s.clients[0], nil
}

func (s *session) machine() *client.Machine {
	home, _ := os.UserHomeDir()
	return s.Finder.Machine(home, os.Getenv)
}

// roster is what a client started here has. A settings file that could not be read is named on standard error.
func (s *session) roster(c *client.Client) (*lint.Roster, error) {
	if c == client.Upload {
		return nil, errTakesUploads
	}
	if c.IsInstaller {
		return nil, fmt.Errorf("%s installs skills for agents, and has no folders of its own; name one of those agents", c.Name)
	}
	roster := s.Roster(c, s.machine())
	for _, problem := range slices.Compact(roster.Setup.Unread) {
		s.say("%s, so what it sets for %s is not known", problem, c.Name)
	}
	return roster, nil
}

// sayStanding tells why a skill is not in the catalog.
func (s *session) sayStanding(skill *lint.Sighting) {
	switch path := s.shortPath(skill.Seen); {
	case skill.Winner != nil:
		s.say("%s is shadowed by %s, which has the same name", path, s.shortPath(skill.Winner.Seen))
	case skill.Standing == lint.Hidden:
		s.say("%s is hidden from the model: %s", path, skill.Why)
	default:
		s.say("%s is %s: %s", path, skill.Standing, skill.Why)
	}
}

// shortPath is relative within the working folder, and absolute outside it.
func (s *session) shortPath(path string) string {
	if tree.Within(s.Finder.WorkDir, path) {
		return tree.Relative(s.Finder.WorkDir, path)
	}
	return path
}
