package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

var referenceDepth = &lint.Rule{
	ID: "reference-depth", Severity: lint.Note, Source: fromSpec,
	Summary: "A document is reached only through another document.",
	Why:     "Agents may only skim a file that is more than one step from SKILL.md.",
	Bad:     inSkill + "Read references/columns.md.\n" + withColumns + "See tax.md.\n-- skills/invoices/references/tax.md --\n# Tax\n",
	Good:    inSkill + "Read references/columns.md.\n" + withColumns,
	Run: func(p *lint.Pass) {
		isInReach := func(d *skill.Document) bool { return d.Steps < 2 || isForPeople(d.Name) }
		deep := slices.DeleteFunc(slices.Clone(p.Instructions()), isInReach)
		if len(deep) > 0 {
			p.ReportIn(deep[0].From.File, spanOf(deep[0].From.File, path.Base(deep[0].Name)),
				"%s is reached only through this file%s; name it in SKILL.md",
				phrase.Quote(deep[0].Name), phrase.AndMore(len(deep)-1, "documents are as deep"))
		}
	},
}

// maxUnreferenced bounds the search, which reads every text for each file.
const maxUnreferenced = 50

var fileUnreferenced = &lint.Rule{
	ID: "file-unreferenced", Severity: lint.Note, Source: fromSpec,
	Summary: "Nothing leads to a document, or to a script directly in scripts/.",
	Why:     "An agent reads only what it is pointed to. Naming the file, or its folder as a whole, is enough.",
	Bad:     inSkill + withColumns, Good: inSkill + "Read references/columns.md.\n" + withColumns,
	Run: func(p *lint.Pass) {
		reached, searches := p.Documents(), 0
		for _, name := range p.Bundle().Names {
			if !needsMention(p, name) || searches == maxUnreferenced {
				continue
			}
			d := p.Open(name)
			if d == nil || slices.Contains(reached, d) {
				continue
			}
			if searches++; !isInMentionedFolder(p, d) && !isMentioned(p, d) {
				p.ReportIn(d.File, source.Span{}, "nothing in the skill leads to %s; point to it from SKILL.md, or remove it",
					phrase.Quote(name))
			}
		}
	},
}

func needsMention(p *lint.Pass, name string) bool {
	switch {
	case isForPeople(name):
		return false
	case skill.IsMarkdown(name):
		return !p.IsRepository() || strings.Contains(name, "/") // a repository has other documents at its top
	}
	return path.Dir(name) == "scripts" && skill.IsScript(name) && !strings.Contains(name, "test")
}

func isInMentionedFolder(p *lint.Pass, d *skill.Document) bool {
	for _, from := range p.Documents() {
		for _, ref := range from.References() {
			if folder := strings.TrimPrefix(ref.Path, "./"); strings.HasSuffix(folder, "/") && strings.HasPrefix(d.Name, folder) {
				return true
			}
		}
	}
	return false
}

func isMentioned(p *lint.Pass, d *skill.Document) bool {
	stem := strings.TrimSuffix(path.Base(d.Name), path.Ext(d.Name))
	texts, names := p.Texts(), []string{stem}
	if !skill.IsScript(d.Name) {
		// A document's stem is an ordinary word, so it counts only where the agent reads it, and with some mark of a name.
		texts, names = textsInUse(p), []string{path.Base(d.Name), "`" + stem + "`"}
	}
	return slices.ContainsFunc(texts, func(from *skill.Document) bool { return from != d && search.ContainsAny(from.Text, names...) })
}
