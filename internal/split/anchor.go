package split

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/source"
)

var (
	htmlAnchor   = search.Pattern(`(?i)\s(?:id|name)\s*=\s*["']?([^"'\s>]+)`)
	customAnchor = search.Pattern(`\{#([^}\s]+)\}`)
)

// anchorsOf returns the anchor of each heading by its offset.
func anchorsOf(headings []markdown.Heading) map[int]string {
	anchors := map[int]string{}
	for i, anchor := range markdown.Anchors(headings) {
		anchors[headings[i].Start] = anchor
	}
	return anchors
}

// targets says which offset of the old SKILL.md a fragment leads to.
type targets struct {
	// named holds the ids that the author gave. loose holds the headings by markdown.AnchorKey.
	named, exact, loose map[string]int
	// old holds the anchor of each heading by its offset.
	old map[int]string
}

// findAnchors works out the anchors that each file will have.
func (l *layout) findAnchors() {
	headings := map[*file][]markdown.Heading{}
	for _, f := range l.files {
		if f.title != "" {
			headings[f] = []markdown.Heading{{Start: -1, Title: f.title}}
		}
	}
	for _, h := range l.outline.Headings {
		home := l.home(h.Start)
		headings[home] = append(headings[home], h)
		if m := l.moveAt(h.Start); m != nil && home == l.main {
			headings[m.file] = append(headings[m.file], h)
		}
	}
	for f, all := range headings {
		f.anchors = anchorsOf(all)
	}
}

func (b *Body) findTargets() targets {
	t := targets{named: map[string]int{}, exact: map[string]int{}, loose: map[string]int{}, old: anchorsOf(b.outline.Headings)}
	for _, h := range b.outline.Headings {
		if id := customAnchor().FindStringSubmatch(h.Title); id != nil {
			t.named[id[1]] = h.Start
		}
	}
	// An agent also finds a heading that is written in HTML, or stands in a sample.
	for span, line := range source.Lines(b.text, b.skill.Main.Body) {
		if search.HasAnyPrefix(line, "#", "<h") {
			t.loose[markdown.AnchorKey(markdown.PlainTitle(line))] = span.Start
		}
	}
	for _, h := range slices.Backward(b.outline.Headings) {
		t.exact[t.old[h.Start]], t.loose[markdown.AnchorKey(t.old[h.Start])] = h.Start, h.Start
	}
	for _, html := range b.outline.HTML {
		for _, match := range htmlAnchor().FindAllStringSubmatchIndex(html.In(b.text), -1) {
			t.named[html.In(b.text)[match[2]:match[3]]] = html.Start + match[2]
		}
	}
	return t
}

// find is as lenient as the link-anchor rule. isHeading is set when the fragment is the anchor that a heading gets.
func (t targets) find(fragment string) (at int, isHeading, found bool) {
	key := markdown.AnchorKey(fragment)
	if at, found = t.named[fragment]; found || key == "" {
		return at, false, found
	}
	if at, found = t.exact[fragment]; !found {
		at, found = t.loose[key]
	}
	if unnumbered := strings.TrimRight(fragment, "0123456789"); !found && strings.HasSuffix(unnumbered, "-") {
		at, found = t.loose[markdown.AnchorKey(unnumbered)]
	}
	_, isHeading = t.old[at]
	return at, isHeading, found
}

// follow returns the file and the fragment that a fragment of the old SKILL.md leads to, for a link in from.
// The fragment is "" if it can stay as it is written, and the file nil if it led nowhere.
func (l *layout) follow(fragment string, from *file) (*file, string) {
	at, isHeading, found := l.targets.find(fragment)
	if !found {
		return nil, ""
	}
	to := l.home(at)
	// From a new file, a link to a moved section skips the pointer.
	if m := l.moveAt(at); m != nil && from != l.main {
		to = m.file
	}
	if !isHeading || to.anchors[at] == l.targets.old[at] {
		return to, ""
	}
	return to, to.anchors[at]
}
