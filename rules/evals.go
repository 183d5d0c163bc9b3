package rules

import (
	"errors"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
)

// decodeJSON reports a file that is not JSON, or not of the guide's shape, which is a note since other tools use these names too.
func decodeJSON(p *lint.Pass, d *skill.Document, into any, shape string) bool {
	mistake, failed := errors.AsType[*jsonfile.Error](jsonfile.Decode(d.File, into))
	if failed && mistake.WrongShape {
		p.ReportIn(d.File, mistake.At, "%v; the guide's shape is %s", mistake, shape).At(lint.Note)
	} else if failed {
		p.ReportIn(d.File, mistake.At, "this file cannot be read: %v", mistake)
	}
	return !failed
}

const evalsAt = "-- skills/invoices/evals/evals.json --\n"

var evalsFile = &lint.Rule{
	ID: "evals-file", Severity: lint.Warning, Source: fromGuide,
	Summary: "evals/evals.json is not valid JSON, names a missing file, or is not in the guide's shape.",
	Why:     "The evaluation cannot run. Other tools use the same file name, so another shape is a note.",
	Bad:     inSkill + evalsAt + `{"skill_name": "invoices", "evals": [{"id": 1, "prompt": "Convert it", "expected_output": "A CSV", "files": ["evals/march.pdf"]}]}` + "\n",
	Good:    inSkill + evalsAt + `{"skill_name": "invoices", "evals": [{"id": 1, "prompt": "Convert it", "expected_output": "A CSV"}]}` + "\n",
	Run: func(p *lint.Pass) {
		const shape = `{"skill_name", "evals": [{"id", "prompt", "expected_output"}]}`
		var content struct {
			SkillName string `json:"skill_name"`
			Evals     []struct {
				ID, Prompt any
				Expected   any `json:"expected_output"`
				Files      []any
			}
		}
		d := p.Open("evals/evals.json")
		if d == nil || !decodeJSON(p, d, &content, shape) {
			return
		}
		complete := content.SkillName != "" && content.Evals != nil
		for _, eval := range content.Evals {
			complete = complete && eval.ID != nil && eval.Prompt != nil && eval.Expected != nil
			for _, item := range eval.Files {
				if name, ok := item.(string); ok && !p.Resolve(name).Exists() && !p.Resolve("evals/"+name).Exists() && !p.Full() {
					p.ReportIn(d.File, spanOf(d.File, strconv.Quote(name)), "the input file %s does not exist; paths start from the skill's folder", phrase.Quote(name))
				}
			}
		}
		if name := strings.TrimSpace(content.SkillName); name != "" && name != p.Text("name") && name != p.Folder() && !strings.HasSuffix(name, ":"+p.Folder()) {
			p.ReportIn(d.File, spanOf(d.File, strconv.Quote(name)), "`skill_name` is %s, which is not this skill's name", phrase.Quote(name))
		}
		if !complete {
			p.ReportIn(d.File, source.Span{}, "a key is missing; the guide's shape is %s", shape).At(lint.Note)
		}
	},
}

const queriesAt = "-- skills/invoices/eval_queries.json --\n"

var evalQueries = &lint.Rule{
	ID: "eval-queries", Severity: lint.Warning, Source: fromGuide,
	Summary: "eval_queries.json is not a list of queries, each with `should_trigger`.",
	Why:     "The queries test the description. With only one kind they cannot show that it triggers too much, or too little, which is a note.",
	Bad:     inSkill + queriesAt + `[{"query": "Convert this invoice"}]` + "\n",
	Good:    inSkill + queriesAt + `[{"query": "Convert this invoice", "should_trigger": true}, {"query": "Write a poem", "should_trigger": false}]` + "\n",
	Run: func(p *lint.Pass) {
		for _, name := range []string{"eval_queries.json", "evals/eval_queries.json"} {
			var queries []struct {
				Query   any
				Trigger any `json:"should_trigger"`
			}
			d := p.Open(name)
			if d == nil || !decodeJSON(p, d, &queries, `[{"query", "should_trigger"}]`) {
				continue
			}
			kinds := map[bool]bool{}
			for i, q := range queries {
				text, _ := q.Query.(string)
				trigger, ok := q.Trigger.(bool)
				if kinds[trigger] = true; text == "" || !ok {
					p.ReportIn(d.File, spanOf(d.File, strconv.Quote(text)), "entry %d needs a `query` string and a `should_trigger` of true or false", i+1)
					return
				}
			}
			if len(kinds) < 2 {
				p.ReportIn(d.File, source.Span{}, "add queries of both kinds: about half should trigger the skill, and half should not").At(lint.Note)
			}
		}
	},
}
