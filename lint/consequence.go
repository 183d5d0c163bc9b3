package lint

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/client"
)

// A client that misreads the file often blames something further on, such as a missing
// description. These are the causes to try when no finding explains the one it gives.
var earlierCauses = map[client.Cause][]client.Cause{
	client.CauseFence:                {client.CauseEncoding, client.CauseYAML},
	client.CauseYAML:                 {client.CauseFence, client.CauseEncoding, client.CauseField("description")},
	client.CauseField("name"):        {client.CauseYAML, client.CauseFence, client.CauseEncoding},
	client.CauseField("description"): {client.CauseYAML, client.CauseFence, client.CauseEncoding},
}

// attachConsequences tells each finding what the clients do because of it, and raises it to
// an error if a target is harmed. It returns the harmed clients that no finding accounts for.
func (p *Pass) attachConsequences() (unexplained client.Set) {
	var affected map[*Finding]client.Set
	for _, c := range client.All {
		v := p.Verdicts.Of(c)
		var explaining []*Finding
		switch {
		case v.Harm() > 0:
			for _, cause := range append([]client.Cause{v.Cause}, earlierCauses[v.Cause]...) {
				if explaining == nil {
					explaining = p.explaining(cause)
				}
			}
			if explaining == nil {
				unexplained = append(unexplained, c)
			}
		case v.Repaired:
			explaining = p.explaining(client.CauseYAML)
		}
		for _, f := range explaining {
			if affected == nil {
				affected = map[*Finding]client.Set{}
			}
			affected[f] = append(affected[f], c)
			if v.Harm() > 0 && p.Targets.Has(c) {
				f.Severity = Error
			}
		}
	}
	for f, clients := range affected {
		f.Consequence = consequence(p.Verdicts, clients)
	}
	return unexplained
}

func (p *Pass) explaining(cause client.Cause) (findings []*Finding) {
	for _, f := range p.findings {
		if slices.Contains(f.causes, cause) {
			findings = append(findings, f)
		}
	}
	return findings
}

func consequence(verdicts client.Verdicts, clients client.Set) string {
	var parts []string
	add := func(verb string, matches func(client.Verdict) bool) {
		switch group := clients.Where(func(c *client.Client) bool { return matches(verdicts.Of(c)) }); len(group) {
		case 0:
		case len(client.All):
			parts = append(parts, verb+" every client")
		default:
			parts = append(parts, verb+" "+group.String())
		}
	}
	add("skipped by", func(v client.Verdict) bool { return !v.Loaded })
	for _, c := range clients {
		if v := verdicts.Of(c); v.Loss == client.Replaced {
			parts = append(parts, c.Name+" shows the description as "+phrase.Quote(v.Description))
		}
	}
	add("text is lost in", func(v client.Verdict) bool { return v.Loss == client.Cut })
	add("repaired by", func(v client.Verdict) bool { return v.Harm() == 0 })
	return strings.Join(parts, "; ")
}
