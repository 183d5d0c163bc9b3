package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

var clientField = &lint.Rule{
	ID: "client-field", Severity: lint.Warning, Explains: true, Fixable: true, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "A field that a client documents has the wrong type or value.",
	Why: "Copilot skips the skill over a wrong type, and other clients ignore the field. " +
		"It is a note when no target is affected.",
	Bad:  opening + described + "argument-hint: [file]\n" + closing,
	Good: opening + described + "argument-hint: \"[file]\"\n" + closing,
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
	looksLikeOtherType := v.Bracketed || v.Is(frontmatter.Number, frontmatter.Bool)
	switch {
	case known.Shape == client.Switch && !v.Is(frontmatter.Bool):
		return mendSwitch(p, field, wrongType("`true` or `false`, without quotes"))
	case known.Shape == client.Switch || known.Shape == client.Anything || v.Is(frontmatter.Null):
	case known.Shape == client.Mapping && !v.Is(frontmatter.Map):
		return wrongType("a map")
	case known.Shape == client.TextOrList && !v.Is(frontmatter.String, frontmatter.List):
		return wrongType("a string or a list")
	case key == "argument-hint" && looksLikeOtherType:
		// Claude Code shows it as written.
		return wrongType("a string").At(lint.Note).WithFix(quoteAsTyped(p, key, v))
	case known.Shape == client.Text && known.Values == nil && !v.Is(frontmatter.String, frontmatter.Date):
		return wrongType("a string")
	case known.Values != nil && !slices.Contains(known.Values, strings.ToLower(v.Scalar())):
		f := p.Report(field.Span(), "this value of `%s` has no effect; it must be %s", key, phrase.List(known.Values, "or"))
		if meant := misspelling(v.Scalar(), known.Values); meant != "" {
			f.WithFix(respellValue(p, key, v, v.Text, meant))
		}
		return f
	}
	return nil
}

// mendSwitch gives a finding its fix if the value reads as true or false all the same.
func mendSwitch(p *lint.Pass, field frontmatter.Field, f *lint.Finding) *lint.Finding {
	on, isUnderstood := client.Truth(field.Value)
	if !isUnderstood {
		return f
	}
	word := strconv.FormatBool(on)
	f.WithFix(setField(p, field.Key, field.Value.Span, word, "write `"+word+"`").SafeIf(field.Value.Text == word))
	if !p.Targets.Any(func(c *client.Client) bool { return c.IgnoresLooseSwitches }) {
		f.At(lint.Note) // the rest understand it, or skip the skill, which raises the finding
	}
	return f
}
