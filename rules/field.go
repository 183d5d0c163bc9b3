package rules

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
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
	if typed := v.Span.In(p.File.Text); !v.Alias && typed != "" && !strings.ContainsAny(typed[:1], "&!") && !strings.Contains(typed, "\n") {
		fix.Changes = lint.Edit(p.File, frontmatter.Quote(p.File.Text, v.Span)...)
	}
	return fix
}

var fieldType = &lint.Rule{
	ID: "field-type", Severity: lint.Warning, Spec: true, Fixable: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "One of the specification's fields has the wrong type.",
	Why:     "`metadata` is a map and the rest are strings. YAML reads `2048`, `true` and `[text]` as other types unless they are quoted. On the name and description this is an error.",
	Bad:     opening + described + "compatibility: 3.10\n" + closing, Good: opening + described + "compatibility: \"3.10\"\n" + closing,
	Run: func(p *lint.Pass) {
		for _, key := range []string{"name", "description", "license", "compatibility"} {
			field := p.Fields.Field(key)
			if field.Value.Is(frontmatter.Absent, frontmatter.String) || field.Value.Is(frontmatter.Null) && key != "license" {
				continue
			}
			f := p.Report(field.Span(), "`%s` is %s; it must be a string", key, field.Value.Kind).Explains(client.CauseField(key))
			if key == "name" || key == "description" {
				f.At(lint.Error)
			}
			if fix := quoteAsTyped(p, key, field.Value); field.Value.IsScalar() || field.Value.Bracketed && key == "description" {
				fix.Safe = field.Value.IsScalar()
				f.WithFix(fix)
			}
		}
		if field := p.Fields.Field("metadata"); !field.Value.Is(frontmatter.Absent, frontmatter.Map) {
			f := p.Report(field.Span(), "`metadata` is %s; it must be a map of `key: value` lines", field.Value.Kind).Explains(client.CauseField("metadata"))
			if field.Value.Is(frontmatter.Null) {
				f.At(lint.Note)
			}
		}
	},
}

var compatibilityLength = &lint.Rule{
	ID: "compatibility-length", Severity: lint.Error, Spec: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "`compatibility` is empty or over 500 characters.",
	Why:     "The specification allows 1 to 500. Most skills do not need the field.",
	Bad:     opening + described + "compatibility: \"\"\n" + closing, Good: opening + described + "compatibility: Requires jq\n" + closing,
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
	Why:     "An unquoted `1.10` becomes the number 1.1. Dates, lists and maps load everywhere, so they are one note.",
	Bad:     opening + described + "metadata:\n  version: 1.10\n" + closing, Good: opening + described + "metadata:\n  version: \"1.10\"\n" + closing,
	Run: func(p *lint.Pass) {
		var nested []frontmatter.Field
		for _, field := range p.Fields.Get("metadata").Entries() {
			v := field.Value
			switch {
			case v.Is(frontmatter.String):
			case !v.IsScalar() && field.Key == "short-description":
				p.Report(field.KeySpan, "`metadata.short-description` is %s; it must be a string", v.Kind).Explains(client.CauseField("metadata"))
			case !v.IsScalar() || field.Key == "internal": // npx skills needs that one to stay a boolean
				nested = append(nested, field)
			default:
				f := p.Report(v.Span, "%s is %s; values in `metadata` must be strings", phrase.Quote("metadata."+field.Key), v.Kind).
					WithFix(quoteAsTyped(p, "metadata", v))
				if v.Is(frontmatter.Date) {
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

// splitTools splits at the spaces and commas that are outside parentheses.
func splitTools(text string) (tools []string, commas bool) {
	depth := 0
	return strings.FieldsFunc(text, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		commas = commas || r == ',' && depth <= 0
		return depth <= 0 && (r == ',' || r <= ' ')
	}), commas
}

// allowedTools returns the tools in any of the forms that clients accept. ok is false for other values.
func allowedTools(v *frontmatter.Value) (tools []string, commas, ok bool) {
	if v.Is(frontmatter.String) {
		tools, commas = splitTools(v.Text)
		return tools, commas, true
	}
	if !v.Is(frontmatter.List) {
		return nil, false, false
	}
	for _, item := range v.Items {
		if !item.Is(frontmatter.String) {
			return nil, false, false
		}
		tools = append(tools, item.Text)
	}
	return tools, false, true
}

var allowedToolsFormat = &lint.Rule{
	ID: "allowed-tools-format", Severity: lint.Note, Spec: true, Fixable: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "`allowed-tools` is not one string of tools separated by spaces.",
	Why:     "A list or commas load everywhere, so they are a note, and are rewritten only under `--strict`. Any other type makes Copilot skip the skill.",
	Bad:     opening + described + "allowed-tools: Read, Grep\n" + closing, Good: opening + described + "allowed-tools: Read Grep\n" + closing,
	Run: func(p *lint.Pass) {
		field := p.Fields.Field("allowed-tools")
		tools, commas, ok := allowedTools(field.Value)
		var f *lint.Finding
		switch {
		case field.Value == nil:
			return
		case !ok:
			p.Report(field.Span(), "`allowed-tools` must be a string, or a list of strings; put quotes around an item that has a colon and a space").
				At(lint.Warning).Explains(client.CauseField(field.Key))
			return
		case commas:
			f = p.Report(field.Span(), "`allowed-tools` has commas; the specification separates tools with spaces")
		case field.Value.Is(frontmatter.List):
			f = p.Report(field.Span(), "`allowed-tools` is a list; the specification wants one string, with spaces between the tools")
		default:
			return
		}
		whole := source.Span{Start: field.KeySpan.End, End: field.Value.Span.End}
		if p.Settings.Strict && !p.Fields.Bracketed && !strings.Contains(whole.In(p.File.Text), "#") {
			f.WithFix(setField(p, field.Key, whole, ": "+frontmatter.Scalar(strings.Join(tools, " ")), "write the tools as one string"))
		}
	},
}

var allowedToolsUnscoped = &lint.Rule{
	ID: "allowed-tools-unscoped", Severity: lint.Note, Security: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "`allowed-tools` approves every shell command.",
	Why:     "While the skill is active, the agent runs any command without asking.",
	Bad:     opening + described + "allowed-tools: Bash Read\n" + closing, Good: opening + described + "allowed-tools: Bash(jq:*) Read\n" + closing,
	Run: func(p *lint.Pass) {
		field := p.Fields.Field("allowed-tools")
		tools, _, _ := allowedTools(field.Value)
		if slices.ContainsFunc(tools, func(tool string) bool { return tool == "Bash" || tool == "Bash(*)" || tool == "*" }) {
			p.Report(field.Span(), "`allowed-tools` approves every shell command; name the ones that are needed, as in `Bash(git:*)`")
		}
	},
}

var licenseFileName = search.Pattern(`(?:^|[\s(])((?:\./)?(?:[\w.-]+/)*(?:LICEN[CS]E|COPYING)(?:[-_][A-Z0-9]+)*(?:\.(?:txt|md))?|[\w./-]+\.(?:txt|md))(?:[\s.,;)]|$)`)

var licenseFile = &lint.Rule{
	ID: "license-file", Severity: lint.Warning, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "`license` names a file that the skill does not bundle.",
	Why:     "Whoever installs the skill gets no terms. If the file is higher up in the repository, this is a note.",
	Bad:     opening + described + "license: See LICENSE.txt\n" + closing, Good: opening + described + "license: MIT\n" + closing,
	Run: func(p *lint.Pass) {
		text := p.Text("license")
		if !search.ContainsAny(text, "LICEN", "COPYING", ".txt", ".md") || search.ContainsAny(text, "://", " LICENSE FOR") {
			return
		}
		match := licenseFileName().FindStringSubmatch(text)
		if match == nil || path.Ext(match[1]) == "" && text == strings.ToUpper(text) && text != match[1] {
			return
		}
		for dir := range tree.Upward(p.Dir, p.Project.Root) {
			found := slices.ContainsFunc([]string{"", ".txt", ".md"}, func(extension string) bool {
				return p.Project.FS.Resolve(dir, match[1]+extension).Kind != tree.Missing
			})
			if found {
				if dir != p.Dir {
					p.Report(p.Fields.Get("license").Span, "%s is outside the skill's folder, so it is not installed with it", phrase.Quote(match[1])).At(lint.Note)
				}
				return
			}
		}
		f := p.Report(p.Fields.Get("license").Span, "`license` names %s, which the skill does not have", phrase.Quote(match[1]))
		if path.Ext(match[1]) == "" {
			f.At(lint.Note) // the bare word may mean the terms of the project that the skill comes from
		}
	},
}
