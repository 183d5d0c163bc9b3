package rules

import (
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
)

var openClawMetadata = &lint.Rule{
	ID: "openclaw-metadata", Severity: lint.Note, Rises: true, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "`metadata.openclaw` has a requirement that OpenClaw cannot read.",
	Why: "OpenClaw lists a skill only if the machine has what `os` and `requires` ask for. " +
		"It passes over a requirement of the wrong shape without a word. This is a warning when OpenClaw is a target.",
	Bad:  opening + described + "metadata:\n  openclaw:\n    requires: [jq]\n" + closing,
	Good: opening + described + "metadata:\n  openclaw:\n    requires:\n      bins: [jq]\n" + closing,
	Run: func(p *lint.Pass) {
		for _, c := range client.All {
			if c.Gate == nil {
				continue
			}
			for _, mistake := range c.Gate(p.File.Text, p.Fields.Field("metadata")).Mistakes {
				if f := p.Report(mistake.At, "%s", mistake.Message); p.Targets.Has(c) {
					f.At(lint.Warning)
				}
			}
		}
	},
}
