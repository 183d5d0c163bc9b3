package rules

import (
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/source"
)

// What skill generators leave for the author to replace. Braces also stand in a body that is itself a template.
var (
	bodyPlaceholders = []string{
		"[TODO:", "[TODO]", "Replace with description of the skill", "Insert instructions below", "2. Do the task.",
	}
	descriptionPlaceholders = append([]string{"TODO:", "TODO -", "{{description}}", "{{DESCRIPTION}}"}, bodyPlaceholders...)
)

func isTemplateText(description string) bool {
	return description == "TODO" || description == "TBD" || search.HasAnyPrefix(description, descriptionPlaceholders...)
}

var templatePlaceholder = &lint.Rule{
	ID: "template-placeholder", Severity: lint.Warning, Source: "The templates of common skill generators",
	Summary: "Text from a skill template was never replaced.",
	Why:     "The agent takes it for the description or the instructions.",
	Bad:     goodSkill + "\n[TODO: add the steps]\n", Good: goodSkill,
	Run: func(p *lint.Pass) {
		if isTemplateText(p.Text("description")) {
			p.Report(p.Fields.Get("description").Span, "the description is still a placeholder; say what the skill does and when to use it")
		}
		d := p.Main
		for _, text := range bodyPlaceholders {
			for at := range search.Occurrences(d.Body.In(d.Text), text) {
				at += d.Body.Start
				if line := d.LineAround(at); strings.Trim(d.Text[line.Start:at], "#-* \t") == "" && !d.Outline().InCode(at) {
					p.Report(source.Trim(d.Text, source.Span{Start: at, End: line.End}),
						"this placeholder from a skill template was never replaced")
					return
				}
			}
		}
	},
}
