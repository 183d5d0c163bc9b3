package rules

import (
	"strings"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/frontmatter"
	"github.com/skilllint/skilllint/lint/source"
)

var frontmatterMissing = &lint.Rule{
	ID: "frontmatter-missing", Severity: lint.Error, Spec: true, Source: fromSpec,
	Summary: "The file has no frontmatter.",
	Why:     "Without a name and a description, a client has nothing to offer the model.",
	Bad:     "# Invoices\n\nWrite one row per line item.\n", Good: goodSkill,
	Run: reportFaults(frontmatter.NoFrontmatter, client.CauseFence),
}

var frontmatterPosition = &lint.Rule{
	ID: "frontmatter-position", Severity: lint.Error, Spec: true, Fixable: true, Source: fromSpec,
	Summary: "Something comes before the frontmatter.",
	Why:     "Clients look for `---` at the first byte. A blank line, title, comment or code fence above it hides every field.",
	Bad:     "# Invoices\n\n" + goodSkill, Good: goodSkill,
	Run: reportFaults(frontmatter.NotAtTop, client.CauseFence),
}

var frontmatterFence = &lint.Rule{
	ID: "frontmatter-fence", Severity: lint.Error, Spec: true, Fixable: true, Source: fromClients,
	Summary: "A fence is not exactly `---` on a line of its own.",
	Why:     "Each client tolerates different slips, and none tolerates them all. Trailing white space alone is a warning.",
	Bad:     opening + described + "----\n\nWrite one row per line item.\n", Good: goodSkill,
	Run: reportFaults(frontmatter.BadFence, client.CauseFence),
}

var frontmatterUnclosed = &lint.Rule{
	ID: "frontmatter-unclosed", Severity: lint.Error, Spec: true, Fixable: true, Source: fromSpec,
	Summary: "The frontmatter has no closing `---`.",
	Why:     "Clients then find no frontmatter, or read the body as YAML.",
	Bad:     opening + described + "\n# Invoices\n\nWrite one row per line item.\n", Good: goodSkill,
	Run: reportFaults(frontmatter.Unclosed, client.CauseFence),
}

var frontmatterLanguage = &lint.Rule{
	ID: "frontmatter-language", Severity: lint.Error, Spec: true, Source: fromClients,
	Summary: "The frontmatter is TOML or JavaScript, not YAML.",
	Why: "No client reads TOML. " +
		"OpenCode evaluates a `---js` block as code while it looks for skills, before anyone has chosen to use the skill.",
	Bad: "---js\n{name: 'invoices', description: 'Converts invoices'}\n" + closing, Good: goodSkill,
	Run: reportFaults(frontmatter.OtherLanguage, client.CauseFence),
}

var frontmatterDashes = &lint.Rule{
	ID: "frontmatter-dashes", Severity: lint.Note, Explains: true, Source: fromClients,
	Summary: "`---` appears inside the frontmatter.",
	Why: "Claude Code ends the frontmatter at the next `---` anywhere, even inside quotes or a comment. " +
		"Codex does at an indented `---` line.",
	Bad:  opening + "description: Converts invoices --- fast. Use when the user shares one.\n" + closing,
	Good: opening + "description: Converts invoices, fast. Use when the user shares one.\n" + closing,
	Run: func(p *lint.Pass) {
		yaml := p.Frontmatter.YAML
		if at := strings.Index(yaml.In(p.File.Text), "---"); at >= 0 {
			enders, _ := having(p.Targets, func(c *client.Client) bool { return c.EndsAtAnyDashes })
			p.Report(source.Range(yaml.Start+at, 3),
				"%s the frontmatter at this `---`; use another mark, such as a dash or a comma", enders.Do("end")).
				Explains(client.CauseFence)
		}
	},
}
