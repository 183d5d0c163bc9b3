package markdown

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/source"
)

// FencesPair is a quick test that each code fence has a partner. It ignores the blocks around
// them, so false means only that the outline has to be asked.
func FencesPair(text string) bool {
	for _, marker := range []string{"```", "~~~"} {
		open, end := 0, 0
		for at := range search.Occurrences(text, marker) {
			if at < end {
				continue
			}
			end = source.NextLine(text, at)
			rest := strings.TrimLeft(text[at:end], marker)
			switch length := end - at - len(rest); {
			case strings.Trim(text[source.LineStart(text, at):at], " \t>-*.0123456789") != "" || strings.Contains(rest, "`"):
			case open == 0:
				open = length
			case length >= open && strings.TrimSpace(rest) == "":
				open = 0
			}
		}
		if open != 0 {
			return false
		}
	}
	return true
}

// fenceLine is three backticks at the start of a line. Its span covers them.
type fenceLine struct {
	source.Span
	language string
}

// fenceLines returns the fences of three backticks, leaving out those within a longer fence or one of tildes.
func fenceLines(text string, within source.Span) (fences []fenceLine) {
	longer := ""
	for span, line := range source.Lines(text, within) {
		content := strings.TrimLeft(line, " ")
		if !search.HasAnyPrefix(content, "```", "~~~") {
			continue
		}
		rest := strings.TrimLeft(content, content[:1])
		marker, language := content[:len(content)-len(rest)], strings.ToLower(strings.TrimSpace(rest))
		switch {
		case strings.Contains(rest, "`"):
		case longer != "":
			if strings.HasPrefix(marker, longer) && language == "" {
				longer = ""
			}
		case marker != "```":
			longer = marker
		default:
			fences = append(fences, fenceLine{source.Range(span.End-len(content), len(marker)), language})
		}
	}
	return fences
}

// OuterBlock is a code block that is meant to hold others.
type OuterBlock struct {
	// Open and Close cover the backticks of its fences.
	Open, Close source.Span
	// IsMarkdown is set for a sample of Markdown.
	IsMarkdown bool
	// IsGuess is set when a fence without a language could be read in two ways.
	IsGuess bool

	hasLanguage, holdsOthers bool
}

// OuterBlocks pairs the fences as their author did: one with a language opens a block even within another.
// It returns nil if they do not pair up that way.
func OuterBlocks(text string, within source.Span) (outers []OuterBlock) {
	var current, previous OuterBlock
	level := 0
	for _, fence := range fenceLines(text, within) {
		switch {
		case level == 0:
			isMarkdown := fence.language == "markdown" || fence.language == "md"
			current, level = OuterBlock{Open: fence.Span, IsMarkdown: isMarkdown, hasLanguage: fence.language != ""}, 1
		case fence.language != "":
			current.holdsOthers, level = true, level+1
		case level > 1:
			level--
		default:
			current.Close, level = fence.Span, 0
			// A sample of Markdown with a plain block in it seems to end there, and another block to start.
			if current.holdsOthers && !current.hasLanguage && previous.IsMarkdown {
				outers = slices.DeleteFunc(outers, func(o OuterBlock) bool { return o.Open == previous.Open })
				current.Open, current.IsMarkdown, current.IsGuess = previous.Open, true, true
			}
			if previous = current; current.holdsOthers {
				outers = append(outers, current)
			}
		}
	}
	if level != 0 {
		return nil
	}
	return outers
}

// InSample reports whether offset lies in what was meant as a sample of Markdown, though a block in it has ended it early.
func (o *Outline) InSample(offset int) bool {
	outer, found := source.LastAt(o.outers(), offset, func(b OuterBlock) int { return b.Open.Start })
	return found && outer.IsMarkdown && offset < outer.Close.Start
}
