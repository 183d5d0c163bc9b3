package rules

import (
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var archiveLayout = &lint.Rule{
	ID: "archive-layout", Severity: lint.Error, Needs: lint.NeedsNothing,
	Source:  "Anthropic's guide to packaging a skill, and users' reports; the service itself was not tested",
	Summary: "A zip does not have one skill's folder, and nothing else, at its top.",
	Why: "An upload has to hold NAME/SKILL.md. `skilllint pack` makes such a zip. " +
		"A zip of a plugin has that plugin's layout instead.",
	Bad: "-- invoices.zip/SKILL.md --\n" + goodSkill, Good: "-- invoices.zip/invoices/SKILL.md --\n" + goodSkill,
	RunAll: func(s *lint.Survey) {
		first := firstOfEach()
		for _, sk := range s.Linted {
			if sk.Project.IsArchive && len(sk.Place.Plugins) == 0 && sk.Place.Parent == "" && first(sk.Project.Root) {
				checkArchiveLayout(s, sk)
			}
		}
	},
}

func checkArchiveLayout(s *lint.Survey, sk *lint.Summary) {
	root := sk.Project.Root
	entries, _ := sk.Project.FS.List(root)
	switch depth := depthBelow(root, sk.Dir); {
	case depth == 0:
		s.Report(sk, source.Span{}, "an upload needs SKILL.md in the skill's folder, not at the top; zip the folder itself")
	case depth > 1:
		s.Report(sk, source.Span{}, "an upload needs the skill at the top, not %d folders deep; zip its own folder", depth)
	case len(entries) > 1:
		other := entries[slices.IndexFunc(entries, func(e tree.Entry) bool { return e.Name != sk.Folder() })]
		s.Report(sk, source.Span{}, "an upload may hold only one skill's folder, and this has %s beside it; zip the folder alone",
			phrase.Quote(other.Name))
	}
}
