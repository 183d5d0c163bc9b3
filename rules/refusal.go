package rules

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
)

var clientRefuses = &lint.Rule{
	ID: "client-refuses", Severity: lint.Note, Rises: true, Explains: true, Needs: lint.NeedsOtherFindings, Source: fromClients,
	Summary: "A client skips the skill or loses its text, for a reason that no other rule names.",
	Why: "It is an error for a target. " +
		"It stays a note where the author asked for it, as with `metadata.internal` or `enabled: false`.",
	Bad: "-- skills/synced/SKILL.md --\n---\nname: synced\n" + described + closing, Good: inSkill,
	Run: func(p *lint.Pass) {
		for _, clients := range p.Unexplained.GroupBy(func(c *client.Client) string { return string(p.Verdicts.Of(c).Cause) }) {
			reportRefusal(p, clients)
		}
	},
}

// reportRefusal reports the clients that trip over one cause, the targets first.
func reportRefusal(p *lint.Pass, clients client.Set) {
	targets, cause := clients.Where(p.Targets.Has), p.Verdicts.Of(clients[0]).Cause
	var outcomes []string
	reason := func(c *client.Client) string { return p.Verdicts.Of(c).Reason }
	for _, alike := range slices.Concat(targets, clients.Without(targets)).GroupBy(reason) {
		outcomes = append(outcomes, p.Verdicts.Of(alike[0]).Outcome(alike.String()))
	}
	f := p.Report(p.Fields.Field(cause.Key()).KeySpan, "%s", strings.Join(outcomes, "; ")).Explains(cause)
	if cause != client.CauseOptOut && len(targets) > 0 {
		f.At(lint.Error)
	}
}
