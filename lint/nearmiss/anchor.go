package nearmiss

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
)

var (
	htmlTag       = search.Pattern(`<[^>]*>`)
	headingMarkup = search.Pattern(`\]\([^)]*\)|</?[a-z]+\b[^>]*>|\{#[^}]*\}|&\w+;`)
	namedAnchor   = search.Pattern(`=["']([^"'\n]+)["']|=([^\s"'>]+)>|\{#([^}\n]+)\}`)
)

// Anchors holds the places in one document that a link can lead to.
type Anchors struct {
	document *skill.Document
	keys     map[string]bool
	// headings and named are set once a quick look at the lines has not been enough.
	headings []heading
	named    map[string]bool
	// comparisons is how many more headings may be compared for likeness.
	comparisons int
}

type heading struct {
	slug  string
	words []string
}

// AnchorsOf reads the headings of a document.
func AnchorsOf(d *skill.Document) *Anchors {
	a := &Anchors{document: d, keys: map[string]bool{"": true, "top": true}, comparisons: 200_000}
	for line := range strings.Lines(d.Body.In(d.Text)) {
		if line[0] == '#' {
			a.keys[markdown.AnchorKey(line)] = true
		} else if strings.HasPrefix(line, "<h") {
			a.keys[markdown.AnchorKey(htmlTag().ReplaceAllString(line, ""))] = true
		}
	}
	return a
}

// Has reports whether a fragment leads somewhere in the document.
func (a *Anchors) Has(fragment string) bool {
	if a.hasHeading(fragment) || isLineNumber(fragment) {
		return true
	}
	a.readOutline()
	return a.hasHeading(fragment) || a.named[fragment] || a.document.OutlineErr != nil
}

func isLineNumber(fragment string) bool { return strings.Trim(fragment, "L-0123456789") == "" }

func (a *Anchors) hasHeading(fragment string) bool {
	// A repeated heading gets -1, -2 and so on.
	first, isRepeat := strings.CutSuffix(strings.TrimRight(fragment, "0123456789"), "-")
	if isRepeat && a.keys[markdown.AnchorKey(first)] {
		return true
	}
	return a.keys[markdown.AnchorKey(fragment)]
}

func (a *Anchors) readOutline() {
	if a.named != nil {
		return
	}
	a.named = map[string]bool{}
	for _, h := range a.document.Outline().Headings {
		title := headingMarkup().ReplaceAllString(h.Title, "")
		a.keys[markdown.AnchorKey(h.Title)], a.keys[markdown.AnchorKey(title)] = true, true
		a.headings = append(a.headings, heading{markdown.Slug(h.Title), withoutNumber(wordsOf(title))})
	}
	for line := range strings.Lines(a.document.Text) {
		if !search.ContainsAny(line, "<", "{#") {
			continue
		}
		for _, match := range namedAnchor().FindAllStringSubmatch(line, -1) {
			a.named[match[1]+match[2]+match[3]] = true
		}
	}
}

// withoutNumber drops the number that a section has in the order of its document.
func withoutNumber(words []string) []string {
	for len(words) > 1 && strings.Trim(words[0], "0123456789") == "" {
		words = words[1:]
	}
	return words
}

// Near returns the anchors of the headings that a dead fragment may have meant. label is the link's text.
// certain is set when there is one, and only its number has changed.
func (a *Anchors) Near(fragment, label string) (anchors []string, certain bool) {
	if a.comparisons -= len(a.headings); a.comparisons < 0 {
		return nil, false
	}
	written, labelled := withoutNumber(wordsOf(fragment)), withoutNumber(wordsOf(label))
	joined := strings.Join(written, "")
	for tier, matches := range []func(title []string) bool{
		func(title []string) bool { return strings.Join(title, "") == joined },
		func(title []string) bool { return len(labelled) > 0 && slices.Equal(title, labelled) },
		func(title []string) bool { return isRespelling(written, title) },
		func(title []string) bool { return isExtension(written, title) },
	} {
		for _, h := range a.headings {
			if matches(h.words) {
				anchors = append(anchors, h.slug)
			}
		}
		if anchors != nil {
			return anchors, tier == 0 && len(anchors) == 1
		}
	}
	return nil, false
}

// isRespelling reports whether two titles differ by a plural, or by a slip in a long word.
func isRespelling(written, title []string) bool {
	typed, meant := differingWords(written, title)
	if typed == "" || meant == "" || strings.ContainsAny(typed+meant, "0123456789") || !chars.IsASCII(typed) {
		return false
	}
	isSlip := len(meant) >= 5 && typed[0] == meant[0] && (search.Distance(typed, meant, 1) == 1 || search.IsSwap(typed, meant))
	return isSlip || shared([]string{typed}, []string{meant}) == 1
}

// isExtension reports whether one title is the other with words added at its start or end.
// A heading that has lost more than a word of a long title, or that is a word alone, may well be another.
func isExtension(written, title []string) bool {
	typed, meant := differingWords(written, title)
	hasGrown := typed == "" && len(title) <= 2*len(written)+1
	hasShrunk := meant == "" && len(title) >= 2 && len(written) == len(title)+1
	return hasGrown || hasShrunk
}
