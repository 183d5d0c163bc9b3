package split

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/source"
)

// A section's text does not always end at the next heading. This file finds where it can be cut.

// brokenSamples returns the code blocks that hold fences as long as their own. Markdown ends
// such a block early, and the headings in the rest of it are no sections to its author.
func (b *Body) brokenSamples() (samples []source.Span) {
	end := 0
	for _, block := range b.outline.Blocks {
		opening := block.Fence.In(b.text)
		fence := opening[:len(opening)-len(strings.TrimLeft(opening, "`"))]
		if block.Start < end || fence == "" || !strings.Contains(block.In(b.text), fence) {
			continue
		}
		if end = b.meantEnd(block.Start, fence); end < len(b.text) {
			samples = append(samples, source.Span{Start: block.Start, End: end})
		}
	}
	return samples
}

// meantEnd returns the offset of the fence that would close a block if fences nested, or the end of the text.
func (b *Body) meantEnd(start int, fence string) int {
	depth := 1
	for span, line := range source.Lines(b.text, source.Span{Start: start, End: len(b.text)}) {
		info, isFence := strings.CutPrefix(strings.TrimSpace(line), fence)
		switch {
		case !isFence || strings.Contains(info, "`"):
		case info != "":
			depth++
		case depth == 1:
			return span.Start
		default:
			depth--
		}
	}
	return len(b.text)
}

// bracket is a line that opens or closes a stretch of text, such as <details>. Both are offsets of lines.
type bracket struct{ at, partner int }

func bracketStart(b bracket) int { return b.at }

var (
	openingLine = search.Pattern(`(?i)^<([a-z][\w-]*)(?:\s[^>]*)?>|^<!--\s*(?:(begin|start)\b|skilllint-(disable):?\s)`)
	closingLine = search.Pattern(`(?i)</([a-z][\w-]*)>$|^<!--\s*(?:(end)\b|skilllint-(enable)\b)`)
)

// bracketName returns what a line opens or closes, or "".
func bracketName(match []string) string {
	switch {
	case match == nil:
		return ""
	case match[2] != "":
		return "a marked region"
	case match[3] != "":
		return "a suppression"
	}
	return strings.ToLower(match[1])
}

func (b *Body) findBrackets() (brackets []bracket) {
	open := map[string][]int{}
	for span, line := range source.Lines(b.text, b.skill.Main.Body) {
		if line = strings.TrimSpace(line); !strings.Contains(line, "<") || b.outline.BlockAt(span.End-1) != nil {
			continue
		}
		if name := bracketName(openingLine().FindStringSubmatch(line)); name != "" {
			open[name] = append(open[name], span.Start)
		}
		name := bracketName(closingLine().FindStringSubmatch(line))
		if last := len(open[name]) - 1; last >= 0 {
			if opening := open[name][last]; opening != span.Start {
				brackets = append(brackets, bracket{opening, span.Start}, bracket{span.Start, opening})
			}
			open[name] = open[name][:last]
		}
	}
	slices.SortFunc(brackets, func(a, b bracket) int { return a.at - b.at })
	return brackets
}

// trailer is a line that ends no section, but parts it from the next or belongs to that one.
var trailer = search.Pattern(`^(?:|(?:[-*_] *){3,}|<!--.*-->|<a (?:id|name)=[^>]*>(?:</a>)?)$`)

// contentOf returns the lines of a section that can go elsewhere.
func (b *Body) contentOf(s *section, brackets []bracket) source.Span {
	content := source.Span{Start: s.End, End: s.end}
	inside := source.StartingIn(brackets, content, bracketStart)
	// Going backward, a cut may part a pair that is further up.
	for _, one := range slices.Backward(inside) {
		if !content.Contains(one.partner) {
			content.End = one.at
		}
	}
	for content.End > content.Start {
		start := source.LineStart(b.text, content.End-1)
		line := strings.TrimSpace(b.text[start:content.End])
		isBracket := len(source.StartingIn(inside, source.Range(start, 1), bracketStart)) > 0
		isCode := line != "" && b.outline.BlockAt(content.End-1) != nil
		isTrailer := trailer().MatchString(line) && !isBracket && !isCode && !b.endsHeading(content.End)
		if definition, ok := b.labels.definitionAt(start); ok {
			start = source.LineStart(b.text, definition.Start)
		} else if !isTrailer {
			break
		}
		content.End = max(start, content.Start)
	}
	if text := source.Trim(b.text, content); text.Start < text.End {
		content.Start = source.LineStart(b.text, text.Start)
	}
	return content
}

func (b *Body) endsHeading(offset int) bool {
	heading, found := source.LastAt(b.outline.Headings, offset-1, func(h markdown.Heading) int { return h.Start })
	return found && heading.End == offset
}
