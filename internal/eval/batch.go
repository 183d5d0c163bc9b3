// Package eval runs a skill's evaluations through the user's own agent.
package eval

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/skilllint/skilllint/internal/eval/agent"
	"github.com/skilllint/skilllint/lint/evals"
)

// maxErrorsInARow ends a batch whose runs all fail, as they do once a quota is used up.
const maxErrorsInARow = 10

var (
	errInterrupted = errors.New("interrupted")
	// errCutOff is the error of a run that was ended with its batch, and so counts for nothing.
	errCutOff = errors.New("the batch was stopped")
)

// Options say how to run a batch.
type Options struct {
	Agent *agent.Agent
	Model string
	// Runs is how often each query or case is run, and Jobs how many run at once.
	Runs, Jobs int
	Timeout    time.Duration
	// Progress is called once for each run that ends, or is found to be needless. Calls do not overlap.
	Progress func()
}

// batch is a number of runs that stop together.
type batch struct {
	Options
	runner *agent.Runner
	stop   context.CancelCauseFunc

	// mutex guards errorsInARow, and the calls of Progress.
	mutex        sync.Mutex
	errorsInARow int
}

// job makes the runs that have one number.
type job func(ctx context.Context, b *batch, number int)

// runBatch does the job for each number below count, in order and several at a time, until ctx ends or the batch is stopped.
func (o Options) runBatch(ctx context.Context, skill agent.Skill, count int, do job) (evals.Batch, error) {
	result := evals.Batch{Skill: skill.Name, Client: o.Agent.Client.ID, Model: o.Model}
	runner, err := o.Agent.Open()
	if err != nil {
		return result, err
	}
	running, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	defer context.AfterFunc(ctx, func() { stop(errInterrupted) })()

	b := &batch{Options: o, runner: runner, stop: stop}
	numbers := make(chan int)
	var workers sync.WaitGroup
	for range min(o.Jobs, count) {
		workers.Go(func() {
			for i := range numbers {
				do(running, b, i)
			}
		})
	}
	for i := 0; i < count && running.Err() == nil; i++ {
		numbers <- i
	}
	close(numbers)
	workers.Wait()

	if cause := context.Cause(running); cause != nil {
		result.Stopped = cause.Error()
	}
	if err := runner.Close(); err != nil {
		result.Notes = append(result.Notes, fmt.Sprintf("a temporary folder is left behind: %v", err))
	}
	return result, nil
}

// run makes one run, and stops the batch after an error that the others would have too.
func (b *batch) run(ctx context.Context, request agent.Request) (agent.Result, error) {
	if ctx.Err() != nil {
		return agent.Result{}, errCutOff
	}
	request.Model, request.Timeout = b.Model, b.Timeout
	result, err := b.runner.Run(ctx, request)

	b.mutex.Lock()
	defer b.mutex.Unlock()
	if err != nil && ctx.Err() != nil {
		return result, errCutOff
	}
	b.Progress()
	b.errorsInARow++
	switch {
	case err == nil:
		b.errorsInARow = 0
	case errors.Is(err, agent.ErrSignIn):
		b.stop(fmt.Errorf("%w; sign in to %s, and try again", err, b.Agent.Client.Name))
	case errors.Is(err, agent.ErrCannotStart):
		b.stop(err)
	case b.errorsInARow == maxErrorsInARow:
		b.stop(fmt.Errorf("%d runs in a row ended in an error, the last with: %w", maxErrorsInARow, err))
	}
	return result, err
}

// skip counts a run that need not be made.
func (b *batch) skip() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.Progress()
}
