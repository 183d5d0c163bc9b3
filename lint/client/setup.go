package client

import (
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
	// Dir is the client's copy of it, and Marketplace the top folder of the one that lists it. Either may be "".
	Dir, Marketplace string
	// IsLive is set when the client reads it where the marketplace has it, and not in the copy.
	IsLive bool
	// Roots are its folders of skills, and single skills. Package plugin fills them in from the manifests.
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

// Override returns the setting that decides on a skill, or nil if none holds it back.
// paths are those that lead to its SKILL.md.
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

// NoteUnparsed adds a file to Unread, once. It gives no detail, since a parser's own message could quote a credential.
func (s *Setup) NoteUnparsed(m *Machine, file string) {
	if note := m.Short(file) + " is not TOML or JSON that skilllint can parse"; !slices.Contains(s.Unread, note) {
		s.Unread = append(s.Unread, note)
	}
}

// SetupOn reads the client's settings. plugin.SetupOn also reads the plugins that they name.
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
	// A setting of another type costs only itself.
	if _, isOneSetting := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !isOneSetting {
		r.NoteUnparsed(r.Machine, file)
	}
	return true
}

func (r *settingsReader) turnOff(names []string, setting, file string) {
	for _, name := range names {
		r.overrides = append(r.overrides, Override{Exposure: Off, Setting: setting, File: file, name: name})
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
