package client_test

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/tree"
)

// scene is one way to start a client on the made-up machine.
type scene struct {
	name string
	// work is the working folder, from the top of the project.
	work           string
	inGit, isMoved bool
}

var scenes = []scene{
	{name: "top", inGit: true},
	{name: "below", work: "app", inGit: true},
	{name: "no-git", work: "app"},
	{name: "moved", inGit: true, isMoved: true},
}

// world is a made-up home and project. Each skill's description is "MARK", its path, and "KRAM".
type world struct {
	t               *testing.T
	home, top, work string
	env             map[string]string
	client          *client.Client
}

// newWorld fills two empty folders. In a moved scene the client's variables are set, and it has skills in both places.
func newWorld(t *testing.T, c *client.Client, s scene, home, top string) *world {
	w := &world{t: t, home: home, top: top, work: filepath.Join(top, s.work), env: map[string]string{}, client: c}
	linttest.Must(t, os.MkdirAll(w.work, 0o777))
	if s.inGit {
		linttest.Must(t, os.MkdirAll(filepath.Join(top, ".git"), 0o777))
	}
	if s.isMoved {
		for _, move := range c.Moves {
			w.env[move.Variable] = filepath.Join(home, "moved")
		}
	}
	for _, other := range client.All {
		for _, root := range other.ProjectRoots {
			w.fillRoot(filepath.Join(top, root), root, "project")
			w.fillRoot(filepath.Join(w.work, root), root, "project")
		}
		for _, root := range other.UserRoots {
			w.fillRoot(filepath.Join(home, root), root, "user")
			w.fillRoot(cmp.Or(w.inHome(root), filepath.Join(home, root)), root, "user")
		}
	}
	w.addSettings()
	return w
}

func (w *world) getenv(name string) string { return w.env[name] }

func (w *world) inHome(relative string) string {
	return w.client.InHome(&client.Machine{Home: w.home, Getenv: w.getenv}, relative)
}

// label is a path that is the same on every machine.
func (w *world) label(dir string) string {
	if tree.Within(w.home, dir) {
		return "home/" + tree.Relative(w.home, dir)
	}
	return "project/" + tree.Relative(w.top, dir)
}

func (w *world) write(file, text string) {
	linttest.Must(w.t, os.MkdirAll(filepath.Dir(file), 0o777))
	linttest.Must(w.t, os.WriteFile(file, []byte(text), 0o666))
}

func (w *world) skill(dir string) {
	w.write(filepath.Join(dir, "SKILL.md"), fmt.Sprintf("---\nname: %s\ndescription: MARK %s KRAM\n---\nBody.\n", filepath.Base(dir), w.label(dir)))
}

// fillRoot gives a root skills whose names clash with those in other roots. The client's own roots get odd ones too.
func (w *world) fillRoot(dir, root, origin string) {
	if _, err := os.Stat(filepath.Join(dir, "everywhere")); err == nil {
		return
	}
	own := strings.Trim(strings.NewReplacer("/", "-", ".", "d").Replace(w.label(dir)), "-")
	for _, name := range []string{"everywhere", "every-" + origin, "in-" + own} {
		w.skill(filepath.Join(dir, name))
	}
	if !slices.Contains(slices.Concat(w.client.ProjectRoots, w.client.UserRoots), root) {
		return
	}
	for _, name := range []string{"group/deep-", ".dot/dotted-", "in-" + own + "/nested-"} {
		w.skill(filepath.Join(dir, name+own))
	}
	store := filepath.Join(w.home, "store")
	w.skill(filepath.Join(store, "folder-"+own))
	w.skill(filepath.Join(store, "file-"+own))
	linttest.Must(w.t, os.Mkdir(filepath.Join(dir, "file-"+own), 0o777))
	for _, name := range []string{"folder-" + own, "file-" + own + "/SKILL.md"} {
		linttest.Must(w.t, os.Symlink(filepath.Join(store, name), filepath.Join(dir, name)))
	}
}

func (w *world) addSettings() {
	archive, err := txtar.ParseFile(filepath.Join(testdata, "clients", "home.txtar"))
	linttest.Must(w.t, err)
	inHome := regexp.MustCompile(`HOME/([^"]*)`)
	for _, file := range archive.Files {
		place, name, _ := strings.Cut(file.Name, "/")
		target := filepath.Join(w.work, name)
		if place == "home" {
			target = w.inHome(name)
		}
		if path.Base(name) == "SKILL.md" {
			w.skill(filepath.Dir(target))
			continue
		}
		text := inHome.ReplaceAllStringFunc(string(file.Data), func(match string) string { return w.inHome(strings.TrimPrefix(match, "HOME/")) })
		w.write(target, strings.NewReplacer("WORK", w.work, "TOP", w.top).Replace(text))
	}
}

var mark = regexp.MustCompile(`MARK (\S+) KRAM`)

// marksIn returns the skills whose descriptions a text has. It leaves out those that the client picks by chance.
func marksIn(c *client.Client, text string) (labels []string) {
	for _, match := range mark.FindAllStringSubmatch(text, -1) {
		if !c.PicksAnyDuplicate || !strings.HasPrefix(path.Base(match[1]), "every") {
			labels = append(labels, match[1])
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// homeObservation is the skills whose descriptions a real client gave its model in one scene.
type homeObservation struct {
	Scene  string   `json:"scene"`
	Skills []string `json:"skills"`
}

func homeRecordingOf(c *client.Client) string {
	return filepath.Join(testdata, "clients", "recorded", "home", c.ID+".jsonl")
}

// agents leaves out Command Code, whose catalog cannot be seen without an account.
func agents() client.Set {
	return client.All.Where(func(c *client.Client) bool { return !c.IsInstaller && c != client.CommandCode })
}

func checkRoster(t *testing.T, c *client.Client, s scene, listed []string) {
	w := newWorld(t, c, s, tree.Disk().Follow(t.TempDir()).Path, tree.Disk().Follow(t.TempDir()).Path)
	linter := lint.NewOn(nil, tree.Disk(), w.work)
	roster := linter.Roster(c, linter.Finder.Machine(w.home, w.getenv))
	var catalog []string
	for _, skill := range roster.Skills {
		if skill.InCatalog() {
			catalog = append(catalog, skill.Description)
		}
	}
	modelled := marksIn(c, strings.Join(catalog, "\n"))
	without := func(all, others []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(label string) bool { return slices.Contains(others, label) })
	}
	if len(listed) == 0 || !slices.Equal(listed, modelled) || roster.Setup.Unread != nil {
		t.Errorf("%s: only the client lists %q, and only the model %q; unread: %q",
			s.name, without(listed, modelled), without(modelled, listed), roster.Setup.Unread)
	}
}

func TestRostersAgreeWithRecordedClients(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("this needs links")
	}
	for _, c := range agents() {
		t.Run(c.ID, func(t *testing.T) {
			t.Parallel()
			observed := linttest.ReadLines[homeObservation](t, homeRecordingOf(c))
			for i, s := range scenes {
				checkRoster(t, c, s, observed[i].Skills)
			}
		})
	}
}
