package lint

import (
	"cmp"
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
	client.CauseBody:                 {client.CauseFence},
	client.CauseMismatch:             {client.CauseField("name"), client.CauseYAML},
	client.CauseLength:               {client.CauseField("description")},
}

// attachConsequences tells each finding what the clients do because of it, and raises it to
// an error if a target is harmed. It returns the harmed clients that no finding accounts for.
func (p *Pass) attachConsequences() (unexplained client.Set) {
	var affected map[*Finding]client.Set
	for _, c := range client.All {
		v := p.Verdicts.Of(c)
		// A repository's root is installed under its skill's name, whatever the clone is called.
		if v.Cause == client.CauseMismatch && p.IsRepository() {
			continue
		}
		explaining := p.explainingVerdict(v)
		if explaining == nil && v.Harm() > 0 {
			unexplained = append(unexplained, c)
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
		f.Consequence = p.consequence(clients)
	}
	return unexplained
}

func (p *Pass) explainingVerdict(v client.Verdict) (findings []*Finding) {
	switch {
	case v.Harm() > 0:
		findings = p.explaining(v.Cause)
		for _, cause := range earlierCauses[v.Cause] {
			if findings == nil {
				findings = p.explaining(cause)
			}
		}
	case v.Repaired:
		findings = p.explaining(cmp.Or(v.Cause, client.CauseYAML))
	}
	return findings
}

func (p *Pass) explaining(cause client.Cause) (findings []*Finding) {
	for _, f := range p.findings {
		if slices.Contains(f.causes, cause) {
			findings = append(findings, f)
		}
	}
	return findings
}

// consequence says what the affected targets do, and if none is harmed, what harm is done in other clients.
func (p *Pass) consequence(affected client.Set) string {
	var parts []string
	add := func(verb string, clients client.Set) {
		if len(clients) > 0 {
			parts = append(parts, verb+" "+clients.Among(p.Targets, "target"))
		}
	}
	others := affected.Without(p.Targets)
	targets := affected.Without(others)
	add("skipped by", p.whose(targets, isSkipped))
	for _, c := range targets {
		if v := p.Verdicts.Of(c); v.Loss == client.Replaced {
			parts = append(parts, c.Name+" shows the description as "+phrase.Quote(v.Description))
		}
	}
	add("text is lost in", p.whose(targets, func(v client.Verdict) bool { return v.Loss == client.Cut }))
	add("repaired by", p.whose(targets, isUnharmed))

	elsewhere := p.harmElsewhere(others)
	if elsewhere == "" || len(p.whose(targets, isUnharmed)) < len(targets) {
		return strings.Join(parts, "; ")
	}
	if len(targets) == 0 {
		add("loads in", p.whose(client.All, isUnharmed).Where(p.Targets.Has))
	}
	return strings.Join(append(parts, elsewhere), "; ")
}

// harmElsewhere gives only the worst that happens in clients that are not targets, and names only a few of them.
func (p *Pass) harmElsewhere(others client.Set) string {
	const mostNamed = 3
	verb, harmed := "elsewhere skipped by ", p.whose(others, isSkipped)
	if len(harmed) == 0 {
		verb, harmed = "elsewhere text is lost in ", others.Without(p.whose(others, isUnharmed))
	}
	switch {
	case len(harmed) == 0:
		return ""
	case len(harmed) > mostNamed:
		return verb + harmed[0].Name + ", " + harmed[1].Name + " and " + phrase.Thousands(len(harmed)-2) + " more"
	}
	return verb + harmed.String()
}

func (p *Pass) whose(clients client.Set, matches func(client.Verdict) bool) client.Set {
	return clients.Where(func(c *client.Client) bool { return matches(p.Verdicts.Of(c)) })
}

func isSkipped(v client.Verdict) bool { return !v.Loaded }

func isUnharmed(v client.Verdict) bool { return v.Harm() == 0 }
