package repotest

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/skilllint/skilllint/lint/linttest"
)

const module = "github.com/skilllint/skilllint"

// layers is the import graph of docs/architecture.md: a package imports only from the layers below its own.
var layers = [][]string{
	{"", "/internal/repotest"},
	{"/internal/cli"},
	{"/internal/hook", "/internal/lsp", "/internal/watch", "/internal/eval"},
	{"/internal/eval/agent", "/internal/split"},
	{"/rules", "/fixer", "/report", "/lint/config", "/lint/baseline", "/lint/linttest"},
	{"/lint", "/lint/prose", "/lint/nearmiss"},
	{"/lint/skill"},
	{"/lint/discover"},
	{"/lint/plugin", "/lint/evals"},
	{"/lint/client", "/lint/git", "/lint/hooks", "/lint/jsonfile"},
	{"/lint/archive", "/lint/frontmatter", "/lint/markdown", "/lint/program", "/lint/shell", "/lint/tokens", "/lint/tree"},
	{"/internal/phrase"},
	{"/lint/secret"},
	{"/lint/source"},
	{"/internal/search", "/internal/store"},
	{"/internal/chars"},
}

// soleImporters keeps each library's types in one package, and the network and other programs out of the rest.
var soleImporters = map[string]string{
	"gopkg.in/yaml.v3": "/lint/frontmatter", "github.com/yuin/goldmark": "/lint/markdown", "github.com/pkoukk/tiktoken-go": "/lint/tokens",
	"github.com/fatih/color": "/report", "github.com/urfave/cli": "/internal/cli", module + "/rules": "/internal/cli",
	"os/exec": "/lint/git", "mvdan.cc/sh": "/lint/shell", "net/http": "nothing",
}

// readThroughTheTree are the packages that reach files only through lint/tree, so that they work on an archive or in memory.
var readThroughTheTree = []string{"/rules", "/lint", "/lint/skill", "/lint/discover", "/lint/plugin", "/lint/client", "/lint/config", "/report"}

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, strings.TrimPrefix(path, module)) })
}

func TestImportGraph(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{.Name}} {{join .Imports " "}}`, module+"/...").Output()
	linttest.Must(t, err)
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		path, name, imports := words[0], words[1], words[2:]
		// pre-commit installs every main package.
		if layerOf(path) < 0 || (name == "main") != (path == module) {
			t.Errorf("%s is in no layer, or is a second main package", path)
		}
		for _, imported := range imports {
			if strings.HasPrefix(imported, module) && layerOf(imported) <= layerOf(path) {
				t.Errorf("%s imports %s, which is not below it", path, imported)
			}
			if imported == "os" && slices.Contains(readThroughTheTree, strings.TrimPrefix(path, module)) {
				t.Errorf("%s imports os, and has to read through lint/tree", path)
			}
			if imported == "os/exec" && path == module+"/internal/eval/agent" {
				continue // eval alone starts an agent
			}
			for library, importer := range soleImporters {
				if strings.HasPrefix(imported, library) && path != module+importer {
					t.Errorf("%s imports %s, which is for %s alone", path, imported, importer)
				}
			}
		}
	}
}
