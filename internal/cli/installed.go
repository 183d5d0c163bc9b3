package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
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
	return s.resolve(loader, lint.Parallel(s.Finder.Installed(loader, s.Finder.WorkDir, home), func(at discover.Installed) candidate {
		return candidate{Installed: at, verdict: s.Load(at.Location).Verdicts.Of(loader)}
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
	if tree.Within(s.Finder.WorkDir, path) {
		return tree.Relative(s.Finder.WorkDir, path)
	}
	return path
}
