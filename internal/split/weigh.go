package split

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// Harm is counted in tokens of ordinary prose that an agent no longer has in front of it.
// The figures were set by reading splits of public skills.
var harmPerToken = [...]float64{topic: 1, trouble: 0.15, example: 0.15, reference: 0.2, basics: 1.8, steps: 3, rules: 8, opening: 12}

const (
	// lookUpDiscount is taken off for text that is all tables and code.
	lookUpDiscount = 0.6
	// harmPerSection favours a whole section over its parts, and harmPerLookUp puts material to look up first.
	harmPerSection = 450
	harmPerLookUp  = 150
	// harmPerShortfall is for each token by which a section is too small to be worth a file.
	harmPerShortfall = 1.5
	// harmPerWarning is for each NEVER and the like.
	harmPerWarning = 150
	// harmPerDocument is for each other document that it names, which would be two steps from SKILL.md.
	harmPerDocument = 200
	// harmPerExcess is for each token by which the new file is itself over the body's budget.
	harmPerExcess = 0.5
)

var warning = search.Pattern(`\b(?:NEVER|MUST|CRITICAL|IMPORTANT|WARNING|CAUTION|DO NOT)\b|⚠|🚨|严禁|绝不|切勿|絶対に|禁止`)

// weigh sets what moving each section would save, and the harm of it.
func (b *Body) weigh(terse bool) {
	textHarm := map[*section]float64{}
	for _, s := range slices.Backward(b.sections) {
		textHarm[s] += b.ownHarm(s)
		textHarm[s.parent] += textHarm[s]
		name := fileStem(s.Title) + ".md"
		s.saving = s.size.minus(sizeOf(b.pointer(s, name, "references/"+name, terse) + "\n"))
		s.harm = harmPerSection
		if s.role.isLookedUp() {
			s.harm = harmPerLookUp
		}
		s.harm += textHarm[s] + harmPerShortfall*float64(max(0, smallTokens-s.size.Tokens))
		s.harm += harmPerExcess * float64(max(0, s.size.Tokens-b.budget.Tokens))
	}
}

// ownHarm is for the section's text without its subsections.
func (b *Body) ownHarm(s *section) float64 {
	own := s.own()
	text := own.In(b.text)
	harm := float64(sizeOf(text).Tokens) * harmPerToken[s.role] * (1 - lookUpDiscount*b.lookUpShare(own))
	for _, match := range warning().FindAllStringIndex(text, -1) {
		if !s.role.isLookedUp() && !b.outline.InCode(own.Start+match[0]) {
			harm += harmPerWarning
		}
	}
	documents := map[string]bool{}
	for _, ref := range source.StartingIn(b.skill.Main.References(), own, func(r skill.Reference) int { return r.Start }) {
		if name, inSkill := ref.InSkill(); inSkill && skill.IsMarkdown(name) && name != b.skill.Name {
			documents[name] = true
		}
	}
	return harm + harmPerDocument*float64(len(documents))
}

// lookUpShare is how much of a span is tables and code, from 0 to 1.
func (b *Body) lookUpShare(span source.Span) float64 {
	bytes := 0
	for at, line := range source.Lines(b.text, span) {
		if strings.HasPrefix(strings.TrimSpace(line), "|") || b.outline.BlockAt(at.End-1) != nil {
			bytes += len(line) + 1
		}
	}
	return min(1, float64(bytes)/float64(span.End-span.Start))
}
