package client

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/jsonc"

	"github.com/skilllint/skilllint/lint/source"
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

// Setup is what a client's settings on one machine say about skills.
type Setup struct {
	Plugins []InstalledPlugin
	// ExtraRoots are further folders that it scans, after its usual ones.
	ExtraRoots []string
	// Budgets are the client's, with the limit that the user has set.
	Budgets []Budget
	// Unread says, for each settings file that could not be read, why.
	Unread []string
	// overrides come weakest first.
	overrides []Override
}

// InstalledPlugin is a plugin that a client has been given.
type InstalledPlugin struct {
	Name string
	// Roots are its folders of skills, and single skills.
	Roots []string
	// Off is set when it is not in use.
	Off *Override
}

// Exposure is how much of a skill a setting lets the model have.
type Exposure uint8

// The exposures.
const (
	Full Exposure = iota
	NameOnly
	UserOnly
	Off
)

// Override is a setting for one skill or plugin.
type Override struct {
	Exposure Exposure
	// Setting is its key in File.
	Setting, File string
	// name is the skill's, or a pattern with *, and path that of its SKILL.md or folder. One of them is set.
	name, path string
}

// Override returns the setting that decides on a skill, or nil if none holds it back. paths are those that lead to its SKILL.md.
func (s *Setup) Override(name string, paths ...string) (decisive *Override) {
	for i, o := range s.overrides {
		matches, _ := path.Match(o.name, name)
		for _, file := range paths {
			matches = matches || o.path == file || o.path == filepath.Dir(file)
		}
		if matches {
			decisive = &s.overrides[i]
		}
	}
	if decisive == nil || decisive.Exposure == Full {
		return nil
	}
	return decisive
}

// SetupOn reads the client's settings.
func (c *Client) SetupOn(m *Machine) *Setup {
	r := &settingsReader{Machine: m, client: c}
	if c.settings != nil {
		c.settings(r)
	}
	for _, budget := range c.Budgets {
		if limit, err := strconv.Atoi(m.Getenv(c.BudgetVariable)); err == nil && limit > 0 {
			budget.Limit, budget.Case, budget.Unusual = limit, c.BudgetVariable+" set", false
			r.Budgets = []Budget{budget}
			break
		}
		r.Budgets = append(r.Budgets, budget)
	}
	return &r.Setup
}

// settingsReader gathers a Setup.
type settingsReader struct {
	*Machine
	Setup
	client *Client
}

func (r *settingsReader) inHome(relative string) string { return r.client.InHome(r.Machine, relative) }

// layers returns the user's file and then those of the project's folders, weakest first.
func (r *settingsReader) layers(relative string) []string {
	files := []string{r.inHome(relative)}
	for _, dir := range slices.Backward(r.client.Reach.Folders(r.Machine)) {
		files = append(files, filepath.Join(dir, relative))
	}
	return files
}

// decode reads TOML, or JSON that may have comments. It reports whether the file is there.
func (r *settingsReader) decode(file string, into any) bool {
	if file == "" {
		return false
	}
	target := r.Files.Follow(file)
	if target.Kind == tree.Missing {
		return false
	}
	text, _, err := r.Files.Read(target.Path)
	text = strings.TrimPrefix(text, source.BOM)
	switch {
	case err != nil:
		r.Unread = append(r.Unread, r.Short(file)+" cannot be read: "+tree.Reason(err).Error())
		return true
	case filepath.Ext(file) == ".toml":
		err = toml.Unmarshal([]byte(text), into)
	case strings.TrimSpace(text) != "":
		err = json.Unmarshal(jsonc.ToJSON([]byte(text)), into)
	}
	// The parser's own message could quote a credential. A setting of another type costs only itself.
	if _, isOneSetting := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !isOneSetting {
		r.Unread = append(r.Unread, r.Short(file)+" is not TOML or JSON that skilllint can parse")
	}
	return true
}

func (r *settingsReader) turnOff(names []string, setting, file string) {
	for _, name := range names {
		r.overrides = append(r.overrides, Override{Exposure: Off, Setting: setting, File: file, name: name})
	}
}

// disabledSkills reads the list of that name, which several clients have, from the user's file and the project's.
func disabledSkills(relative string) func(*settingsReader) {
	return func(r *settingsReader) {
		for _, file := range r.layers(relative) {
			var settings struct{ DisabledSkills []string }
			r.decode(file, &settings)
			r.turnOff(settings.DisabledSkills, "disabledSkills", file)
		}
	}
}

// skillsDisabled is disabledSkills for the clients that call it skills.disabled.
func skillsDisabled(relative string) func(*settingsReader) {
	return func(r *settingsReader) {
		for _, file := range r.layers(relative) {
			var settings struct{ Skills struct{ Disabled []string } }
			r.decode(file, &settings)
			r.turnOff(settings.Skills.Disabled, "skills.disabled", file)
		}
	}
}

// folders returns the folders in dir, links to them included.
func (r *settingsReader) folders(dir string) (paths []string) {
	if dir == "" {
		return nil
	}
	entries, _ := r.Files.List(r.Files.Follow(dir).Path)
	for _, e := range entries {
		if child := tree.Join(dir, e.Name); r.Files.Follow(child).Kind == tree.Dir {
			paths = append(paths, child)
		}
	}
	return paths
}
