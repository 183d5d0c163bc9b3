package rules

import (
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/source"
)

var codexConfig = &lint.Rule{
	ID: "codex-config", Severity: lint.Warning, Source: fromClients,
	Summary: "agents/openai.yaml has a mistake.",
	Why: "One syntax or type error makes Codex discard the whole file without a word, its policy included. " +
		"A bad `interface` value drops only that value.",
	Bad:  inSkill + "-- skills/invoices/agents/openai.yaml --\npolicy:\n  allow_implicit_invocation: \"false\"\n",
	Good: inSkill + "-- skills/invoices/agents/openai.yaml --\npolicy:\n  allow_implicit_invocation: false\n",
	Run: func(p *lint.Pass) {
		for _, c := range client.All {
			if c.Sidecar != nil {
				checkSidecar(p, c)
			}
		}
	},
}

func checkSidecar(p *lint.Pass, c *client.Client) {
	if reading := p.Sidecars[c]; reading != nil {
		for _, mistake := range reading.Mistakes {
			p.ReportIn(reading.File, mistake.At, "%s", mistake.Message)
		}
		return
	}
	for _, name := range c.Sidecar.NearMisses {
		if misnamed := p.Open(name); misnamed != nil {
			p.ReportIn(misnamed.File, source.Span{}, "%s reads only %s; rename this file", c.Name, c.Sidecar.Path)
		}
	}
}
