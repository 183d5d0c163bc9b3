package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

// maxDescription is the specification's limit, in code points.
const maxDescription = 1024

var descriptionMissing = &lint.Rule{
	ID: "description-missing", Severity: lint.Error, Spec: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "The description is missing or empty.",
	Why:     "It is all that the model sees when it decides whether to use the skill.",
	Bad:     opening + closing, Good: goodSkill,
	Run: func(p *lint.Pass) { reportMissing(p, "description", "say what the skill does and when to use it") },
}

var descriptionLength = &lint.Rule{
	ID: "description-length", Severity: lint.Error, Spec: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "The description is over 1,024 characters.",
	Why: "Copilot skips the skill and Codex cuts the text. " +
		"Copilot counts an emoji as two, and counts white space at the ends.",
	Bad: opening + "description: «30×Use when the user shares an invoice. »\n" + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		v, cause := p.Fields.Get("description"), client.CauseField("description")
		if n := utf8.RuneCountInString(p.Text("description")); n > maxDescription {
			p.Report(v.Span, "the description has %s characters; the limit is 1,024",
				phrase.Thousands(n)).Explains(cause).Amount = n
		} else if n := chars.UTF16Len(v.Scalar()); n > maxDescription {
			counters, _ := having(p.Targets, func(c *client.Client) bool { return c.CountsUTF16 })
			p.Report(v.Span,
				"%s the description as %s characters, with each emoji as two and white space at the ends; the limit is 1,024",
				counters.Do("count"), phrase.Thousands(n)).AsAdvice().Explains(cause)
		}
	},
}

// denseScripts are those of East and Southeast Asia, which pack a word into about two characters.
var denseScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// wordCount counts fairly across scripts.
func wordCount(text string) int {
	words, dense, inWord := 0, 0, false
	for _, r := range text {
		letter := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		if letter && r > 0xe00 && unicode.In(r, denseScripts...) {
			dense, letter = dense+1, false
		}
		if letter && !inWord {
			words++
		}
		inWord = letter
	}
	return words + (dense+1)/2
}

// isThin draws the line at the guide's bad example, "Helps with PDFs".
func isThin(p *lint.Pass) bool {
	return wordCount(chars.Head(p.Text("description")+" "+p.Text("when_to_use"), 200)) <= 3
}

// triggersOnDescription reports whether a model has only the description to choose the skill by.
func triggersOnDescription(p *lint.Pass) bool {
	manual, _ := client.Truth(p.Fields.Get("disable-model-invocation"))
	hasText := p.Fields.Get("description").Is(frontmatter.String) && p.Text("description") != ""
	return !manual && hasText && !isTemplateText(p.Text("description"))
}

var descriptionThin = &lint.Rule{
	ID: "description-thin", Severity: lint.Warning, Needs: lint.NeedsFields, Source: fromGuide,
	Summary: "The description is three words or fewer.",
	Why:     "The model cannot tell when to use the skill. Two Chinese, Japanese or Korean characters count as a word.",
	Bad:     opening + "description: Helps with invoices\n" + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		if triggersOnDescription(p) && isThin(p) {
			p.Report(p.Fields.Get("description").Span,
				"the description is too thin to trigger on; say what the skill does and when to use it")
		}
	},
}

var (
	englishWords = []string{" and ", " for ", " from ", " of ", " the ", " to ", " with "}
	triggerCues  = []string{
		" activate", " after ", " appl", " asks", " before ", " during ", " if ", " invoke", " use ", " used ", " while ",
		"trigger", "useful", "when",
	}
)

var descriptionNoTrigger = &lint.Rule{
	ID: "description-no-trigger", Severity: lint.Note, Needs: lint.NeedsFields, Source: fromGuide,
	Summary: "An English description does not say when to use the skill.",
	Why:     "The description carries all the triggering. Any cue counts: when, if, before, after, use for, trigger.",
	Bad:     opening + "description: Converts the rows of an invoice to CSV.\n" + closing, Good: goodSkill,
	Run: func(p *lint.Pass) {
		text := " " + strings.ToLower(chars.Fold(p.Text("description")))
		isEnglish := search.ContainsAny(text, englishWords...) && len(text)-utf8.RuneCountInString(text) < 12
		saysWhen := search.ContainsAny(text, triggerCues...) || p.Fields.Get("when_to_use") != nil
		if isEnglish && !saysWhen && triggersOnDescription(p) && !isThin(p) {
			p.Report(p.Fields.Get("description").Span,
				"the description does not say when to use the skill; add a sentence such as \"Use when ...\"")
		}
	},
}
