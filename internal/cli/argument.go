package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// oneSkill returns the skill that a command's only argument is the path of, or the only one below it.
func (s *session) oneSkill() (discover.Location, error) {
	found, err := s.find()
	if err != nil {
		return discover.Location{}, err
	}
	if len(found.Skills) == 1 {
		return found.Skills[0], nil
	}
	// A skill may have others inside it.
	argument := s.paths[0]
	named := []string{s.Finder.Absolute(argument), s.follow(argument).Path}
	isNamed := func(at discover.Location) bool {
		return slices.Contains(named, at.Dir) || slices.Contains(named, at.Path())
	}
	if i := slices.IndexFunc(found.Skills, isNamed); i >= 0 {
		return found.Skills[i], nil
	}
	count := phrase.Plural(len(found.Skills), "skill")
	return discover.Location{}, fmt.Errorf("%s takes one skill, and %s has %s", s.flags.Command.Name, argument, count)
}

// oneFolder is oneSkill for the commands that need it on the disk.
func (s *session) oneFolder() (discover.Location, error) {
	if s.flags.NArg() != 1 {
		return discover.Location{}, fmt.Errorf("%s takes one skill: its folder, or its SKILL.md", s.flags.Command.Name)
	}
	if err := s.refuseArchive(s.paths[0]); err != nil {
		return discover.Location{}, err
	}
	return s.oneSkill()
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

// isPlainlyPath is true of an argument that exists, and has not the form of a name.
func (s *session) isPlainlyPath(argument string) bool {
	hasFormOfPath := argument == "." || argument == ".." || strings.ContainsAny(argument, `/\`)
	return hasFormOfPath && s.follow(argument).Kind != tree.Missing
}

// skillNamed finds a skill by its path, or as the client does by its name.
// name is what the client calls it, if that is known.
func (s *session) skillNamed(loader *client.Client, argument string) (at discover.Location, name string, err error) {
	if err := s.refuseArchive(argument); err != nil {
		return at, "", err
	}
	if at, isPath := s.skillAt(argument); isPath {
		return at, "", nil
	}
	if s.isPlainlyPath(argument) {
		return at, "", fmt.Errorf("%s is not a skill; name a folder with a %s", argument, discover.FileName)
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

// resolveNames puts its path in the place of each argument that is the name of an installed skill.
func (s *session) resolveNames() error {
	loader, err := s.loader()
	if err != nil || loader.IsInstaller {
		loader = client.Lenient // the clients are targets too, so any set of them will do
	}
	for i, argument := range s.paths {
		if strings.ContainsAny(argument, `/\`) || s.follow(argument).Kind != tree.Missing {
			continue
		}
		at, _, err := s.skillNamed(loader, argument)
		if err != nil {
			return err
		}
		s.paths[i] = s.shortPath(at.Path())
	}
	return nil
}
