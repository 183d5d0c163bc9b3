package rules

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

// splitTools splits at the spaces and commas that are outside parentheses.
func splitTools(text string) (tools []string, commas bool) {
	depth := 0
	tools = strings.FieldsFunc(text, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth = max(0, depth-1)
		}
		if depth > 0 {
			return false
		}
		commas = commas || r == ','
		return r == ',' || r <= ' '
	})
	return tools, commas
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
	Why: "A list or commas load everywhere, so they are a note, and are rewritten only under `--strict`. " +
		"Any other type makes Copilot skip the skill.",
	Bad:  opening + described + "allowed-tools: Read, Grep\n" + closing,
	Good: opening + described + "allowed-tools: Read Grep\n" + closing,
	Run: func(p *lint.Pass) {
		field := p.Fields.Field("allowed-tools")
		tools, commas, ok := allowedTools(field.Value)
		var f *lint.Finding
		switch {
		case field.Value == nil:
			return
		case !ok:
			p.Report(field.Span(),
				"`allowed-tools` must be a string, or a list of strings; put quotes around an item that has a colon and a space").
				At(lint.Warning).Explains(client.CauseField(field.Key))
			return
		case commas:
			f = p.Report(field.Span(), "`allowed-tools` has commas; the specification separates tools with spaces")
		case field.Value.Is(frontmatter.List):
			f = p.Report(field.Span(),
				"`allowed-tools` is a list; the specification wants one string, with spaces between the tools")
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
	Bad:     opening + described + "allowed-tools: Bash Read\n" + closing,
	Good:    opening + described + "allowed-tools: Bash(jq:*) Read\n" + closing,
	Run: func(p *lint.Pass) {
		field := p.Fields.Field("allowed-tools")
		tools, _, _ := allowedTools(field.Value)
		if slices.ContainsFunc(tools, func(tool string) bool { return tool == "Bash" || tool == "Bash(*)" || tool == "*" }) {
			p.Report(field.Span(),
				"`allowed-tools` approves every shell command; name the ones that are needed, as in `Bash(git:*)`")
		}
	},
}
