package rules

import (
	"slices"
	"strings"
	"sync"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

func isKnownKey(p *lint.Pass, key string) bool {
	everyTargetReads := !p.Targets.Any(func(c *client.Client) bool { return !c.Reads(key) })
	return skill.IsSpecField(key) || slices.Contains(p.Settings.ExtraFields, key) || everyTargetReads ||
		slices.ContainsFunc(client.Fields(), func(f client.Field) bool { return f.Key == key })
}

// keysByBareName holds the keys that the specification or a default target acts on.
var keysByBareName = sync.OnceValue(func() map[string]string {
	//nolint:misspell // these are the misspellings
	keys := map[string]string{"licence": "license", "desc": "description", "nmae": "name", "naem": "name", "skillname": "name"}
	for _, f := range skill.SpecFields {
		keys[bareName(f.Key)] = f.Key
	}
	for _, c := range client.Default {
		for _, f := range c.Fields {
			keys[bareName(f.Key)] = f.Key
		}
	}
	return keys
})

// Only long keys are matched by edit distance: `agents`, `content` and `mode` are words of their own.
var longKeys = []string{
	"description", "compatibility", "metadata", "allowedtools", "disablemodelinvocation", "userinvocable", "argumenthint", "whentouse",
}

// meantKey returns the field that an unknown key is a misspelling of, or "".
func meantKey(p *lint.Pass, key string) string {
	if len(key) > 40 || isKnownKey(p, key) {
		return ""
	}
	meant, ok := keysByBareName()[bareName(key)]
	if !ok {
		meant = keysByBareName()[search.Nearest(bareName(key), longKeys, 2)]
	}
	isOpposite := strings.HasPrefix(key, "dis") && meant == "allowed-tools"
	isVariant := search.HasAnyPrefix(key, meant+"_", meant+"-") // such as description_zh
	if p.Fields.Get(meant) != nil || isOpposite || isVariant {
		return ""
	}
	return meant
}

func hasMisspelling(p *lint.Pass, key string) bool {
	return slices.ContainsFunc(p.Fields.Fields, func(f frontmatter.Field) bool { return meantKey(p, f.Key) == key })
}

var fieldMisspelled = &lint.Rule{
	ID: "field-misspelled", Severity: lint.Warning, Spec: true, Fixable: true, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "A key is a near miss of a known field.",
	Why:     "Clients match keys exactly and ignore the rest, so the setting has no effect.",
	Bad:     opening + described + "allowed_tools: Read\n" + closing,
	Good:    opening + described + "allowed-tools: Read\n" + closing,
	Run: func(p *lint.Pass) {
		for _, field := range p.Fields.Fields {
			meant := meantKey(p, field.Key)
			if meant == "" {
				continue
			}
			fix := setField(p, field.Key, field.KeySpan, meant, "rename it to `"+meant+"`")
			fix.Fields = append(fix.Fields, meant)
			f := p.Report(field.KeySpan, "%s is ignored; the field is spelled `%s`", phrase.Quote(field.Key), meant).
				Explains(client.CauseField(meant)).WithFix(fix)
			if meant == "name" || meant == "description" {
				f.At(lint.Error)
			}
		}
	},
}

var fieldUnknown = &lint.Rule{
	ID: "field-unknown", Severity: lint.Note, Needs: lint.NeedsFields, Source: fromClients,
	Summary: "A field is in neither the specification nor any client's documentation.",
	Why: "Clients ignore it. " +
		"`metadata` is the place for your own data, and `extra-fields` in the configuration accepts it where it is.",
	Bad:  opening + described + "owner: billing\n" + closing,
	Good: opening + described + "metadata:\n  owner: billing\n" + closing,
	Run: func(p *lint.Pass) {
		if p.Settings.Strict {
			return // field-outside-spec reports each of them
		}
		const mostNamed = 8
		var keys []string
		var first source.Span
		for _, field := range p.Fields.Fields {
			if len(keys) == mostNamed || isKnownKey(p, field.Key) || meantKey(p, field.Key) != "" {
				continue
			}
			if keys == nil {
				first = field.KeySpan
			}
			keys = append(keys, phrase.Quote(field.Key))
		}
		if keys != nil {
			p.Report(first, "no client reads %s; your own data belongs under `metadata`", phrase.List(keys, "or"))
		}
	},
}

var fieldOutsideSpec = &lint.Rule{
	ID: "field-outside-spec", Severity: lint.Off, Spec: true, Fixable: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "A field is not one of the specification's six. Reported under `--strict`.",
	Why: "The reference validator and uploads to claude.ai refuse it. " +
		"The fix moves a one-line field under `metadata`, unless a client acts on it where it is.",
	Bad:  opening + described + "owner: billing\n" + closing,
	Good: opening + described + "metadata:\n  owner: billing\n" + closing,
	Run: func(p *lint.Pass) {
		for _, field := range p.Fields.Fields {
			if skill.IsSpecField(field.Key) || slices.Contains(p.Settings.ExtraFields, field.Key) || meantKey(p, field.Key) != "" {
				continue
			}
			if f := p.Report(field.KeySpan, "%s is not a field of the specification", phrase.Quote(field.Key)); p.Settings.Strict {
				f.WithFix(moveUnderMetadata(p, field))
			}
		}
	},
}

func moveUnderMetadata(p *lint.Pass, field frontmatter.Field) lint.Fix {
	fix := lint.Fix{Title: "move it under `metadata`", Fields: []string{field.Key, "metadata"}}
	text, eol, metadata := p.File.Text, source.LineEnd(p.File.Text), p.Fields.Field("metadata")
	_, line := p.File.LineAt(field.KeySpan.Start)
	readByClient := client.All.Any(func(c *client.Client) bool { return c.Reads(field.Key) })
	if readByClient || p.Fields.Bracketed || !isOneLine(text, field, line) {
		return fix
	}
	switch entries := metadata.Value.Entries(); {
	case metadata.Value == nil:
		fix.Changes = lint.Edit(p.File, source.Replace(line, "metadata:"+eol+"  "+line.In(text)))
	case len(entries) > 0 && !metadata.Value.Bracketed && metadata.Value.Get(field.Key) == nil:
		_, first := p.File.LineAt(entries[0].KeySpan.Start)
		fix.Changes = lint.Edit(p.File,
			source.Delete(source.Span{Start: line.Start, End: source.NextLine(text, line.End)}),
			source.Insert(first.Start, text[first.Start:entries[0].KeySpan.Start]+line.In(text)+eol),
		)
	}
	return fix
}

// isOneLine reports whether a field is a plain value that has a line to itself.
func isOneLine(text string, field frontmatter.Field, line source.Span) bool {
	if !field.Value.IsScalar() || search.HasAnyPrefix(field.Value.Span.In(text), "|", ">") {
		return false
	}
	return field.KeySpan.Start == line.Start && field.Value.Span.End <= line.End
}
