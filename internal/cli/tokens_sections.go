package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/tokens"
	"github.com/skilllint/skilllint/report"
)

// A repeat is worth a line when this many skills have it, and it is more than a sentence or two.
const (
	minRepeatSkills = 3
	minRepeatTokens = 100
)

// passage is a section with all that is below it.
type passage struct {
	title string
	// text leaves out its heading, and outer is the text of the passage that it is in.
	text, outer string
	skill       *report.Cost
}

const (
	untitled       = "(before the first heading)"
	deepestHeading = 6
)

// sectionCosts gives each heading the cost of all that would move with it.
func sectionCosts(sk *skill.Skill) (parts []report.Part) {
	var open []int // the headings that the current one is under
	for _, section := range sk.Sections(deepestHeading) {
		count, _ := tokens.Count(section.Text)
		open = slices.DeleteFunc(open, func(i int) bool { return parts[i].Level >= section.Level || parts[i].Level == 0 })
		open = append(open, len(parts))
		parts = append(parts, report.Part{Name: cmp.Or(sk.Masked(section.Title), untitled), Level: section.Level})
		for _, i := range open {
			parts[i].Tokens += count
		}
	}
	return parts
}

func passagesOf(sk *skill.Skill, cost *report.Cost) []passage {
	sections := sk.Sections(deepestHeading)
	passages := make([]passage, len(sections))
	var open []int // the sections that the current one is under
	for i, section := range sections {
		end := section.Start + len(section.Text)
		for _, below := range sections[i+1:] {
			if below.Level <= section.Level || section.Level == 0 {
				break
			}
			end = below.Start + len(below.Text)
		}
		text := strings.TrimSpace(sk.File.Text[min(max(section.Start, section.End), end):end])
		title := cmp.Or(sk.Masked(section.Title), untitled)
		passages[i] = passage{title: title, text: strings.ReplaceAll(text, "\r\n", "\n"), skill: cost}
		open = slices.DeleteFunc(open, func(j int) bool { return sections[j].Level >= section.Level || sections[j].Level == 0 })
		if len(open) > 0 {
			passages[i].outer = passages[open[len(open)-1]].text
		}
		open = append(open, i)
	}
	return slices.DeleteFunc(passages, func(p passage) bool { return len(p.text) < minRepeatTokens })
}

// repeatsAmong returns the largest passages that several skills share. Copies of one skill, which have its name, count once.
func repeatsAmong(passages []passage) (repeats []report.Repeat) {
	type copyOf struct{ folder, text string }
	seen, holders := map[copyOf]bool{}, map[string][]string{}
	var firsts []passage
	for _, p := range passages {
		if seen[copyOf{p.skill.Folder, p.text}] {
			continue
		}
		if holders[p.text] == nil {
			firsts = append(firsts, p)
		}
		seen[copyOf{p.skill.Folder, p.text}] = true
		holders[p.text] = append(holders[p.text], p.skill.Path)
	}
	for _, p := range firsts {
		skills := holders[p.text]
		if len(skills) < minRepeatSkills || len(holders[p.outer]) >= len(skills) {
			continue
		}
		if count, _ := tokens.Count(p.text); count >= minRepeatTokens {
			repeats = append(repeats, report.Repeat{Name: p.title, Tokens: count, Skills: skills})
		}
	}
	slices.SortStableFunc(repeats, func(a, b report.Repeat) int { return b.Tokens*len(b.Skills) - a.Tokens*len(a.Skills) })
	return repeats
}
