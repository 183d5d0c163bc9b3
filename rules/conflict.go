package rules

import (
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

var conflictMarker = &lint.Rule{
	ID: "conflict-marker", Severity: lint.Error, Source: "git-merge, on how conflicts are presented",
	Summary: "A file has the markers of a merge conflict.",
	Why: "The agent gets both versions and the markers, and a script does not run. Markers in a code block or a script are " +
		"passed over where the text is about conflicts, and so are those in fixtures.",
	Bad:  goodSkill + "«7×<» HEAD\nUse commas.\n«7×=»\nUse tabs.\n«7×>» tabs\n",
	Good: goodSkill + "Use commas.\n",
	Run: func(p *lint.Pass) {
		for _, d := range p.AllTexts() {
			for _, marker := range conflictsIn(d.Text) {
				if level := conflictLevel(d, marker); level != lint.Off && !p.Full() {
					p.ReportIn(d.File, marker.Span,
						"this is a marker of a merge conflict; keep one version, and remove the markers").At(level)
				}
			}
		}
	},
}

// conflict is the first marker of one.
type conflict struct {
	source.Span
	// isWhole is set when it has the marker at its start and the one at its end.
	isWhole bool
}

func conflictsIn(text string) (conflicts []conflict) {
	starts, ends := markerLines(text, "<"), markerLines(text, ">")
	for len(starts) > 0 || len(ends) > 0 {
		endComesFirst := len(starts) > 0 && len(ends) > 0 && ends[0].Start < starts[0].Start
		if len(starts) == 0 || endComesFirst {
			conflicts, ends = append(conflicts, conflict{Span: ends[0]}), ends[1:]
			continue
		}
		conflicts = append(conflicts, conflict{starts[0], len(ends) > 0})
		starts, ends = starts[1:], ends[min(1, len(ends)):]
	}
	return conflicts
}

// markerLines returns the lines that are seven of a sign and a label, as git writes them.
func markerLines(text, sign string) (lines []source.Span) {
	marker := strings.Repeat(sign, 7) + " "
	for at := range search.Occurrences(text, marker) {
		if at > 0 && text[at-1] != '\n' {
			continue
		}
		line := source.Trim(text, source.Span{Start: at, End: source.NextLine(text, at)})
		// Tools that edit code mark a search and its replacement in the same way, and a banner ends as it starts.
		if !search.HasAnySuffix(line.In(text), "SEARCH", "REPLACE", "<", ">") {
			lines = append(lines, line)
		}
	}
	return lines
}

// conflictData matches the names of files that may have markers on purpose.
var conflictData = search.Pattern(`(?i)(?:^|[/_.-])(?:tests?|testdata|fixtures?|evals?|conflicts?|patch|diff)(?:$|[/_.-])`)

func conflictLevel(d *skill.Document, marker conflict) lint.Severity {
	isProse := skill.IsMarkdown(d.Name) && d.Outline().BlockAt(marker.Start) == nil
	isData := conflictData().MatchString(d.Name)
	switch {
	case isData:
		return lint.Off
	case explainsConflicts(d.Text, marker.Start) && !isProse:
		return lint.Off
	case explainsConflicts(d.Text, marker.Start):
		return lint.Warning // it may be an example that lacks its fence
	case isProse && marker.isWhole:
		return lint.Error
	}
	return lint.Warning
}

// explainsConflicts reports whether the text near an offset has a word for them.
func explainsConflicts(text string, at int) bool {
	const near = 3000
	around := text[max(0, at-near):min(len(text), at+near)]
	return search.ContainsFold(around, "conflict") || search.ContainsAny(around, "冲突", "衝突", "競合", "충돌", "onflikt", "onflit")
}
