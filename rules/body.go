package rules

import (
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tokens"
)

// bodyStart is the first line of the body.
func bodyStart(p *lint.Pass) source.Span {
	_, line := p.File.LineAt(source.Trim(p.File.Text, p.Main.Body).Start)
	return line
}

var bodyEmpty = &lint.Rule{
	ID: "body-empty", Severity: lint.Warning, Explains: true, Needs: lint.NeedsFields, Source: fromSpec,
	Summary: "Nothing follows the frontmatter.",
	Why:     "The body is the instructions that the agent gets when it uses the skill.",
	Bad:     opening + described + "---\n", Good: goodSkill,
	Run: func(p *lint.Pass) {
		if p.Body() == "" {
			_, fence := p.File.LineAt(max(p.Main.Body.Start-1, 0))
			p.Report(fence,
				"the skill has no instructions after its frontmatter").AsAdvice().At(lint.Warning).Explains(client.CauseBody)
		}
	},
}

var bodyLines = &lint.Rule{
	ID: "body-lines", Severity: lint.Warning, CoveredBy: bodyTokens, Source: fromSpec,
	Summary: "SKILL.md is over 500 lines.",
	Why:     "All of it enters the context on every use. A body that is over the token budget as well gets only that finding.",
	Bad:     goodSkill + "«500×Add.\n»", Good: goodSkill,
	Run: func(p *lint.Pass) {
		lines := strings.Count(strings.TrimSuffix(source.WithoutLoneCR(p.File.Text), "\n"), "\n") + 1
		if lines <= p.Settings.MaxLines {
			return
		}
		if !p.Settings.TurnsOff(bodyTokens.ID) {
			if _, over := p.BodyTokensOver(p.Settings.MaxTokens); over {
				return
			}
		}
		p.Report(bodyStart(p), "the file has %s lines, over the guideline of %s; %s",
			phrase.Thousands(lines), phrase.Thousands(p.Settings.MaxLines), splitAdvice(p)).Amount = lines
	},
}

var bodyTokens = &lint.Rule{
	ID: "body-tokens", Severity: lint.Warning, Source: fromSpec,
	Summary: "The body is over 5,000 tokens.",
	Why: "All of it enters the context on every use, while a file in references/ is read only when needed. " +
		"`skilllint tokens SKILL` shows the cost of each section.",
	Bad: goodSkill + "\n## Tax rules\n\n«1500×Keep every row. »\n", Good: goodSkill,
	Run: func(p *lint.Pass) {
		if count, over := p.BodyTokensOver(p.Settings.MaxTokens); over {
			p.Report(bodyStart(p), "the body has %s tokens, over the guideline of %s; %s",
				phrase.Thousands(count), phrase.Thousands(p.Settings.MaxTokens), splitAdvice(p)).Amount = count
		}
	},
}

func splitAdvice(p *lint.Pass) string {
	return "`skilllint split " + phrase.Argument(p.Relative(p.Dir)) + "` moves sections to references/"
}

// resourceFactor turns the budget of the body into that of a document. The guide gives no number.
const resourceFactor = 5

var resourceTokens = &lint.Rule{
	ID: "resource-tokens", Severity: lint.Note, Source: fromSpec,
	Summary: "A document that the skill leads to is over five times the body's budget.",
	Why:     "The guide asks for small, focused files, since an agent reads each one whole.",
	Bad:     inSkill + "See references/columns.md.\n" + withColumns + "«7000×Keep every row. »\n",
	Good:    inSkill + "See references/columns.md.\n" + withColumns,
	Run: func(p *lint.Pass) {
		for _, d := range p.Documents()[1:] {
			if count, over, _ := tokens.Over(d.Content(), resourceFactor*p.Settings.MaxTokens); over {
				p.ReportIn(d.File, source.Span{},
					"this document has %s tokens; split it so that an agent can read just the part it needs",
					phrase.Thousands(count)).Amount = count
			}
		}
	},
}
