package rules

import (
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/internal/search"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/prose"
	"github.com/skilllint/skilllint/lint/source"
)

var (
	// A client that spares awk does so for this one form.
	sparedAwk = search.Pattern(`awk (?:-F ?\S+ )?'\{[^']*$`)
	price     = search.Pattern(`(?i)\b(?:costs?|pay|price|spend|budget|under|over|about|per|free|fee)\b.{0,20}\$\d|` +
		`\$\d(?:\.\d\d|[-–]\$?\d|/[a-z]+\b|\+| (?:per|each|a month|million|billion|credit))`)
)

var argumentSubstitution = &lint.Rule{
	ID: "argument-substitution", Severity: lint.Warning, Source: fromClients,
	Summary: "A literal `$1` gets replaced by an argument.",
	Why: "Claude Code and Copilot put the user's words in place of `$0` to `$9`, even in code fences. `\\$1` stays as it is. " +
		"In a skill that does not ask for arguments this is a note.",
	Bad:  opening + described + "argument-hint: \"[file]\"\n" + closing + "\n```sh\nawk -F, '$1 > 100' out.csv\n```\n",
	Good: opening + described + "argument-hint: \"[file]\"\n" + closing + "\nConvert $0 and report the total.\n",
	Run: func(p *lint.Pass) {
		literals := literalDollars(p)
		if literals == nil {
			return
		}
		slot := literals[0].In(p.File.Text)
		f := p.Report(literals[0], "`%s` is replaced by an argument when the skill is invoked with some%s; write `\\%s` to keep it",
			slot, phrase.AndMore(len(literals)-1, "like it"), slot)
		if !asksForArguments(p) || !p.Targets.Any(func(c *client.Client) bool { return c.ReplacesArguments }) {
			f.At(lint.Note)
		}
	},
}

func literalDollars(p *lint.Pass) (literals []source.Span) {
	d, slots := p.Main, 0
	for at := range search.Occurrences(d.Text, "$") {
		if at <= d.Body.Start || !isArgumentSlot(d.Text, at) {
			continue
		}
		if slots++; slots > lint.MaxFindings {
			break
		}
		if isLiteralDollar(p, at) {
			literals = append(literals, source.Range(at, 2))
		}
	}
	return literals
}

func asksForArguments(p *lint.Pass) bool {
	if p.Fields.Get("argument-hint") != nil || p.Fields.Get("arguments") != nil {
		return true
	}
	return strings.Contains(p.File.Text, "$ARGUMENTS") && !prose.TeachesAuthoring(p.Skill)
}

// isArgumentSlot reports whether the $ at an offset starts $0 to $9, and not an amount such as $1.50 or $5k.
func isArgumentSlot(text string, at int) bool {
	rest := text[at+1:min(len(text), at+4)] + "   "
	isEscaped := text[at-1] == '\\'
	hasSeparator := rest[1] == '.' || rest[1] == ','
	isAmount := hasSeparator && chars.IsDigit(rest[2])
	return chars.IsDigit(rest[0]) && !chars.IsWordByte(rest[1]) && !isEscaped && !isAmount
}

// isLiteralDollar tells a $1 that belongs to the text from one that is meant to be replaced.
func isLiteralDollar(p *lint.Pass, at int) bool {
	d := p.Main
	line := d.LineAround(at)
	before := d.Text[line.Start:at]
	switch {
	case strings.Contains(before, "awk "):
		replacesInAwk := func(c *client.Client) bool { return c.ReplacesArguments && !c.SparesAwk }
		return p.Targets.Any(replacesInAwk) || !sparedAwk().MatchString(before)
	case search.ContainsAny(before, "sed ", "perl ", "local ", ".replace(", "WHERE ", "VALUES"):
		return true
	case price().MatchString(line.In(d.Text)):
		return true
	}
	block := d.Outline().BlockAt(at)
	if block == nil || slices.Contains([]string{"markdown", "md", "text", "yaml", "json"}, block.Language) {
		return false
	}
	isOtherLanguage := block.Language != "" && !prose.IsShellLanguage(block.Language)
	hasOwnArguments := search.ContainsAny(d.Text[max(block.Start, at-1000):at], "awk ", "() {", "#!/")
	return isOtherLanguage || hasOwnArguments
}
