package split

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/markdown"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/source"
)

// pin is text that has to stay in SKILL.md, and keeps its section there.
type pin struct {
	source.Span
	why string
}

const onlyHere = "works only in SKILL.md"

var (
	loadTimeCommand = search.Pattern("(?m)(?:^|\\s)(!`[^`\n]+`|```+!\\s*$)")
	attachment      = search.Pattern(`(?:^|\s)(@(?:[\w.~-]*/[\w./-]*\.[a-z]{1,5}|[\w.-]+\.(?:md|json|ya?ml|toml|txt)|\.\.?/[\w./-]+)\b)`)
)

// findPins returns what clients act on as they load SKILL.md, and would be plain text in any other file.
func (b *Body) findPins() []pin {
	var pins []pin
	add := func(pattern *regexp.Regexp, isLive func(at int) bool) {
		body := b.skill.Main.Body
		for _, match := range pattern.FindAllStringSubmatchIndex(body.In(b.text), -1) {
			if span := (source.Span{Start: body.Start + match[2], End: body.Start + match[3]}); isLive(span.Start) {
				pins = append(pins, pin{span, onlyHere})
			}
		}
	}
	add(b.placeholders(), func(int) bool { return true })
	add(loadTimeCommand(), func(at int) bool {
		span, isInline := markdown.Find(b.outline.CodeSpans, at)
		return !isInline || strings.HasPrefix(span.In(b.text), "``")
	})
	add(attachment(), func(at int) bool { return !b.outline.InCode(at) })
	pins = slices.Concat(pins, b.argumentPins(), b.labels.rivals())
	slices.SortFunc(pins, func(a, b pin) int { return a.Start - b.Start })
	return pins
}

// placeholders matches the clients' variables and the skill's named arguments.
func (b *Body) placeholders() *regexp.Regexp {
	forms := []string{`\$ARGUMENTS`}
	for _, variable := range client.Variables() {
		forms = append(forms, regexp.QuoteMeta(variable.Written))
	}
	for _, c := range client.All {
		if c.VariablePrefix != "" {
			forms = append(forms, `\$\{`+regexp.QuoteMeta(c.VariablePrefix)+`\w+\}`)
		}
	}
	if arguments := b.skill.Fields.Get("arguments"); arguments != nil {
		isNoName := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
		names := strings.FieldsFunc(arguments.Span.In(b.text), isNoName)
		for _, name := range names[:min(len(names), 100)] {
			forms = append(forms, `\$`+name)
		}
	}
	return regexp.MustCompile("(" + strings.Join(forms, "|") + ")")
}

func (b *Body) takesArguments() bool {
	fields := b.skill.Fields
	return fields.Get("argument-hint") != nil || fields.Get("arguments") != nil || strings.Contains(b.text, "$ARGUMENTS")
}

// argumentPins returns each $0 to $9 that can be meant for the user's words. In doubt it is.
func (b *Body) argumentPins() (pins []pin) {
	takesArguments := b.takesArguments()
	stays := func(at int) bool {
		switch {
		case strings.HasSuffix(b.text[:at], `\`):
			return b.outline.InCode(at) // in another file the backslash would stay, which only code would show
		case takesArguments:
			return true
		}
		// Nobody takes a fourth argument without saying so.
		return b.text[at+1] <= '2' && !prose.IsLiteralDollar(b.skill.Main, at)
	}
	for at := range prose.ArgumentSlots(b.skill.Main) {
		if stays(at) {
			pins = append(pins, pin{source.Range(at, len("$0")), onlyHere})
		}
	}
	return pins
}

func (b *Body) whyPinned(s *section) string {
	text := phrase.Quote(b.skill.Masked(strings.Trim(s.pin.In(b.text), "`")))
	return fmt.Sprintf("%s has to stay, since %s on line %d %s", b.quote(s), text, b.line(s.pin.Start), s.pin.why)
}

// stubBytes is about what a heading and its pointer take.
const stubBytes = 100

// obstacle names the largest part of the body that cannot move, and says what to do about it.
func (b *Body) obstacle() string {
	var largest *section
	var most, pinned, stubs int
	opening := len(b.root.own().In(b.text))
	for _, s := range b.sections {
		switch length := len(s.own().In(b.text)); {
		case s.isTitle:
			opening += length
		case s.pin == nil || !s.own().Contains(s.pin.Start):
			stubs += min(length, stubBytes)
		default:
			pinned += length
			if length > most {
				largest, most = s, length
			}
		}
	}
	switch {
	case pinned > opening:
		return b.whyPinned(largest) + "; put a heading above the text there that can do without it"
	case opening >= stubs:
		return "the opening always stays, so put headings above the parts of it that can move"
	}
	return "a heading stays for each section, so put the small ones under a few larger headings"
}
