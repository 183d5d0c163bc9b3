package lint

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

const directive = "skilllint-disable"

// maxDirective has room for the id of every rule.
const maxDirective = 3000

// Suppression is one rule id in a skilllint-disable comment.
type Suppression struct {
	// ID is "" for a comment that names no rule.
	ID   string
	Path string
	Span source.Span
	// line is the one line that it covers, or zero for the whole file.
	line int
	file *source.File
}

func (s *Suppression) covers(f *Finding) bool {
	return s.ID == f.Rule.ID && s.Path == f.AbsolutePath && (s.line == 0 || s.line == f.Start.Line)
}

func findSuppressions(s *skill.Skill) (found []*Suppression) {
	for _, d := range s.Texts() {
		for at := range source.OccurrencesBy(d.Text, directive, 1) {
			if len(found) < MaxFindings && isComment(d, at) {
				found = append(found, readDirective(d, at)...)
			}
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

func readDirective(d *skill.Document, at int) (found []*Suppression) {
	number, line := d.LineAt(at)
	start, covered := at+len(directive), 0
	if strings.HasPrefix(d.Text[start:], "-next-line") {
		start += len("-next-line")
		// Several comments can stand above one line, and formatters put a blank line after them.
		for covered = number + 1; covered < number+10; covered++ {
			if next := d.File.Line(covered).In(d.Text); strings.TrimSpace(next) != "" && !strings.Contains(next, directive) {
				break
			}
		}
	}
	// The ids end at "-->", or at " -- " before a reason.
	ids, _, _ := strings.Cut(source.Head(d.Text[start:line.End], maxDirective), "--")
	for _, id := range strings.FieldsFunc(ids, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' }) {
		start += strings.Index(d.Text[start:], id)
		found = append(found, &Suppression{id, d.Path, source.Range(start, len(id)), covered, d.File})
		start += len(id)
	}
	if found == nil {
		return []*Suppression{{Path: d.Path, Span: source.Span{Start: at, End: start}, file: d.File}}
	}
	return found
}

// suppress drops the findings that a comment covers, and notes the comments that did so.
func suppress(findings []*Finding, suppressions []*Suppression, used map[*Suppression]bool) []*Finding {
	return slices.DeleteFunc(findings, func(f *Finding) bool {
		covered := false
		for _, s := range suppressions {
			if s.covers(f) {
				used[s], covered = true, true
			}
		}
		return covered
	})
}
