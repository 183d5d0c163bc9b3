package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

var clientField = &lint.Rule{
	ID: "client-field", Severity: lint.Warning, Explains: true, Fixable: true, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "A field that a client documents has the wrong type or value.",
	Why:     "Copilot skips the skill over a wrong type, and other clients ignore the field. It is a note when no target is affected.",
	Bad:     opening + described + "argument-hint: [file]\n" + closing, Good: opening + described + "argument-hint: \"[file]\"\n" + closing,
	Run: func(p *lint.Pass) {
		for _, known := range client.Fields() {
			field := p.Fields.Field(known.Key)
			if field.Value == nil {
				continue
			}
			if f := checkClientField(p, known, field); f != nil {
				f.Explains(client.CauseField(known.Key))
				if !p.Targets.Any(func(c *client.Client) bool { return c.Reads(known.Key) }) {
					f.At(lint.Note)
				}
			}
		}
	},
}

func checkClientField(p *lint.Pass, known client.Field, field frontmatter.Field) *lint.Finding {
	v, key := field.Value, known.Key
	wrongType := func(want string) *lint.Finding {
		return p.Report(field.Span(), "`%s` is %s; it must be %s", key, v.Kind, want)
	}
	switch {
	case known.Shape == client.Switch && !v.Is(frontmatter.Bool):
		f := wrongType("`true` or `false`, without quotes")
		if on, ok := client.Truth(v); ok {
			word := map[bool]string{true: "true", false: "false"}[on]
			f.WithFix(setField(p, key, v.Span, word, "write `"+word+"`").SafeIf(v.Text == word))
			if !p.Targets.Any(func(c *client.Client) bool { return c.IgnoresLooseSwitches }) {
				f.At(lint.Note) // the rest understand it, or skip the skill, which raises the finding
			}
		}
		return f
	case known.Shape == client.Switch || known.Shape == client.Anything || v.Is(frontmatter.Null):
	case known.Shape == client.Mapping && !v.Is(frontmatter.Map):
		return wrongType("a map")
	case known.Shape == client.TextOrList && !v.Is(frontmatter.String, frontmatter.List):
		return wrongType("a string or a list")
	case key == "argument-hint" && (v.Bracketed || v.Is(frontmatter.Number, frontmatter.Bool)):
		// Claude Code shows it as written.
		return wrongType("a string").At(lint.Note).WithFix(quoteAsTyped(p, key, v))
	case known.Shape == client.Text && known.Values == nil && !v.Is(frontmatter.String, frontmatter.Date):
		return wrongType("a string")
	case known.Values != nil && !slices.Contains(known.Values, strings.ToLower(v.Scalar())):
		return p.Report(field.Span(), "this value of `%s` has no effect; it must be %s", key, phrase.List(known.Values, "or"))
	}
	return nil
}

var invocationDisabled = &lint.Rule{
	ID: "invocation-disabled", Severity: lint.Warning, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "Neither the model nor the user may invoke the skill.",
	Why:     "With both switches off it loads, and nothing can reach it.",
	Bad:     opening + described + "disable-model-invocation: true\nuser-invocable: false\n" + closing,
	Good:    opening + described + "user-invocable: false\n" + closing,
	Run: func(p *lint.Pass) {
		noModel, _ := client.Truth(p.Fields.Get("disable-model-invocation"))
		if user, given := client.Truth(p.Fields.Get("user-invocable")); noModel && given && !user {
			p.Report(p.Fields.Field("user-invocable").KeySpan, "`user-invocable` is off and `disable-model-invocation` is on, so nobody can invoke the skill")
		}
	},
}

var invocationDiffers = &lint.Rule{
	ID: "invocation-differs", Severity: lint.Note, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "The skill is meant to be hidden from the model, but a target shows it.",
	Why:     "Codex, Gemini CLI and OpenCode ignore `disable-model-invocation`, and only Codex reads agents/openai.yaml.",
	Bad:     opening + described + "disable-model-invocation: true\n" + closing,
	Good:    "-- .claude/skills/invoices/SKILL.md --\n" + opening + described + "disable-model-invocation: true\n" + closing,
	Run: func(p *lint.Pass) {
		field := p.Fields.Field("disable-model-invocation")
		hiddenByField, _ := client.Truth(field.Value)
		hiddenBySidecar := client.All.Any(func(c *client.Client) bool { return p.Sidecars[c] != nil && p.Sidecars[c].Hidden })
		if !hiddenByField && !hiddenBySidecar {
			return
		}
		showing := client.All.Where(func(c *client.Client) bool {
			return p.Targets.Has(c) && !c.IsInstaller && p.Verdicts.Of(c).Loaded && !p.Verdicts.Of(c).Hidden
		})
		if len(showing) == 0 {
			return
		}
		var remedy strings.Builder
		for _, c := range showing {
			if c.Sidecar != nil {
				fmt.Fprintf(&remedy, "; for %s, set `%s` in %s", c.Name, c.Sidecar.HideSetting, c.Sidecar.Path)
			}
		}
		p.Report(field.KeySpan, "the skill is hidden from the model in some clients, but stays visible in %s%s", showing, remedy.String())
	},
}

var clientRefuses = &lint.Rule{
	ID: "client-refuses", Severity: lint.Note, Rises: true, Explains: true, Needs: lint.NeedsOtherFindings, Source: fromClients,
	Summary: "A client skips the skill or loses its text, for a reason that no other rule names.",
	Why:     "It is an error for a target. It stays a note where the author asked for it, as with `metadata.internal` or `enabled: false`.",
	Bad:     "-- skills/synced/SKILL.md --\n---\nname: synced\n" + described + closing, Good: inSkill,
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
