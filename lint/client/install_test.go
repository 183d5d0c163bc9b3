package client_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/plugin"
	"github.com/skilllint/skilllint/lint/tree"
)

// installation is what a real client made of one repository of testdata/plugins.
type installation struct {
	Case   string `json:"case"`
	Client string `json:"client"`
	// Skills holds the folder names of the skills that its user got, sorted. The repository's own is ".".
	Skills []string `json:"skills"`
}

var installationsFile = filepath.Join(testdata, "plugins", "recorded.jsonl")

// pluginCase returns the files of a case, as they would lie in root.
func pluginCase(t *testing.T, name, root string) tree.Overlay {
	return linttest.Archive(t, filepath.Join(testdata, "plugins", name+".txtar"), root)
}

// caseFolder is where a case is laid out. Its name is fixed, since a client may name a plugin after it.
const caseFolder = "repo"

func skillFolder(root, dir string) string {
	if dir == root {
		return "."
	}
	return filepath.Base(dir)
}

// predictedSkills returns what the model says that a client installs from a repository's root.
func predictedSkills(t *testing.T, name, clientID string) (skills []string) {
	root := filepath.Join(linttest.MemoryRoot, caseFolder)
	files := pluginCase(t, name, root)
	files[filepath.Join(root, ".git")] = tree.Text("")
	finder := discover.NewFinder(tree.Empty().With(files), root)
	found, err := finder.Find(root)
	linttest.Must(t, err)
	installs := finder.Installs(found.Manifests)
	i := slices.IndexFunc(installs, func(i *plugin.Install) bool { return i.Dir == root && i.Installer.ID == clientID })
	if i < 0 {
		return nil
	}
	for _, dir := range installs[i].Outcome().Skills {
		skills = append(skills, skillFolder(root, dir))
	}
	slices.Sort(skills)
	return skills
}

// installerGaps holds, by case and client, where the model is known to differ.
var installerGaps = map[string]string{
	"fresh/claude-dependency-is-broken claude-code": "the mistake is reported, but not followed to the plugins that need that one",
	"probes/claude-plugin-fields claude-code":       "a plugin with defaultEnabled: false is installed, and waits to be turned on",
	"probes/claude-root-skills codex":               "skilllint never enters node_modules",
	"probes/claude-root-skills copilot":             "skilllint never enters node_modules",
}

func checkInstallations(t *testing.T, observed []installation) {
	for _, o := range observed {
		predicted := predictedSkills(t, o.Case, o.Client)
		_, isKnownGap := installerGaps[o.Case+" "+o.Client]
		if agrees := slices.Equal(predicted, o.Skills); agrees == isKnownGap {
			t.Errorf("%s in %s (a known gap: %t): %s", o.Case, o.Client, isKnownGap, differenceOf(predicted, o.Skills))
		}
	}
}

func differenceOf(predicted, observed []string) string {
	only := func(these, others []string) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(these), func(name string) bool { return slices.Contains(others, name) }), " ")
	}
	return fmt.Sprintf("only predicted: [%s]; only installed: [%s]", only(predicted, observed), only(observed, predicted))
}

func TestInstallersAgreeWithRecordedClients(t *testing.T) {
	observed := linttest.ReadLines[installation](t, installationsFile)
	checkInstallations(t, observed)
	cases, err := filepath.Glob(filepath.Join(testdata, "plugins", "*", "*.txtar"))
	linttest.Must(t, err)
	for _, path := range cases {
		name := filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".txtar")
		if !slices.ContainsFunc(observed, func(o installation) bool { return o.Case == name }) {
			t.Errorf("%s has no recording", name)
		}
	}
}
