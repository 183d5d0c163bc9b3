package rules

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

var skillReferenceMissing = &lint.Rule{
	ID: "skill-reference-missing", Severity: lint.Note, Source: fromGuide,
	Summary: "The instructions call for another skill that is not in the repository.",
	Why: "No client installs one skill for another, so the agent may not have it. " +
		"A skill that `compatibility` names is passed over.",
	Bad:  inSkill + "Then invoke the `receipts` skill.\n",
	Good: inSkill + "Then invoke the `receipts` skill.\n-- skills/receipts/SKILL.md --\n" + otherSkill,
	Run: func(p *lint.Pass) {
		d, first := p.Main, firstOfEach()
		for at := range search.Occurrences(d.Text, "kill") {
			span, ok := skillCalledFor(d, at)
			name := span.In(d.Text)
			if !ok || p.Full() || !first(name) || strings.Contains(p.Text("compatibility"), name) {
				continue
			}
			if !hasSkill(p, name) && d.Outline().BlockAt(at) == nil {
				p.Report(span, "the repository has no skill %s; add it, or say in `compatibility` where to get it",
					phrase.Quote(name))
			}
		}
	},
}

const (
	// callsFor are verbs for a skill that is needed, and not just related.
	callsFor  = `(?i:\b(?:invoke|load|run|call|use|activate|apply|follow|requires?|depends on|(?:delegate|hand off) to)) (?:the )?`
	skillName = `([a-z][a-z0-9-]+)`
	// Bold type also stresses plain words, so it takes a hyphen to make a name.
	hyphenated = `([a-z0-9]+(?:-[a-z0-9]+)+)`
	markedName = `(?:\**\x60/?` + skillName + `\x60\**|\*\*` + hyphenated + `\*\*|"` + hyphenated + `")`
)

var skillCall = search.Pattern(callsFor + markedName + ` [Ss]kill\b|` + callsFor + `[Ss]kill ` + markedName +
	`|\b(?:[Ii]nvoke|[Ll]oad|[Aa]ctivate) the ` + hyphenated + ` skill\b|\bSkill\("?` + skillName + `"?\)`)

// skillCalledFor returns the name beside the word "skill", whose k is at an offset, if the sentence has the agent use that skill.
func skillCalledFor(d *skill.Document, k int) (name source.Span, ok bool) {
	const reach = 80
	if k <= d.Body.Start+1 || strings.HasPrefix(d.Text[k:], "kills") {
		return name, false
	}
	start := max(d.Body.Start, k-reach)
	before, after := d.Text[start:k-1], d.Text[k+len("kill"):]
	isMarked := search.HasAnySuffix(before, "` ", "* ", `" `) || search.HasAnyPrefix(after, " `", " *", ` "`, "(")
	if !isMarked && !search.ContainsAny(before, "nvoke the", "oad the", "ctivate the") {
		return name, false
	}
	for _, match := range skillCall().FindAllStringSubmatchIndex(d.Text[start:min(len(d.Text), k+reach)], -1) {
		if start+match[0] < k && k < start+match[1] {
			group := 2 + slices.IndexFunc(match[2:], func(at int) bool { return at >= 0 })
			return source.Span{Start: start + match[group], End: start + match[group+1]}, true
		}
	}
	return name, false
}

// hasSkill is true of a name that may be there. Outside a repository there is no telling.
func hasSkill(p *lint.Pass, name string) bool {
	isBuiltIn := client.All.Any(func(c *client.Client) bool { return slices.Contains(c.BuiltIns, name) })
	if isBuiltIn || name == p.Text("name") || !p.Project.IsRepository || p.Resolve("../"+name).Exists() {
		return true
	}
	// A skill's name may be its folder's with a category in front.
	_, folder, _ := strings.Cut(name, "-")
	if folder != "" && p.Resolve("../"+folder).Exists() {
		return true
	}
	return p.Project.Named(name) != nil || p.Project.Named(name+".md") != nil
}
