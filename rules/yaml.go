package rules

import (
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
)

var yamlUnquotedColon = &lint.Rule{
	ID: "yaml-unquoted-colon", Severity: lint.Error, Spec: true, Fixable: true, Source: fromYAML,
	Summary: "An unquoted value holds a colon followed by a space.",
	Why: "YAML takes the colon for the end of a key. " +
		"Some clients repair that, and the rest skip the skill, mostly without a word.",
	Bad:  opening + "description: Use this skill when: the user shares an invoice\n" + closing,
	Good: opening + "description: \"Use this skill when: the user shares an invoice\"\n" + closing,
	Run:  reportFaults(frontmatter.UnquotedColon, client.CauseYAML),
}

var yamlCommentCut = &lint.Rule{
	ID: "yaml-comment-cut", Severity: lint.Error, Explains: true, Fixable: true, Source: fromYAML,
	Summary: "A `#` in unquoted text starts a comment, which cuts the text short.",
	Why: "The YAML is valid, so no client complains. " +
		"A `#` that reads as a real comment, such as `# keep short` after a full stop, is left alone.",
	Bad:  opening + "description: Finds invoices like #123. Use when one is named.\n" + closing,
	Good: opening + "description: \"Finds invoices like #123. Use when one is named.\"\n" + closing,
	Run:  reportFaults(frontmatter.CommentCut, client.CauseYAML),
}

var yamlLeadingCharacter = &lint.Rule{
	ID: "yaml-leading-character", Severity: lint.Error, Spec: true, Fixable: true, Source: fromYAML,
	Summary: "An unquoted value starts with a character that YAML reserves.",
	Why:     "Most of these are syntax errors. `&word` and `!word` are worse: they parse, and the word vanishes.",
	Bad:     opening + described + "argument-hint: [file] [format]\n" + closing,
	Good:    opening + described + "argument-hint: \"[file] [format]\"\n" + closing,
	Run:     reportFaults(frontmatter.LeadingCharacter, client.CauseYAML),
}

var yamlQuotes = &lint.Rule{
	ID: "yaml-quotes", Severity: lint.Error, Spec: true, Fixable: true, Source: fromYAML,
	Summary: "Quotes end a value early, or never close.",
	Why:     "A value that starts with a quote ends at the next one, even if that is an apostrophe.",
	Bad:     opening + "description: 'Converts the user's invoices. Use when one is shared.'\n" + closing,
	Good:    opening + "description: \"Converts the user's invoices. Use when one is shared.\"\n" + closing,
	Run:     reportFaults(frontmatter.BadQuotes, client.CauseYAML),
}

var yamlEscape = &lint.Rule{
	ID: "yaml-escape", Severity: lint.Error, Spec: true, Fixable: true, Source: fromYAML,
	Summary: "A backslash inside double quotes is read as an escape.",
	Why:     "An unknown escape is a syntax error, and a known one, as in `C:\\new`, silently changes the text.",
	Bad:     opening + "description: \"Converts C:\\invoices to CSV. Use when asked to.\"\n" + closing,
	Good:    opening + "description: 'Converts C:\\invoices to CSV. Use when asked to.'\n" + closing,
	Run:     reportFaults(frontmatter.BadEscape, client.CauseYAML),
}

var yamlIndentation = &lint.Rule{
	ID: "yaml-indentation", Severity: lint.Error, Spec: true, Fixable: true, Source: fromYAML,
	Summary: "A line is indented with a tab, too far, or not at all.",
	Why:     "YAML indents with spaces, and a value that wraps must continue further in than its key.",
	Bad:     opening + described + "metadata:\n«U+0009»author: example-org\n" + closing,
	Good:    opening + described + "metadata:\n  author: example-org\n" + closing,
	Run:     reportFaults(frontmatter.BadIndent, client.CauseYAML),
}

var yamlKeySeparator = &lint.Rule{
	ID: "yaml-key-separator", Severity: lint.Error, Spec: true, Fixable: true, Source: fromYAML,
	Summary: "A key is not followed by a plain colon and a space.",
	Why:     "With no space, a non-breaking space or a full-width colon, the line is not a field at all.",
	Bad:     "---\nname：invoices\n" + described + closing, Good: goodSkill,
	Run: reportFaults(frontmatter.BadSeparator, client.CauseYAML),
}

var yamlControlCharacter = &lint.Rule{
	ID: "yaml-control-character", Severity: lint.Error, Spec: true, Fixable: true, Source: fromYAML,
	Summary: "The frontmatter holds a control character.",
	Why:     "They come from pasting terminal output, cannot be seen, and are not allowed in YAML.",
	Bad:     opening + "description: Converts«U+001B» invoices. Use when one is shared.\n" + closing, Good: goodSkill,
	Run: reportFaults(frontmatter.ControlCharacter, client.CauseYAML),
}

var yamlDuplicateKey = &lint.Rule{
	ID: "yaml-duplicate-key", Severity: lint.Error, Spec: true, Source: fromYAML,
	Summary: "A key is given twice.",
	Why:     "Most clients refuse the file, and the rest keep only the last value.",
	Bad:     opening + described + "license: MIT\nlicense: Apache-2.0\n" + closing,
	Good:    opening + described + "license: MIT\n" + closing,
	Run: func(p *lint.Pass) {
		for _, field := range p.Frontmatter.Duplicates {
			p.Report(field.KeySpan, "%s is given twice; keep one", phrase.Quote(field.Key)).Explains(client.CauseYAML)
		}
	},
}

var yamlSyntax = &lint.Rule{
	ID: "yaml-syntax", Severity: lint.Error, Spec: true, Fixable: true, Source: fromYAML,
	Summary: "The frontmatter is not a YAML map, for a reason that no other rule names.",
	Why:     "No field can be read until it parses.",
	Bad:     opening + described + "tags: [billing, csv\n" + closing,
	Good:    opening + described + "tags: [billing, csv]\n" + closing,
	Run:     reportFaults(frontmatter.Syntax, client.CauseYAML),
}
