package skill

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/archive"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
)

// Shipment is what goes into an upload of a skill, and what stays behind. In an archive nothing stays behind.
type Shipment struct {
	Files   []Shipped
	LeftOut []LeftOut
	// Err is set when a folder cannot be listed or there is too much to list, so that Files is not whole.
	Err error

	visited int
}

// Shipped is one file of a shipment.
type Shipped struct {
	// Name is slash-separated, from the skill's folder. Path is where the content is, with links followed.
	Name, Path string
	Size       int64
}

// LeftOut is a file or folder that is no part of a shipment.
type LeftOut struct{ Name, Reason string }

// ReasonSecrets is why a .env file is left out.
const ReasonSecrets = "it may hold secrets"

// IsEnvFile reports whether a name is that of a .env file, other than a template for one.
func IsEnvFile(name string) bool {
	name = strings.ToLower(name)
	isEnv := strings.HasSuffix(name, ".env") || strings.HasPrefix(name, ".env.") || name == ".envrc"
	return isEnv && !search.ContainsAny(name, "example", "sample", "template")
}

// Shipment lists the skill's files for an upload, with the content of links that stay in the project.
func (s *Skill) Shipment() *Shipment {
	shipment := &Shipment{}
	s.ship(shipment, []string{s.Dir}, "")
	return shipment
}

// ship adds the last folder of trail, which holds the folders that the way to it has led through.
func (s *Skill) ship(into *Shipment, trail []string, prefix string) {
	dir := trail[len(trail)-1]
	entries, err := s.Project.FS.List(dir)
	into.Err = cmp.Or(into.Err, err)
	for _, e := range entries {
		if into.visited++; into.visited > archive.MaxEntries {
			into.Err = archive.ErrTooMany
			return
		}
		name := prefix + e.Name
		switch target, reason := s.shipped(trail, name, e); {
		case reason != "":
			into.LeftOut = append(into.LeftOut, LeftOut{name, reason})
		case target.Kind == tree.Dir:
			s.ship(into, append(slices.Clip(trail), target.Path), name+"/")
		default:
			info, err := s.Project.FS.Stat(target.Path)
			into.Files, into.Err = append(into.Files, Shipped{name, target.Path, info.Size}), cmp.Or(into.Err, err)
		}
	}
}

// shipped returns what an entry stands for, or why it is left out.
func (s *Skill) shipped(trail []string, name string, e tree.Entry) (target tree.Target, reason string) {
	target = tree.Target{Path: tree.Join(trail[len(trail)-1], e.Name), Kind: e.Kind}
	if s.Project.IsArchive {
		return target, ""
	}
	if name == "evals" && e.Kind != tree.File {
		return target, "evals are for the author"
	}
	if reason = s.whyUnshipped(target); reason != "" || e.Kind != tree.Link {
		return target, reason
	}
	target, err := s.Project.Follow(target.Path)
	if err != nil {
		return target, err.Error()
	}
	if slices.ContainsFunc(trail, func(dir string) bool { return tree.Within(target.Path, dir) }) {
		return target, "it is a link to a folder that holds it"
	}
	// A link must not bring in what would be left out under its own name.
	if slices.Contains(strings.Split(tree.Relative(s.Project.Boundary, target.Path), "/"), ".git") {
		return target, "it is a link into .git"
	}
	return target, s.whyUnshipped(target)
}

var caches = []string{"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".cache", ".venv"}

func (s *Skill) whyUnshipped(at tree.Target) string {
	switch name := filepath.Base(at.Path); {
	case at.Kind == tree.Special:
		return tree.ErrNotRegular.Error()
	case discover.IsSkipped(name), slices.Contains(caches, name), strings.HasSuffix(name, ".pyc"):
		return "a tool makes it"
	case name == ".DS_Store", name == "Thumbs.db", strings.HasPrefix(name, "._"):
		return "a file manager makes it"
	// In a skill that is ignored as a whole, and was named all the same, everything would be.
	case s.Project.Ignores(at.Path, at.Kind == tree.Dir) && !s.Project.Ignores(s.Dir, true):
		return "git ignores it"
	case IsEnvFile(name):
		return ReasonSecrets
	}
	return ""
}
