package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

func inRange(r, first, last rune) bool { return r >= first && r <= last }

func isTag(r rune) bool { return inRange(r, 0xE0000, 0xE007F) }

func isDirectionControl(r rune) bool { return inRange(r, 0x202A, 0x202E) || inRange(r, 0x2066, 0x2069) }

func isUnseen(r rune) bool {
	isZeroWidth := inRange(r, 0x200B, 0x200D) || inRange(r, 0x2060, 0x2064)
	isVariationSelector := inRange(r, 0xE0100, 0xE01EF)
	return isTag(r) || isDirectionControl(r) || isZeroWidth || isVariationSelector
}

var hiddenUnicode = &lint.Rule{
	ID: "hidden-unicode", Severity: lint.Warning, Security: true, Source: "Unicode Technical Standard 55, on source code handling",
	Summary: "The text has characters that a reviewer cannot see, but a model reads.",
	Why: "Tag characters spell out invisible text, and direction controls reorder what is shown. " +
		"Emoji, flags and scripts that need joiners or direction marks are spared. " +
		"A stray zero-width space is a note, and so is a direction control in a script in tests/.",
	Bad: goodSkill + "Keep the header.«U+E0068»«U+E0069»\n", Good: goodSkill + "Mark rows for the accountant with 🧑‍💼.\n",
	Run: func(p *lint.Pass) {
		for _, d := range p.Texts() {
			checkUnseen(p, d)
		}
	},
}

// checkUnseen gives one note for a file at most.
func checkUnseen(p *lint.Pass, d *skill.Document) {
	noted := false
	isTest := skill.IsScript(d.Name) && search.HasAnyPrefix(d.Name, "test/", "tests/")
	// Every character in question starts with one of these bytes.
	for _, lead := range []string{"\xf3", "\xe2"} {
		end := 0
		for at := range search.Occurrences(d.Text, lead) {
			first, _ := utf8.DecodeRuneInString(d.Text[at:])
			if at < end || !isUnseen(first) || p.Full() {
				continue
			}
			end = len(d.Text) - len(strings.TrimLeftFunc(d.Text[at:], isUnseen))
			run := source.Span{Start: at, End: end}
			severity, what := judgeUnseen(d.Text, run, d.LineAround(at).In(d.Text))
			if isTest && isDirectionControl(first) {
				severity = min(severity, lint.Note) // code that strips them is tested on them
			}
			if isSecondNote := noted && severity == lint.Note; isSecondNote || severity == lint.Off {
				continue
			}
			p.ReportIn(d.File, run, "%U is %s", first, what).At(severity)
			noted = noted || severity == lint.Note
		}
	}
}

func judgeUnseen(text string, run source.Span, line string) (lint.Severity, string) {
	characters := run.In(text)
	first, _ := utf8.DecodeRuneInString(characters)
	previous, _ := utf8.DecodeLastRuneInString(text[:run.Start])
	count := utf8.RuneCountInString(characters)
	rightToLeft := func(r rune) bool {
		return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana)
	}
	switch {
	case isUnseen(previous):
	case previous == '🏴' && count <= 7 && strings.HasSuffix(characters, "\U000E007F"): // the flag of a region
	case strings.ContainsFunc(characters, isTag):
		spelled := strings.Map(func(r rune) rune {
			if r -= 0xE0000; r >= ' ' && r < 0x7F {
				return r
			}
			return -1
		}, characters)
		return lint.Warning, "the first of " + phrase.Plural(count, "invisible tag character") +
			", which a model reads as " + phrase.Quote(spelled)
	case first == 0x202C || first == 0x2069: // these only end what another began
	case isDirectionControl(first):
		if first == 0x202E || !strings.ContainsFunc(line, rightToLeft) {
			return lint.Warning, "a direction control, which can make text show in another order than a model reads it"
		}
	case count >= 6:
		return lint.Warning, "the first of " + phrase.Plural(count, "invisible character") + " in a row, which can carry a hidden message"
	case previous < utf8.RuneSelf && !strings.HasPrefix(text[run.End:], "`") && previous != '`':
		return lint.Note, "an invisible character, which breaks searches and copied commands"
	}
	return lint.Off, ""
}
