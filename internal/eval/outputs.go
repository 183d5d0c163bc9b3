package eval

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/lint/secret"
)

// Outputs asks whether the skill helps.
type Outputs struct {
	Options
	// Baseline is an earlier version of Skill, or its absence.
	Skill, Baseline agent.Skill
	Tasks           []Task
	Unconfined      bool
	Workspace       string
}

// arms is how often each case is run: with the skill, and with the baseline.
const arms = 2

func (o *Outputs) baselineArm() evals.Arm {
	if o.Baseline.Files == nil {
		return evals.WithoutSkill
	}
	return evals.OldSkill
}

func (o *Outputs) attempts() int { return len(o.Tasks) * arms * o.Runs }

// Gradings is the number of runs that grade another.
func (o *Outputs) Gradings() (runs int) {
	for _, task := range o.Tasks {
		if task.Assertions != nil {
			runs += arms * o.Runs
		}
	}
	return runs
}

// Planned is the number of runs, with the gradings.
func (o *Outputs) Planned() int { return o.attempts() + o.Gradings() }

// CheckConfinement returns an error if a run could act outside its project, and that has not been allowed.
func (o *Outputs) CheckConfinement() error {
	if o.Unconfined {
		return nil
	}
	if o.Agent.Confinement == agent.NotConfined {
		return fmt.Errorf("%s has no sandbox, so a task could write anywhere that you can", o.Agent.Client.Name)
	}
	for _, task := range o.Tasks {
		for name := range task.Files {
			if o.Agent.IsSetting(name) {
				return fmt.Errorf("case %d: the input %s is a setting, which could run commands outside a sandbox",
					task.Number, phrase.Quote(name))
			}
		}
	}
	return nil
}

// Caveats says what is known beforehand to limit the meaning of the results.
func (o *Outputs) Caveats() (notes []string) {
	if !o.Unconfined && o.Agent.Confinement == agent.ConfinesFiles {
		notes = append(notes, o.Agent.Client.Name+" may write files but run no commands, so no script of the skill runs; "+
			"--unconfined allows them")
	}
	if o.Agent.HidesDescriptions() {
		notes = append(notes, o.Agent.Client.Name+" shows the model no descriptions, only names")
	}
	return notes
}

// Run makes the runs, and writes a new iteration of the workspace. When ctx ends, it returns what has been finished.
func (o *Outputs) Run(ctx context.Context) (*evals.Outputs, error) {
	iteration, err := newIteration(o.Workspace)
	if err != nil {
		return nil, err
	}
	results := &evals.Outputs{Baseline: o.baselineArm()}
	for _, task := range o.Tasks {
		results.Cases = append(results.Cases, evals.Comparison{
			Name: task.Folder, Prompt: secret.Mask(task.Prompt), With: make([]evals.Run, o.Runs), Baseline: make([]evals.Run, o.Runs),
		})
	}
	// The arms take turns, so that a slow hour or an early end falls on both alike.
	results.Batch, err = o.runBatch(ctx, o.Skill, o.attempts(), func(ctx context.Context, b *batch, i int) {
		number, repeat := i/arms/o.Runs, i/arms%o.Runs
		skill, arm, runs := o.Skill, evals.WithSkill, results.Cases[number].With
		if i%arms == 1 {
			skill, arm, runs = o.Baseline, results.Baseline, results.Cases[number].Baseline
		}
		folder := filepath.Join(iteration.dir, o.Tasks[number].Folder, string(arm))
		if o.Runs > 1 {
			folder = filepath.Join(folder, fmt.Sprint("run-", repeat+1))
		}
		runs[repeat] = o.attempt(ctx, b, o.Tasks[number], skill, folder)
	})
	results.Notes = append(results.Notes, o.notesOnUnused(results)...)
	if unsaved := iteration.finish(results); unsaved != nil {
		results.Stopped = unsaved.Error()
	}
	return results, err
}

// attempt runs a task, has it graded, and saves both in folder.
func (o *Outputs) attempt(ctx context.Context, b *batch, task Task, skill agent.Skill, folder string) evals.Run {
	request := agent.Request{Mode: agent.Work, Prompt: task.prompt(o.Agent, skill), Skill: skill, Inputs: task.Files}
	if o.Unconfined {
		request.Mode = agent.Unconfined
	}
	result, err := b.run(ctx, request)
	if errors.Is(err, errCutOff) {
		return evals.Run{}
	}
	record := record{Result: result, Run: evals.Run{Activated: result.Activated}}
	if err == nil {
		record.Timing = &evals.Timing{Tokens: result.Tokens, Milliseconds: result.Duration.Milliseconds()}
	}
	switch {
	case task.Assertions == nil:
	case err != nil:
		b.skip()
	default:
		err = o.grade(ctx, b, task, &record)
	}
	if err != nil {
		record.Error = err.Error()
	}
	if err := record.save(folder); err != nil {
		b.stop(err)
	}
	return record.Run
}

func (o *Outputs) grade(ctx context.Context, b *batch, task Task, record *record) error {
	verdict, err := b.run(ctx, agent.Request{Mode: agent.Grade, Prompt: gradingPrompt(task, record.Result), Skill: o.Skill.Absent()})
	if err == nil {
		record.verdict = verdict.Answer
		record.Grading, err = readVerdict(verdict.Answer, task.Assertions)
	}
	if err != nil {
		return fmt.Errorf("not graded: %w", err)
	}
	return nil
}

// notesOnUnused names the cases where the two arms cannot differ because of the skill.
func (o *Outputs) notesOnUnused(results *evals.Outputs) []string {
	var names []string
	for i, c := range results.Cases {
		wentWithout := func(run evals.Run) bool { return run.Timing != nil && !run.Activated }
		if o.Tasks[i].wantsSkill(o.Skill) && slices.ContainsFunc(c.With, wentWithout) {
			names = append(names, c.Name)
		}
	}
	if names == nil {
		return nil
	}
	return []string{"the agent did not load the skill in " + phrase.List(names, "and") + ", so a difference there is not its doing"}
}
