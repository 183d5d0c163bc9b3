package rules

import (
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
)

var credential = &lint.Rule{
	ID: "credential", Severity: lint.Error, InUnshipped: lint.Warning, Security: true,
	Source:  "The token formats that each provider documents",
	Summary: "A file holds a credential in a provider's exact shape.",
	Why: "A skill is copied to every user and sent to a model. Revoke the credential. " +
		"Placeholders are passed over, and every report masks the value.",
	Bad: goodSkill + "Use ghp_«3×Zk3vQ9xLm2Tb».\n", Good: goodSkill + "Use the token in `$GITHUB_TOKEN`.\n",
	Run: func(p *lint.Pass) {
		for _, d := range p.AllTexts() {
			matches := d.Secrets().Whole()
			if matches == nil || staysPrivate(p, d) {
				continue
			}
			for _, match := range matches {
				p.ReportIn(d.File, match.Span,
					"this has the exact shape of a real %s; revoke it, and read it from the environment", match.What)
			}
		}
	},
}

// staysPrivate reports whether git keeps a file, such as .env, from a skill that it ships. That is where a credential belongs.
func staysPrivate(p *lint.Pass, d *skill.Document) bool {
	return d != p.Main && p.Project.Ignores(d.Path, false) && !p.Project.Ignores(p.Path(), false)
}
