package rules

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// maxCompatibility is the specification's limit, in code points.
const maxCompatibility = 500

// setField is the fix that rewrites a span of the frontmatter, in the field with this key.
func setField(p *lint.Pass, key string, span source.Span, text, title string) lint.Fix {
	fix := lint.Rewrite(title, p.File, span, text)
	fix.Fields = []string{key}
	return fix
}

// quoteAsTyped is the fix that makes a string of a number, a boolean or a [list], keeping its characters.
func quoteAsTyped(p *lint.Pass, key string, v *frontmatter.Value) lint.Fix {
	fix := lint.Fix{Title: "put the value in quotes", Safe: true, Fields: []string{key}}
	typed := v.Span.In(p.File.Text)
	hasAnchorOrTag := search.HasAnyPrefix(typed, "&", "!")
	if typed != "" && !v.Alias && !hasAnchorOrTag && !strings.Contains(typed, "\n") {
		fix.Changes = lint.Edit(p.File, frontmatter.Quote(p.File.Text, v.Span)...)
	}
	return fix
}

var fieldType = &lint.Rule{
	ID: "field-type", Severity: lint.Warning, Spec: true, Fixable: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "One of the specification's fields has the wrong type.",
	Why: "`metadata` is a map and the rest are strings. " +
		"YAML reads `2048`, `true` and `[text]` as other types unless they are quoted. " +
		"On the name and description this is an error.",
	Bad:  opening + described + "compatibility: 3.10\n" + closing,
	Good: opening + described + "compatibility: \"3.10\"\n" + closing,
	Run: func(p *lint.Pass) {
		for _, key := range []string{"name", "description", "license", "compatibility"} {
			checkIsString(p, p.Fields.Field(key))
		}
		if field := p.Fields.Field("metadata"); !field.Value.Is(frontmatter.Absent, frontmatter.Map) {
			f := p.Report(field.Span(), "`metadata` is %s; it must be a map of `key: value` lines",
				field.Value.Kind).Explains(client.CauseField("metadata"))
			if field.Value.Is(frontmatter.Null) {
				f.At(lint.Note)
			}
		}
	},
}

func checkIsString(p *lint.Pass, field frontmatter.Field) {
	key, v := field.Key, field.Value
	// That one of the others is empty is another rule's finding.
	isLeftEmpty := v.Is(frontmatter.Null) && key != "license"
	if v.Is(frontmatter.Absent, frontmatter.String) || isLeftEmpty {
		return
	}
	f := p.Report(field.Span(), "`%s` is %s; it must be a string", key, v.Kind).Explains(client.CauseField(key))
	if key == "name" || key == "description" {
		f.At(lint.Error)
	}
	isTextInBrackets := v.Bracketed && key == "description"
	if v.IsScalar() || isTextInBrackets {
		f.WithFix(quoteAsTyped(p, key, v).SafeIf(v.IsScalar()))
	}
}

var compatibilityLength = &lint.Rule{
	ID: "compatibility-length", Severity: lint.Error, Spec: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "`compatibility` is empty or over 500 characters.",
	Why:     "The specification allows 1 to 500. Most skills do not need the field.",
	Bad:     opening + described + "compatibility: \"\"\n" + closing,
	Good:    opening + described + "compatibility: Requires jq\n" + closing,
	Run: func(p *lint.Pass) {
		field := p.Fields.Field("compatibility")
		if n := utf8.RuneCountInString(p.Text("compatibility")); n > maxCompatibility {
			p.Report(field.Value.Span, "`compatibility` has %s characters; the limit is %d", phrase.Thousands(n), maxCompatibility).
				Explains(client.CauseField(field.Key))
		} else if field.Value != nil && isBlank(field.Value) {
			p.Report(field.KeySpan, "`compatibility` is empty; fill it in or remove it").Explains(client.CauseField(field.Key))
		}
	},
}

var metadataValue = &lint.Rule{
	ID: "metadata-value", Severity: lint.Warning, Spec: true, Fixable: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "A value in `metadata` is not a string.",
	Why: "An unquoted `1.10` becomes the number 1.1. A date, a count, `true` and `false` lose nothing and are notes. " +
		"Lists and maps load everywhere, so they are one note.",
	Bad:  opening + described + "metadata:\n  version: 1.10\n" + closing,
	Good: opening + described + "metadata:\n  version: \"1.10\"\n" + closing,
	Run: func(p *lint.Pass) {
		var nested []frontmatter.Field
		for _, field := range p.Fields.Get("metadata").Entries() {
			v := field.Value
			switch {
			case v.Is(frontmatter.String):
			case !v.IsScalar() && field.Key == "short-description":
				p.Report(field.KeySpan, "`metadata.short-description` is %s; it must be a string",
					v.Kind).Explains(client.CauseField("metadata"))
			case !v.IsScalar() || field.Key == "internal": // npx skills needs that one to stay a boolean
				nested = append(nested, field)
			default:
				f := p.Report(v.Span, "%s is %s; values in `metadata` must be strings",
					phrase.Quote("metadata."+field.Key), v.Kind).
					WithFix(quoteAsTyped(p, "metadata", v))
				if readsBackAsTyped(field) {
					f.At(lint.Note)
				}
			}
		}
		if nested != nil {
			p.Report(nested[0].KeySpan, "%s is %s%s; the specification allows only strings in `metadata`",
				phrase.Quote("metadata."+nested[0].Key), nested[0].Value.Kind, phrase.AndMore(len(nested)-1, "not strings")).At(lint.Note)
		}
	},
}

// readsBackAsTyped reports whether a value that is no string turns into the same text again. A version may not, once it has a dot.
func readsBackAsTyped(field frontmatter.Field) bool {
	v := field.Value
	count, err := strconv.Atoi(v.Text)
	isCount := err == nil && strconv.Itoa(count) == v.Text && field.Key != "version"
	return isCount || v.Is(frontmatter.Date) || v.Text == "true" || v.Text == "false"
}
