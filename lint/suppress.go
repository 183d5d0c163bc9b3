package lint

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

const (
	directive    = "skilllint-disable"
	endDirective = "skilllint-enable"
	// maxDirective has room for the id of every rule.
	maxDirective = 3000
)

// Suppression is one rule id in a skilllint-disable comment.
type Suppression struct {
	// ID is "" for a comment that names no rule, or is misspelled.
	ID   string
	Path string
	Span source.Span
	// first and last are the lines that it covers.
	first, last int
	file        *source.File
}

func (s *Suppression) covers(f *Finding, line int) bool {
	return s.first <= line && line <= s.last && s.ID == f.Rule.ID && s.Path == f.AbsolutePath
}

func findSuppressions(documents []*skill.Document) (found []*Suppression) {
	for _, d := range documents {
		before := len(found)
		for at := range search.Occurrences(d.Text, directive) {
			if len(found) < MaxFindings && isComment(d, at) {
				found = append(found, readDirective(d, at)...)
			}
		}
		if len(found) > before {
			endRanges(d, found[before:])
		}
	}
	return found
}

// isComment tells a directive from text about directives.
func isComment(d *skill.Document, at int) bool {
	before := strings.TrimRight(d.Text[max(0, at-10):at], " \t")
	if skill.IsMarkdown(d.Name) && at >= d.Body.Start {
		return strings.HasSuffix(before, "<!--") && !d.Outline().InCode(at)
	}
	return strings.HasSuffix(before, "#") || strings.HasSuffix(before, "//")
}

// wordsAt returns a comment's directive and ids, which end at "-->", or at " -- " before a reason.
func wordsAt(d *skill.Document, at int) []string {
	_, line := d.LineAt(at)
	text, _, _ := strings.Cut(chars.Head(d.Text[at:line.End], maxDirective), "--")
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
}

func readDirective(d *skill.Document, at int) (found []*Suppression) {
	words := wordsAt(d, at)
	number, _ := d.LineAt(at)
	first, last, ids := number, number, words[1:]
	switch strings.TrimSuffix(words[0], ":") {
	case directive:
		first, last = 0, math.MaxInt
	case directive + "-next-line":
		first, last = nextLines(d, number)
	case directive + "-line":
	default:
		ids = nil
	}
	start := at + len(words[0])
	for _, id := range ids {
		start += strings.Index(d.Text[start:], id)
		found = append(found, &Suppression{id, d.Path, source.Range(start, len(id)), first, last, d.File})
		start += len(id)
	}
	if found == nil {
		return []*Suppression{{Path: d.Path, Span: source.Range(at, len(words[0])), file: d.File}}
	}
	return found
}

// nextLines returns the line that follows a comment, or all the lines of a code block, in which no comment can stand.
func nextLines(d *skill.Document, comment int) (first, last int) {
	// Several comments can stand above one line, and formatters put a blank line after them.
	for first = comment + 1; first < comment+10; first++ {
		if next := d.Line(first).In(d.Text); strings.TrimSpace(next) != "" && !strings.Contains(next, directive) {
			break
		}
	}
	if below := d.Line(first + 1); skill.IsMarkdown(d.Name) && below.Start > d.Body.Start {
		if block := d.Outline().BlockAt(max(below.Start, below.End-1)); block != nil && d.Line(first).Contains(block.Fence.Start) {
			return first, d.Position(block.End).Line
		}
	}
	return first, first
}

// endRanges narrows a comment for the whole file to the lines between it and a skilllint-enable below.
func endRanges(d *skill.Document, suppressions []*Suppression) {
	ends := 0
	for at := range search.Occurrences(d.Text, endDirective) {
		if ends++; ends > MaxFindings || !isComment(d, at) {
			continue
		}
		ids := wordsAt(d, at)[1:]
		for _, s := range suppressions {
			isOpen := s.last == math.MaxInt && s.Span.Start < at
			if isOpen && (len(ids) == 0 || slices.Contains(ids, s.ID)) {
				s.first, s.last = d.Position(s.Span.Start).Line, d.Position(at).Line
			}
		}
	}
}

// suppress drops the findings that a comment covers, and notes the comments that did so.
func suppress(findings []*Finding, suppressions []*Suppression, used map[*Suppression]bool) []*Finding {
	if len(suppressions) == 0 {
		return findings
	}
	type subject struct{ path, id string }
	bySubject := map[subject][]*Finding{}
	for _, f := range slices.SortedFunc(slices.Values(findings), func(a, b *Finding) int { return a.Start.Line - b.Start.Line }) {
		key := subject{f.AbsolutePath, f.Rule.ID}
		bySubject[key] = append(bySubject[key], f)
	}
	// With the comments in the order of their first lines, each need only go on from where the last one ended.
	covered, done := map[*Finding]bool{}, map[subject]int{}
	for _, s := range slices.SortedFunc(slices.Values(suppressions), func(a, b *Suppression) int { return a.first - b.first }) {
		key := subject{s.Path, s.ID}
		sorted := bySubject[key]
		first := sort.Search(len(sorted), func(i int) bool { return sorted[i].Start.Line >= s.first })
		end := sort.Search(len(sorted), func(i int) bool { return sorted[i].Start.Line > s.last })
		if first < end {
			used[s] = true
		}
		for i := max(first, done[key]); i < end; i++ {
			covered[sorted[i]], done[key] = true, i+1
		}
	}
	return slices.DeleteFunc(findings, func(f *Finding) bool { return covered[f] })
}
