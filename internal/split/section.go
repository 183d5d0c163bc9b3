package split

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// section is a heading with all that is below it.
type section struct {
	markdown.Heading
	parent   *section
	children []*section
	// end is where the next section that is not one of its own starts.
	end int
	// content is the whole lines that would move, and size is theirs.
	content source.Span
	size    Size
	// pin is the first thing in it that has to stay, if any.
	pin  *pin
	role role
	// holdsStep is set for a step of the main workflow, and for the sections above one.
	holdsStep bool
	// isTitle is set for the root, and for the heading of the skill as a whole.
	isTitle bool
	// isAlone is set when it was asked for, and so gets a file to itself.
	isAlone bool

	// saving is its size less that of a pointer, and harm what moving it would cost an agent. See weigh.
	saving Size
	harm   float64
}

func inFileOrder(a, b *section) int { return a.Start - b.Start }

func startOf(s *section) int { return s.Start }

func (s *section) whole() source.Span { return source.Span{Start: s.Start, End: s.end} }

// own is the section up to its first subsection.
func (s *section) own() source.Span {
	if len(s.children) > 0 {
		return source.Span{Start: s.Start, End: s.children[0].Start}
	}
	return source.Span{Start: s.Start, End: s.end}
}

func (b *Body) findSections() {
	body := b.skill.Main.Body
	b.root = &section{Heading: markdown.Heading{Start: body.Start, End: body.Start}, end: body.End, isTitle: true}
	samples, last := b.brokenSamples(), b.root
	for _, heading := range b.outline.Headings {
		if _, inSample := markdown.Find(samples, heading.Start); inSample || heading.Nested {
			continue
		}
		for ; last.Level >= heading.Level; last = last.parent {
			last.end = heading.Start
		}
		s := &section{Heading: heading, parent: last, end: body.End}
		last.children = append(last.children, s)
		b.sections = append(b.sections, s)
		last = s
	}
	if top := b.root.children; len(top) > 0 {
		holdsAll := len(top) == 1 && top[0].Start == source.Trim(b.text, body).Start
		top[0].isTitle = top[0].Level == 1 || holdsAll
	}
}

// describeSections works out what each holds, and what it is for.
func (b *Body) describeSections() {
	brackets := b.findBrackets()
	for _, s := range b.sections {
		s.content = b.contentOf(s, brackets)
		s.size, s.role = sizeOf(s.content.In(b.skill.File.Text)), roleOf(s)
		if pins := source.StartingIn(b.pins, source.Span{Start: s.Start, End: s.content.End}, func(p pin) int { return p.Start }); len(pins) > 0 {
			s.pin = &pins[0]
		}
		if isMainStep(s) {
			for above := s; above != nil; above = above.parent {
				above.holdsStep = true
			}
		}
	}
}

// hasNothingToMove reports whether a section is empty, or is one line that points to a document, as a split leaves it.
func (b *Body) hasNothingToMove(s *section) bool {
	leadsToDocument := func(l link) bool { return skill.IsMarkdown(l.path) && l.target.Exists() }
	isPointer := s.size.Lines <= 1 && slices.ContainsFunc(b.linksWithin(s.content), leadsToDocument)
	return s.size.Tokens == 0 || isPointer
}

// sectionNamed finds a section by its heading, or by the anchor that tells repeated headings apart.
func (b *Body) sectionNamed(heading string) (*section, error) {
	anchors := anchorsOf(b.outline.Headings)
	title := strings.TrimSpace(strings.TrimLeft(heading, "#"))
	for _, matches := range []func(*section) bool{
		func(s *section) bool { return "#"+anchors[s.Start] == heading },
		func(s *section) bool { return s.Title == title },
		func(s *section) bool { return markdown.AnchorKey(s.Title) == markdown.AnchorKey(title) },
		func(s *section) bool { return strings.EqualFold(topicOf(s.Title), title) },
	} {
		switch found := slices.DeleteFunc(slices.Clone(b.sections), func(s *section) bool { return !matches(s) }); {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return nil, fmt.Errorf("%w %s; give %s", ErrNoSection, phrase.Quote(title), b.anchorChoices(found, anchors))
		}
	}
	var titles []string
	for _, s := range b.sections {
		titles = append(titles, b.skill.Masked(s.Title))
	}
	hint := cmp.Or(phrase.DidYouMean(title, titles), "; `skilllint tokens` lists them")
	return nil, fmt.Errorf("%w %s%s", ErrNoSection, phrase.Quote(title), hint)
}

// maxChoices is how many sections with one heading are named in the error.
const maxChoices = 5

func (b *Body) anchorChoices(sections []*section, anchors map[int]string) string {
	var choices []string
	for _, s := range sections[:min(len(sections), maxChoices)] {
		choices = append(choices, phrase.Quote("#"+anchors[s.Start])+" for line "+strconv.Itoa(b.line(s.Start)))
	}
	return phrase.List(choices, "or")
}

func (b *Body) line(offset int) int { return b.skill.File.Position(offset).Line }
