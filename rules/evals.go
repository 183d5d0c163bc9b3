package rules

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/source"
)

// The guide's shapes. Another is a note, since other tools use these file names too.
const (
	casesShape   = `{"skill_name", "evals": [{"id", "prompt", "expected_output"}]}`
	queriesShape = `[{"query", "should_trigger"}]`
)

// readSuite returns nil for a file that `eval` cannot read, and reports it. It also reports the first placeholder.
func readSuite(p *lint.Pass, file *source.File, shape string) *evals.Suite {
	suite, err := evals.Read(file)
	if mistake, found := errors.AsType[*jsonfile.Error](err); found {
		p.ReportIn(file, mistake.At, "this file cannot be read: %v", mistake)
		return nil
	}
	if err != nil {
		p.ReportIn(file, source.Span{}, "%v; the guide's shape is %s", err, shape).At(lint.Note)
		return nil
	}
	for _, c := range suite.Cases {
		if text := c.Placeholder(); text != "" {
			p.ReportIn(file, spanOf(file, strconv.Quote(text)), "replace this placeholder; `skilllint eval` will not run it")
			break
		}
	}
	return suite
}

const evalsAt = "-- skills/invoices/evals/evals.json --\n"

var evalsFile = &lint.Rule{
	ID: "evals-file", Severity: lint.Warning, Fixable: true, Source: fromGuide,
	Summary: "evals/evals.json is not valid JSON, names a missing file or another skill, has a placeholder, or is not in the " +
		"guide's shape.",
	Why:  "The evaluation cannot run. Other tools use the same file name, so another shape is a note.",
	Bad:  inSkill + evalsAt + `{"skill_name": "bills", "evals": [{"id": 1, "prompt": "Convert it", "expected_output": "A CSV"}]}` + "\n",
	Good: inSkill + evalsAt + `{"skill_name": "invoices", "evals": [{"id": 1, "prompt": "Convert it", "expected_output": "A CSV"}]}` + "\n",
	Run: func(p *lint.Pass) {
		d := p.Open(evals.CasesPath)
		if d == nil {
			return
		}
		suite := readSuite(p, d.File, casesShape)
		if suite == nil {
			return
		}
		for _, c := range suite.Cases {
			checkEvalInputs(p, d.File, c)
		}
		if name := suite.SkillName; name != "" && !evals.Names(name, p.Text("name"), p.Folder()) {
			reportOtherSkillName(p, d.File, name)
		}
		if lacks := suite.Lacks(); lacks != "" {
			p.ReportIn(d.File, source.Span{}, "%s; the guide's shape is %s", lacks, casesShape).At(lint.Note)
		}
	},
}

// reportOtherSkillName has a fix so that the file follows when the skill is renamed.
func reportOtherSkillName(p *lint.Pass, file *source.File, name string) {
	span := spanOf(file, strconv.Quote(name))
	f := p.ReportIn(file, span, "`skill_name` is %s, which is not this skill's name", phrase.Quote(name))
	isAtKey := strings.HasSuffix(strings.TrimRight(file.Text[:span.Start], ": \t\r\n"), `"skill_name"`)
	if isAtKey && p.Text("name") == p.Folder() {
		f.WithFix(lint.Rewrite("write "+phrase.Quote(p.Folder()), file, span, strconv.Quote(p.Folder())))
	}
}

func checkEvalInputs(p *lint.Pass, file *source.File, c evals.Case) {
	exists := func(path string) bool { return p.Resolve(path).Exists() }
	for _, input := range c.Inputs {
		isOnDisk := input.Content == nil && input.Path != ""
		if isOnDisk && !p.Full() && !slices.ContainsFunc(input.Places(), exists) {
			p.ReportIn(file, spanOf(file, strconv.Quote(input.Path)),
				"the input file %s does not exist; paths start from the skill's folder", phrase.Quote(input.Path))
		}
	}
}

const queriesAt = "-- skills/invoices/eval_queries.json --\n"

var evalQueries = &lint.Rule{
	ID: "eval-queries", Severity: lint.Warning, Source: fromGuide,
	Summary: "eval_queries.json is not a list of queries, each with `should_trigger`.",
	Why: "The queries test the description. " +
		"With only one kind they cannot show that it triggers too much, or too little, which is a note.",
	Bad: inSkill + queriesAt + `[{"query": "Convert this invoice"}]` + "\n",
	Good: inSkill + queriesAt +
		`[{"query": "Convert this invoice", "should_trigger": true}, {"query": "Write a poem", "should_trigger": false}]` + "\n",
	Run: func(p *lint.Pass) {
		for _, name := range []string{evals.QueriesName, evals.QueriesPath} {
			if d := p.Open(name); d != nil {
				checkQueries(p, d.File)
			}
		}
	},
}

func checkQueries(p *lint.Pass, file *source.File) {
	suite := readSuite(p, file, queriesShape)
	if suite == nil {
		return
	}
	queries, err := suite.Queries(true, p.Text("name"), p.Folder())
	if entry, found := errors.AsType[*evals.EntryError](err); found && suite.IsList() {
		p.ReportIn(file, spanOf(file, strconv.Quote(entry.Prompt)), "%v", entry)
		return
	}
	if err != nil {
		p.ReportIn(file, source.Span{}, "%v; the guide's shape is %s", err, queriesShape).At(lint.Note)
		return
	}
	if trial := (evals.Trial{Queries: queries}); trial.Labelled(true).Queries == 0 || trial.Labelled(false).Queries == 0 {
		p.ReportIn(file, source.Span{},
			"add queries of both kinds: about half should trigger the skill, and half should not").At(lint.Note)
	}
}
