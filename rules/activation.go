package rules

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

var modelMisspelled = &lint.Rule{
	ID: "model-misspelled", Severity: lint.Warning, Fixable: true, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "`model` is a near miss of a model's name.",
	Why:     "Claude Code asks for the model as it is written, and there is none. A name that is only unknown is not reported.",
	Bad:     opening + described + "model: sonet\n" + closing, Good: opening + described + "model: sonnet\n" + closing,
	Run: func(p *lint.Pass) {
		v := p.Fields.Get("model")
		if !v.Is(frontmatter.String) {
			return
		}
		knowers, ceiling := having(p.Targets, func(c *client.Client) bool { return c.Models != nil })
		// An alias also stands within a longer name: claude-sonnet-4-5, sonnet[1m].
		for typed := range strings.FieldsFuncSeq(v.Text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			meant := misspelling(strings.ToLower(typed), knowers[0].Models)
			if meant == "" {
				continue
			}
			p.Report(v.Span, "%s is not a model; did you mean %s?",
				phrase.Quote(v.Text), phrase.Quote(strings.Replace(v.Text, typed, meant, 1))).
				AtMost(ceiling).WithFix(respellValue(p, "model", v, typed, meant))
			return
		}
	},
}

var pathsHidesCommand = &lint.Rule{
	ID: "paths-hides-command", Severity: lint.Note, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "`paths` keeps the user from invoking the skill by name.",
	Why:     "Claude Code does not know the skill's slash command until a matching file has been read.",
	Bad:     opening + described + "paths: \"invoices/**\"\n" + closing,
	Good:    opening + described + "paths: \"invoices/**\"\nuser-invocable: false\n" + closing,
	Run: func(p *lint.Pass) {
		field := p.Fields.Field("paths")
		invocable, given := client.Truth(p.Fields.Get("user-invocable"))
		if isForModelOnly := given && !invocable; isForModelOnly || field.Value == nil {
			return
		}
		if hiders := p.Targets.Where(func(c *client.Client) bool { return c.HidesCommand(field.Value) }); len(hiders) > 0 {
			p.Report(field.KeySpan, "with `paths`, %s not know the command %s until a matching file has been read; "+
				"remove the field if users are to type it", hiders.Do("do"), phrase.Quote("/"+p.Folder()))
		}
	},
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
			p.Report(p.Fields.Field("user-invocable").KeySpan,
				"`user-invocable` is off and `disable-model-invocation` is on, so nobody can invoke the skill")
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
		p.Report(field.KeySpan, "the skill is hidden from the model in some clients, but stays visible in %s%s",
			showing, remedy.String())
	},
}
