package client

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/tree"
)

// Machine is where a client is started.
type Machine struct {
	Files *tree.Tree
	// Repository is the root of the one that holds WorkDir, or "". Home is "" if the user has none.
	WorkDir, Repository, Home string
	Getenv                    func(name string) string
}

// Project is the folder that holds the project's settings.
func (m *Machine) Project() string { return cmp.Or(m.Repository, m.WorkDir) }

// Short writes a path for a message: from the working folder within the project, and from ~ within the home folder.
func (m *Machine) Short(path string) string {
	inProject, inHome := tree.Within(m.Project(), path), m.Home != "" && tree.Within(m.Home, path)
	switch {
	case inHome && !inProject, inHome && tree.Within(m.Project(), m.Home):
		return "~/" + tree.Relative(m.Home, path)
	case inProject:
		return tree.Relative(m.WorkDir, path)
	}
	return path
}

// Move is an environment variable that takes the place of a folder in the user's home, or with Folder "" of the home itself.
type Move struct {
	Variable, Folder string
	// DropsSharedRoot is set when it also keeps the client out of the shared root in the user's home.
	DropsSharedRoot bool
}

// InHome returns where the client keeps what is by default at a path from the user's home. It returns "" for nowhere.
func (c *Client) InHome(m *Machine, relative string) string {
	for _, move := range c.Moves {
		rest, isBelow := strings.CutPrefix(relative+"/", move.Folder+"/")
		if move.Folder == "" {
			rest, isBelow = relative, true
		}
		switch value := m.Getenv(move.Variable); {
		case value == "":
		case isBelow:
			return filepath.Join(m.absolute(m.WorkDir, value), rest)
		case move.DropsSharedRoot && relative == SharedRoot:
			return ""
		}
	}
	if m.Home == "" {
		return ""
	}
	return filepath.Join(m.Home, relative)
}

// IsSetUp reports whether the client has a folder of its own in the project or the user's home.
func (c *Client) IsSetUp(m *Machine) bool {
	return slices.ContainsFunc(c.OwnRoots, func(root string) bool {
		folder := path.Dir(root)
		dirs := []string{c.InHome(m, folder), filepath.Join(m.WorkDir, folder), filepath.Join(m.Project(), folder)}
		return slices.ContainsFunc(dirs, func(dir string) bool { return dir != "" && m.Files.Follow(dir).Exists() })
	})
}

// absolute resolves a path that a setting gives.
func (m *Machine) absolute(base, written string) string {
	if rest, fromHome := strings.CutPrefix(written, "~/"); fromHome {
		return filepath.Join(m.Home, rest)
	}
	if filepath.IsAbs(written) {
		return filepath.Clean(written)
	}
	return filepath.Join(base, written)
}
