package split

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/source"
)

// labels are the reference-style links and the footnotes. A definition serves only its own file, so it follows its uses.
type labels struct {
	// definitions and uses are in file order.
	definitions, uses []markdown.Label
	// first holds the definition that counts, by name, and isUsed the names that have a use.
	first  map[string]markdown.Label
	isUsed map[string]bool
}

func labelStart(l markdown.Label) int { return l.Start }

func isFootnote(l markdown.Label) bool { return strings.HasPrefix(l.Name, "^") }

var footnote = search.Pattern(`\[(\^[^\]\s]+)\](:?)`)

func (b *Body) findLabels() labels {
	// CommonMark has no footnotes, and takes the shortest of them for links.
	all := labels{
		definitions: slices.DeleteFunc(slices.Clone(b.outline.Definitions), isFootnote),
		uses:        slices.DeleteFunc(slices.Clone(b.outline.Uses), isFootnote),
		first:       map[string]markdown.Label{}, isUsed: map[string]bool{},
	}
	body := b.skill.Main.Body
	for _, match := range footnote().FindAllStringSubmatchIndex(body.In(b.text), -1) {
		at, name := body.Start+match[0], strings.ToLower(body.In(b.text)[match[2]:match[3]])
		switch hasColon := match[5] > match[4]; {
		case b.outline.InCode(at):
		case hasColon && strings.HasSuffix(b.text[:at], "\n"):
			all.definitions = append(all.definitions, markdown.Label{Span: b.footnoteAt(at), Name: name})
		default:
			all.uses = append(all.uses, markdown.Label{Span: source.At(at), Name: name})
		}
	}
	for _, list := range [][]markdown.Label{all.definitions, all.uses} {
		slices.SortFunc(list, func(a, b markdown.Label) int { return a.Start - b.Start })
	}
	for _, definition := range slices.Backward(all.definitions) {
		all.first[definition.Name] = definition
	}
	for _, use := range all.uses {
		all.isUsed[use.Name] = true
	}
	return all
}

// footnoteAt returns a footnote's first paragraph, with the indented ones that follow it.
func (b *Body) footnoteAt(start int) source.Span {
	end, afterBlank := source.NextLine(b.text, start), false
	for span, line := range source.Lines(b.text, source.Span{Start: end, End: len(b.text)}) {
		if strings.TrimSpace(line) == "" {
			afterBlank = true
			continue
		}
		isIndented := search.HasAnyPrefix(line, "    ", "\t")
		startsBlock := afterBlank || search.HasAnyPrefix(strings.TrimSpace(line), "[", "#", "```", "~~~", "<", "---")
		if startsBlock && !isIndented {
			break
		}
		end, afterBlank = span.End, false
	}
	return source.Trim(b.text, source.Span{Start: start, End: end})
}

func (l labels) definitionAt(offset int) (markdown.Label, bool) {
	definition, found := source.LastAt(l.definitions, offset, labelStart)
	return definition, found && definition.Contains(offset)
}

// rivals pins a second definition of a label, which would come to count in a file of its own.
func (l labels) rivals() (pins []pin) {
	for _, definition := range l.definitions {
		if l.isUsed[definition.Name] && l.first[definition.Name] != definition {
			pins = append(pins, pin{definition.Span, "defines its label a second time"})
		}
	}
	return pins
}

func (l *layout) findNeeds() {
	l.needed = map[string]bool{}
	for _, f := range append(slices.Clip(l.files), l.main) {
		f.needs = map[string]bool{}
	}
	for _, use := range l.labels.uses {
		// A use in a footnote goes where the footnote goes.
		if holder, ok := l.labels.definitionAt(use.Start); ok && l.labels.isUsed[holder.Name] {
			continue
		}
		l.need(l.home(use.Start), use.Name)
		if m := l.moveAt(use.Start); m != nil {
			l.need(m.file, use.Name)
		}
	}
}

func (l *layout) need(f *file, name string) {
	definition, isDefined := l.labels.first[name]
	if !isDefined || f.needs[name] {
		return
	}
	f.needs[name], l.needed[name] = true, true
	for _, use := range source.StartingIn(l.labels.uses, definition.Span, labelStart) {
		l.need(f, use.Name)
	}
}

// definitionsFor returns a paragraph with copies of the definitions in a span that a file needs and does not have.
func (l *layout) definitionsFor(f *file, within source.Span) string {
	var text strings.Builder
	needsBlank := true
	for _, definition := range source.StartingIn(l.labels.definitions, within, labelStart) {
		if !f.needs[definition.Name] || l.labels.first[definition.Name] != definition || l.home(definition.Start) == f {
			continue
		}
		if needsBlank {
			text.WriteString(l.withLineEnds("\n"))
		}
		needsBlank = isFootnote(definition) // it would take the next line for its own
		text.WriteString(l.copyOf(definition.Span, l.redirectWithin(definition.Span, f)) + l.withLineEnds("\n"))
	}
	return text.String()
}

// dropDefinitions removes from a span those that only other files need.
func (l *layout) dropDefinitions(span source.Span, f *file) (edits []source.Edit) {
	for _, definition := range source.StartingIn(l.labels.definitions, span, labelStart) {
		lines := source.Span{Start: source.LineStart(l.text, definition.Start), End: source.NextLine(l.text, definition.End)}
		standsAlone := lines.Start == definition.Start && l.labels.first[definition.Name] == definition
		if standsAlone && l.needed[definition.Name] && !f.needs[definition.Name] {
			edits = append(edits, source.Delete(lines))
		}
	}
	return edits
}
