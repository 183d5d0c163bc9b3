package split

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/source"
)

// pointer returns the line that stands in a section's place. A terse one does not list what the file holds.
func (b *Body) pointer(s *section, label, destination string, terse bool) string {
	l, list := b.language, ""
	if !terse {
		list = b.subjects(s)
	}
	sentence := [...]string{
		topic: l.topic, basics: l.topic, trouble: l.trouble, example: l.example, reference: l.reference,
		steps: l.steps, rules: l.rules, opening: l.rules,
	}[s.role]
	title := topicOf(s.Title)
	if s.role == steps && alternative().MatchString(s.Title) {
		sentence = l.topic
	}
	if sentence == l.topic && !b.isQuotable(title) {
		sentence = l.reference
	}
	switch {
	case list == "":
	case s.role == basics, sentence == l.reference:
		sentence = l.topics
	default:
		sentence += l.covers
	}
	return strings.NewReplacer("LINK", "["+label+"]("+destination+")", "TITLE", title, "LIST", list).Replace(sentence)
}

// The bounds on a list of subjects, which keep a pointer to one readable line.
const (
	maxSubjects     = 8
	maxSubjectBytes = 70
	maxListBytes    = 230
)

var leadIn = search.Pattern(`(?m)^(?:[-*] |\d+\. )?\*\*([^*\n]+)\*\*`)

// subjects lists a section's subheadings, or else the bold words that its paragraphs start with.
func (b *Body) subjects(s *section) string {
	var titles []string
	for _, child := range source.StartingIn(s.children, s.content, startOf) {
		titles = append(titles, child.Title)
	}
	if len(titles) < 2 && s.role != steps && s.role != example {
		titles = b.leadIns(s.content)
	}
	var listed []string
	length, isCut := 0, false
	for _, title := range titles {
		subject := topicOf(title)
		switch {
		case slices.Contains(listed, subject):
		case len(listed) == maxSubjects || length+len(subject) > maxListBytes || !b.isQuotable(subject):
			isCut = true
		default:
			listed, length = append(listed, subject), length+len(subject)
		}
	}
	if len(listed) < 2 {
		return ""
	}
	if isCut {
		return strings.Join(listed, b.language.comma) + b.language.more
	}
	return strings.Join(listed, b.language.comma)
}

// leadIns returns nothing if one is repeated, as they are then the fields of a form: Problem, Cause, Fix.
func (b *Body) leadIns(span source.Span) (found []string) {
	text := span.In(b.text)
	for _, match := range leadIn().FindAllStringSubmatchIndex(text, 4*maxSubjects) {
		words := text[match[2]:match[3]]
		if slices.Contains(found, words) {
			return nil
		}
		if !b.outline.InCode(span.Start + match[0]) {
			found = append(found, words)
		}
	}
	if len(found) < 3 {
		return nil
	}
	return found
}

// isQuotable reports whether words can be repeated in a pointer and stay plain words.
func (b *Body) isQuotable(words string) bool {
	isPath := strings.Contains(words, ".") && strings.Contains(words, "/")
	isMarkup := strings.ContainsAny(words, `[]<>$@!\|`)
	return words != "" && len(words) <= maxSubjectBytes && !isPath && !isMarkup && b.skill.Masked(words) == words
}

var (
	numbering = search.Pattern(`^(?:\d+(?:[.-]\d+)*[.)、．:：]\s*|\d+(?:[.-]\d+)+\s+|[A-Z][.)]\s+|[一二三四五六七八九十]+[、.]\s*|` +
		`(?i:step|phase|example|pattern|issue|error|problem|workflow|use case|ステップ|パターン|步骤|示例|模式|模型|例)` +
		`\s*#?\d+(?:[.-]\d+)*[a-z]?(?:\s*[:：.—–-]\s*|\s+))`)
	aside = search.Pattern(`\s+\([^()]*\)$|\s*（[^（）]*）$`)
)

// topicOf returns a heading without its markup, its emoji, its number and a closing aside.
func topicOf(title string) string {
	title = chars.Fold(strings.Map(func(r rune) rune {
		if r == '*' || r == '`' || unicode.In(r, unicode.So, unicode.Variation_Selector, unicode.Cf) {
			return -1
		}
		return r
	}, markdown.PlainTitle(title)))
	title = aside().ReplaceAllString(numbering().ReplaceAllString(title, ""), "")
	return strings.TrimRight(title, " :：.。")
}
