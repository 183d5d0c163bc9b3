package rules

import (
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/nearmiss"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
)

var linkAnchor = &lint.Rule{
	ID: "link-anchor", Severity: lint.Warning, Fixable: true, Source: "CommonMark, and GitHub's heading anchors",
	Summary: "A link points at a heading that does not exist.",
	Why:     "The agent looks for a section that was renamed or removed. Case and punctuation are not compared.",
	Bad:     goodSkill + "\nSee [how](#rounding-rule).\n\n## Rounding rules\n\nRound half up.\n",
	Good:    goodSkill + "\nSee [rounding](#rounding).\n\n## Rounding\n\nRound half up.\n",
	Run: func(p *lint.Pass) {
		known := map[string]*nearmiss.Anchors{}
		eachReference(p, func(ref skill.Reference) {
			namesHeading := ref.Fragment != "" && !strings.ContainsAny(ref.Fragment, "<>{}$:=")
			if !namesHeading || !ref.Target.Exists() || !skill.IsMarkdown(ref.Target.Path) {
				return
			}
			name := tree.Relative(p.Dir, ref.Target.Path)
			if known[name] == nil && p.Open(name) != nil {
				known[name] = nearmiss.AnchorsOf(p.Open(name))
			}
			if anchors := known[name]; anchors != nil && !anchors.Has(ref.Fragment) && ref.IsLink() && !around(ref).IsExample() {
				reportDeadAnchor(p, ref, anchors)
			}
		})
	},
}

func reportDeadAnchor(p *lint.Pass, ref skill.Reference, anchors *nearmiss.Anchors) {
	where := "this file"
	if ref.Path != "" {
		where = quotePath(ref)
	}
	near, certain := anchors.Near(ref.Fragment, ref.Label())
	for i := range near {
		near[i] = "#" + near[i]
	}
	file, span := ref.Document.File, source.Span{Start: ref.Start + strings.IndexByte(ref.Written(), '#'), End: ref.End}
	f := p.ReportIn(file, span, "%s has no heading for %s%s", where, phrase.Quote("#"+ref.Fragment), offer(near))
	if len(near) == 1 {
		f.WithFix(lint.Rewrite("point it at "+phrase.Quote(near[0]), file, span, near[0]).SafeIf(certain))
	}
}
