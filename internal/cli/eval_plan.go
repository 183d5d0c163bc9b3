package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/internal/eval"
	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/jsonfile"
	"github.com/skilllint/skilllint/lint/secret"
	"github.com/skilllint/skilllint/lint/skill"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
)

// evalPlan is a batch that has been checked, and has cost nothing yet.
type evalPlan struct {
	report.EvalPlan
	// run makes the runs, and calls progress after each.
	run func(ctx context.Context, progress func()) (*report.Eval, error)
}

func (e *evaluation) planTriggers() (*evalPlan, error) {
	queries, err := e.readQueries()
	if err != nil {
		return nil, err
	}
	variants, err := e.variants()
	if err != nil {
		return nil, err
	}
	t := &eval.Triggers{Options: e.Options, Variants: variants, Queries: queries}
	e.notes = append(e.notes, t.Caveats()...)
	plan := &evalPlan{EvalPlan: report.EvalPlan{Runs: t.Planned(), Sum: fmt.Sprintf("%d for each query", t.Runs)}}
	if len(variants) > 1 {
		plan.Sum += fmt.Sprintf(" with each of %d descriptions", len(variants))
	}
	for _, q := range queries {
		plan.Prompts = append(plan.Prompts, secret.Mask(q.Text))
	}
	plan.run = func(ctx context.Context, progress func()) (*report.Eval, error) {
		t.Progress = progress
		result, err := t.Run(ctx)
		if err != nil {
			return nil, err
		}
		return report.Triggers(result), nil
	}
	return plan, nil
}

// variants returns the skill as it is, and with each candidate description.
func (e *evaluation) variants() ([]eval.Variant, error) {
	present, err := e.present()
	if err == nil {
		err = e.checkOffered(e.skill, "the skill")
	}
	if err != nil {
		return nil, err
	}
	variants := []eval.Variant{{Skill: present, Description: e.skill.Text("description")}}
	for i, text := range e.flags.StringSlice("description") {
		if text = chars.Fold(text); text == "" {
			return nil, errors.New("a --description is empty")
		}
		files, err := eval.Describe(present.Files, text)
		if err != nil {
			return nil, err
		}
		candidate := e.reread(files)
		if err := e.checkOffered(candidate, fmt.Sprint("candidate ", i+1)); err != nil {
			return nil, err
		}
		variants = append(variants, eval.Variant{Skill: e.staged(candidate, files), Description: text})
	}
	return variants, nil
}

// checkOffered refuses a version that the model could never choose.
func (e *evaluation) checkOffered(version *skill.Skill, what string) error {
	verdict, name := e.verdict(version), e.Agent.Client.Name
	if verdict.Hidden {
		return fmt.Errorf("%s would hide %s from the model, so nothing was run: %s", name, what, verdict.Reason)
	}
	if verdict.Loss != client.Whole {
		e.note("%s does not show the model the description of %s as it is written: %s", name, what, verdict.Reason)
	}
	return e.checkLoads(version, what)
}

func (e *evaluation) readQueries() ([]evals.Query, error) {
	path := e.flags.String("queries")
	if path == "" {
		path = e.firstFile(evals.QueriesPath, evals.QueriesName, evals.CasesPath)
	}
	if path == "" {
		return nil, fmt.Errorf("the skill has no %s; write one, or give --queries", evals.QueriesPath)
	}
	suite, err := e.readSuite(path)
	if err != nil {
		return nil, err
	}
	// Most cases are there for their outputs, and need no label.
	allAreQueries := filepath.Base(path) != filepath.Base(evals.CasesPath)
	queries, err := suite.Queries(allAreQueries, e.staged(e.skill, nil).Names()...)
	if err == nil && queries == nil {
		err = fmt.Errorf("it has no query with a `should_trigger` label; write %s, or give --queries", evals.QueriesPath)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return queries, checkWritten(path, suite, func(c evals.Case) bool { return c.Placeholder() == c.Prompt })
}

// firstFile returns the first of these that the skill has, or "".
func (e *evaluation) firstFile(names ...string) string {
	for _, name := range names {
		if target := e.skill.Resolve(name); target.Kind != tree.Missing {
			return e.Relative(filepath.Join(e.source.Dir, cmp.Or(target.Respelled, name)))
		}
	}
	return ""
}

// readSuite reads a file of queries or cases, and keeps it from the agent.
func (e *evaluation) readSuite(path string) (*evals.Suite, error) {
	raw, _, err := e.Files().Read(e.Finder.Absolute(path))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, tree.Reason(err))
	}
	e.keepBack(path)
	file := source.Decode(path, raw)
	suite, err := evals.Read(file)
	if mistake, found := errors.AsType[*jsonfile.Error](err); found {
		return nil, fmt.Errorf("%s:%d: %w", path, file.Position(mistake.At.Start).Line, mistake)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return suite, nil
}

func (e *evaluation) keepBack(path string) {
	e.source.Answers = append(e.source.Answers, e.Files().Follow(e.Finder.Absolute(path)).Path)
}

// checkWritten refuses to spend on what `new` left for the author to fill in.
func checkWritten(path string, suite *evals.Suite, matters func(evals.Case) bool) error {
	i := slices.IndexFunc(suite.Cases, func(c evals.Case) bool { return c.Placeholder() != "" && matters(c) })
	if i < 0 {
		return nil
	}
	return fmt.Errorf("%s: entry %d still has the placeholder %s", path, i+1, phrase.Quote(suite.Cases[i].Placeholder()))
}

func (e *evaluation) planOutputs() (*evalPlan, error) {
	o := &eval.Outputs{Options: e.Options, Unconfined: e.flags.Bool("unconfined")}
	o.Workspace = cmp.Or(e.flags.String("workspace"), e.Relative(e.source.Dir+"-workspace"))
	e.keepBack(o.Workspace)
	var err error
	if o.Tasks, err = e.readTasks(); err != nil {
		return nil, err
	}
	if err := o.CheckConfinement(); err != nil {
		return nil, fmt.Errorf("%w; allow that with --unconfined", err)
	}
	if o.Skill, err = e.present(); err != nil {
		return nil, err
	}
	if o.Baseline, err = e.baselineOf(o.Skill); err != nil {
		return nil, err
	}
	e.notes = append(e.notes, o.Caveats()...)
	plan := &evalPlan{EvalPlan: report.EvalPlan{Runs: o.Planned()}}
	plan.Sum = fmt.Sprintf("%d for each case in each of two arms, and %d to grade them", o.Runs, o.Gradings())
	for _, task := range o.Tasks {
		plan.Prompts = append(plan.Prompts, secret.Mask(task.Prompt))
	}
	plan.run = func(ctx context.Context, progress func()) (*report.Eval, error) {
		o.Progress = progress
		result, err := o.Run(ctx)
		if err != nil {
			return nil, err
		}
		return report.Outputs(result), nil
	}
	return plan, nil
}

func (e *evaluation) readTasks() ([]eval.Task, error) {
	path := e.firstFile(evals.CasesPath)
	if path == "" {
		return nil, fmt.Errorf("the skill has no %s", evals.CasesPath)
	}
	suite, err := e.readSuite(path)
	if err != nil {
		return nil, err
	}
	if suite.Cases == nil {
		return nil, fmt.Errorf("%s has no cases", path)
	}
	tasks, err := e.source.Tasks(suite.Cases)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return tasks, checkWritten(path, suite, func(evals.Case) bool { return true })
}

// baselineOf returns the version that --against names, or else the skill's absence.
func (e *evaluation) baselineOf(present agent.Skill) (agent.Skill, error) {
	if !e.flags.IsSet("against") {
		return present.Absent(), nil
	}
	if !e.skill.Project.IsRepository {
		return present, errors.New("--against needs a git repository")
	}
	ref := e.flags.String("against")
	files, err := e.source.ReadAt(ref)
	if err != nil {
		return present, err
	}
	old := e.reread(files)
	return e.staged(old, files), e.checkLoads(old, "the skill as it was at "+ref)
}
