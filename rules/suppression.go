package rules

import (
	"slices"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
)

var suppressionUnused = &lint.Rule{
	ID: "suppression-unused", Severity: lint.Note, Needs: lint.NeedsOtherFindings,
	Source:  "skilllint's suppression comments (docs/configuration.md)",
	Summary: "A `skilllint-disable` comment suppresses nothing.",
	Why:     "Left in place, it would hide a new finding.",
	Bad:     goodSkill + "\n<!-- skilllint-disable-next-line link-missing -->\nKeep the header.\n",
	Good:    goodSkill + "\n<!-- skilllint-disable-next-line link-missing -->\nSee the [report](build/report.md).\n",
	RunAll: func(s *lint.Survey) {
		ids := lint.IDs(s.Rules)
		for _, unused := range s.Unused {
			switch {
			case unused.ID == "":
				s.ReportUnused(unused,
					"this comment suppresses nothing; write `skilllint-disable`, `skilllint-disable-line` "+
						"or `skilllint-disable-next-line`, and a rule's id")
			case slices.Contains(ids, unused.ID):
				s.ReportUnused(unused, "there is no %s finding here to suppress; remove it", phrase.Quote(unused.ID))
			default:
				s.ReportUnused(unused, "there is no rule %s%s", phrase.Quote(unused.ID), phrase.DidYouMean(unused.ID, ids))
			}
		}
	},
}
