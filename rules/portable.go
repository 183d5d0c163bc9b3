package rules

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var fileIgnored = &lint.Rule{
	ID: "file-ignored", Severity: lint.Warning, Source: "gitignore, https://git-scm.com/docs/gitignore",
	Summary: "The skill needs a file that git ignores.",
	Why:     "It works on the author's machine, and is missing from every clone.",
	Bad:     inSkill + "Read references/columns.md.\n" + withColumns + "-- .gitignore --\nreferences/\n",
	Good:    inSkill + "Read references/columns.md.\n" + withColumns,
	Run: func(p *lint.Pass) {
		if !p.Project.IsRepository {
			return
		}
		first := firstOfEach()
		eachReference(p, func(ref skill.Reference) {
			name, inside := ref.InSkill()
			needed := ref.LooksLikeLink || skill.IsScript(name) || ref.ConventionalFolder() != ""
			isPrivate := search.ContainsAny(name, ".env", "local")
			if !inside || !needed || isPrivate || ref.Target.Kind != tree.File || !first(name) {
				return
			}
			if p.Project.Ignores(ref.Target.Path, false) && !p.Project.Ignores(p.Path(), false) {
				reportReference(p, ref,
					"git ignores %s, so it is missing from every clone; change .gitignore, or add it with `git add -f`",
					phrase.Quote(name))
			}
		})
	},
}

func windowsProblem(name string) string {
	for part := range strings.SplitSeq(name, "/") {
		if at := strings.IndexAny(part, `<>:"|?*\`); at >= 0 {
			return "has " + phrase.Quote(part[at:at+1])
		}
		if strings.TrimRight(part, ". ") != part {
			return "has a name that ends in a dot or a space"
		}
		if stem, _, _ := strings.Cut(part, "."); len(stem) <= len("COM1") && isDeviceName(strings.ToUpper(stem)) {
			return "uses the device name " + strings.ToUpper(stem)
		}
	}
	return ""
}

func isDeviceName(stem string) bool {
	if len(stem) == len("COM1") {
		return search.HasAnyPrefix(stem, "COM", "LPT") && stem[3] >= '1' && stem[3] <= '9'
	}
	return slices.Contains([]string{"AUX", "CON", "NUL", "PRN"}, stem)
}

var fileNameWindows = &lint.Rule{
	ID: "file-name-windows", Severity: lint.Warning,
	Source:  "Windows file naming rules, https://learn.microsoft.com/windows/win32/fileio/naming-a-file",
	Summary: "A file has a name that Windows cannot check out.",
	Why: "One such name makes the whole clone fail there. " +
		"Two names that differ only in letter case overwrite each other, on macOS too.",
	Bad: inSkill + "-- skills/invoices/assets/aux.csv --\n", Good: inSkill + "-- skills/invoices/assets/auxiliary.csv --\n",
	Run: func(p *lint.Pass) {
		if problem := windowsProblem(p.Folder()); problem != "" {
			p.Report(source.Span{}, "Windows cannot check out the folder %s, which %s", phrase.Quote(p.Folder()), problem)
		}
		names := p.Bundle().Names
		seen := map[string]string{strings.ToLower(p.Name): p.Name}
		for _, name := range names {
			if problem := windowsProblem(name); problem != "" {
				p.Report(source.Span{}, "Windows cannot check out %s, which %s", phrase.Quote(name), problem)
			} else if other, clash := seen[strings.ToLower(name)]; clash {
				p.Report(source.Span{}, "%s and %s are one file on Windows and macOS", phrase.Quote(other), phrase.Quote(name))
			}
			seen[strings.ToLower(name)] = name
		}
	},
}

var fileLink = &lint.Rule{
	ID: "file-link", Severity: lint.Warning, Source: fromClients,
	Summary: "A bundled file is a link that leads nowhere, or out of the repository.",
	Why: "It is missing on other machines. skilllint never reads through such a link. " +
		"A link to elsewhere in the repository is a note.",
	Bad:  inSkill + "-- skills/invoices/assets/rates.csv -> ../../gone.csv --\n",
	Good: inSkill + "-- skills/invoices/assets/rates.csv --\n",
	Run: func(p *lint.Pass) {
		for _, name := range p.Bundle().Links {
			switch target, err := p.Project.Follow(filepath.Join(p.Dir, name)); {
			case errors.Is(err, tree.ErrOutside) && !p.Project.IsRepository:
				p.Report(spanOf(p.File, name), "%s is not checked: %v; lint from a folder that holds its target too",
					phrase.Quote(name), err)
			case err == nil && !tree.Within(p.Dir, target.Path):
				p.Report(spanOf(p.File, name),
					"%s is a link out of the skill's folder, which breaks when the skill is installed alone",
					phrase.Quote(name)).At(lint.Note)
			case err != nil:
				p.Report(spanOf(p.File, name), "%s is missing on other machines: %v", phrase.Quote(name), err)
			}
		}
	},
}
