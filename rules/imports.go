package rules

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/program"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tree"
)

// eachImport visits the imports by path in the scripts that run where they are. name is the path from the skill's folder.
func eachImport(p *lint.Pass, visit func(d *skill.Document, imported program.Import, name string)) {
	for _, d := range bundledScripts(p) {
		if isMaterial(d.Name) {
			continue
		}
		for _, imported := range program.Imports(languageOf(d), d.Text, false) {
			if p.Full() {
				return
			}
			visit(d, imported, path.Join(path.Dir(d.Name), imported.Path))
		}
	}
}

// importTarget returns what an import of a path from the skill's folder loads.
func importTarget(p *lint.Pass, from *skill.Document, name string) (target tree.Target, found bool) {
	if target = p.Resolve(name); target.Exists() {
		return target, true
	}
	for _, candidate := range program.Candidates(languageOf(from), name) {
		if target = p.Resolve(candidate); target.Exists() {
			return target, true
		}
	}
	return target, false
}

const (
	runsTotal = inSkill + "Run `node scripts/total.mjs`.\n-- skills/invoices/scripts/total.mjs --\n"
	withRates = "-- skills/invoices/scripts/rates.mjs --\nexport const tax = 0.2;\n"
)

var scriptImportMissing = &lint.Rule{
	ID: "script-import-missing", Severity: lint.Note, Rises: true, Fixable: true,
	Source:  "How Node, Python and the shell resolve a relative import",
	Summary: "A script loads a file by a relative path, and there is none.",
	Why: "The script stops as it starts. " +
		"It is a warning when the instructions run that script and the file is elsewhere in the skill. " +
		"Otherwise the file may be one that is built or downloaded.",
	Bad:  runsTotal + "import { tax } from \"./scripts/rates.mjs\";\n" + withRates,
	Good: runsTotal + "import { tax } from \"./rates.mjs\";\n" + withRates,
	Run: func(p *lint.Pass) {
		byBase := sync.OnceValue(func() map[string][]string { return bundledByBase(p) })
		eachImport(p, func(d *skill.Document, imported program.Import, name string) {
			if imported.Kind != program.ByPath || strings.Contains(name, "node_modules/") {
				return
			}
			if _, found := importTarget(p, d, name); found || p.Project.Ignores(filepath.Join(p.Dir, name), false) {
				return
			}
			var namesakes []string
			for _, candidate := range program.Candidates(languageOf(d), path.Base(name)) {
				namesakes = append(namesakes, byBase()[candidate]...)
			}
			if namesakes = slices.Compact(namesakes); len(namesakes) != 1 || namesakes[0] == d.Name {
				p.ReportIn(d.File, imported.Span, "this loads %s, which does not exist", phrase.Quote(name))
				return
			}
			f := p.ReportIn(d.File, imported.Span, "this loads %s, which does not exist; the skill has %s",
				phrase.Quote(name), phrase.Quote(namesakes[0]))
			f.WithFix(repointImport(p, d, imported, namesakes[0]))
			if commandsByScript(p)[d] != nil {
				f.At(lint.Warning)
			}
		})
		if p.KeepsNotes() {
			checkImportsByName(p, byBase)
		}
	},
}

// checkImportsByName reports a Python module that the skill has, in a folder where the script that is run will not look.
func checkImportsByName(p *lint.Pass, byBase func() map[string][]string) {
	isLeftOut := func(d *skill.Document) bool { return path.Ext(d.Name) != ".py" || isMaterial(d.Name) }
	scripts := slices.DeleteFunc(bundledScripts(p), isLeftOut)
	if len(scripts) < 2 {
		return
	}
	for _, d := range scripts {
		head := d.Text[:min(len(d.Text), importsReach)]
		for _, imported := range program.Imports(program.Python, head, true) {
			module := misplacedModule(p, d, imported, byBase())
			if module == "" || strings.Contains(d.Text, "sys.path") || commandsByScript(p)[d] == nil {
				continue
			}
			if !search.ContainsAny(p.File.Text, "PYTHONPATH", "pip install -e") && !strings.Contains(head[:imported.Start], "try:") {
				p.ReportIn(d.File, imported.Span,
					"Python looks for this module from the script's own folder, and the skill has it as %s",
					phrase.Quote(module))
			}
			break
		}
	}
}

// importsReach is how far into a script its imports by name are looked for.
const importsReach = 3000

func misplacedModule(p *lint.Pass, d *skill.Document, imported program.Import, byBase map[string][]string) string {
	namesakes := byBase[path.Base(imported.Path)+".py"]
	isStated := strings.ReplaceAll(imported.In(d.Text), ".", "/") == imported.Path
	if imported.Kind != program.ByName || len(namesakes) != 1 || namesakes[0] == d.Name || !isStated {
		return ""
	}
	if _, found := importTarget(p, d, path.Join(path.Dir(d.Name), imported.Path)); found {
		return ""
	}
	// Any other namesake may be a module of another package, such as lib/json.py.
	first, _, isDotted := strings.Cut(imported.Path, "/")
	isInPackage := p.Resolve(path.Dir(namesakes[0]) + "/__init__.py").Exists()
	if isDotted && p.Resolve(first).Kind == tree.Dir {
		return namesakes[0]
	}
	if isDotted || isInPackage {
		return ""
	}
	return namesakes[0]
}

func bundledByBase(p *lint.Pass) map[string][]string {
	byBase := map[string][]string{}
	for _, name := range p.Bundle().Names {
		byBase[path.Base(name)] = append(byBase[path.Base(name)], name)
	}
	return byBase
}

// repointImport is the fix for an import that is written as a plain path.
func repointImport(p *lint.Pass, d *skill.Document, imported program.Import, name string) lint.Fix {
	if imported.In(d.Text) != imported.Path {
		return lint.Fix{}
	}
	folder := tree.Relative(filepath.Join(p.Dir, path.Dir(d.Name)), filepath.Join(p.Dir, path.Dir(name)))
	right := path.Join(folder, path.Base(imported.Path))
	if !strings.HasPrefix(right, "../") {
		right = "./" + right
	}
	return lint.Rewrite("load "+phrase.Quote(right), d.File, imported.Span, right)
}

var scriptOutsideSkill = &lint.Rule{
	ID: "script-outside-skill", Severity: lint.Note, Source: fromSpec,
	Summary: "A script loads code from outside the skill's folder.",
	Why: "It works in the repository, but an installer copies only the skill. " +
		"A plugin is copied whole, so code within it is fine.",
	Bad:  runsTotal + "import { tax } from \"../../../shared/rates.mjs\";\n-- shared/rates.mjs --\nexport const tax = 0.2;\n",
	Good: runsTotal + "import { tax } from \"./rates.mjs\";\n" + withRates,
	Run: func(p *lint.Pass) {
		first := firstOfEach()
		eachImport(p, func(d *skill.Document, imported program.Import, name string) {
			if !strings.HasPrefix(name+"/", "../") {
				return
			}
			target, found := importTarget(p, d, name)
			inPlugin := tree.Within(p.Place.PluginDir(), target.Path)
			if found && !inPlugin && !tree.Within(p.Dir, target.Path) && first(target.Path) {
				p.ReportIn(d.File, imported.Span,
					"this loads code from %s, outside the skill's folder, which is missing when the skill "+
						"is installed alone; bundle it", phrase.Quote(name))
			}
		})
	},
}
