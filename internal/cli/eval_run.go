package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint/evals"
	"github.com/skilllint/skilllint/report"
)

// carryOut says what the plan will cost, runs it if that is allowed, and reports.
func (e *evaluation) carryOut(plan *evalPlan) error {
	plan.Client = e.Agent.Client
	if e.flags.Bool("dry-run") {
		return e.rehearse(plan)
	}
	if err := e.Agent.Installed(); err != nil {
		return err
	}
	e.say("%s", plan.Headline())
	e.sayAll(e.notes)
	if err := e.confirm(plan.Runs); err != nil {
		return err
	}

	// The clients are in sessions of their own, so they would outlive a signal that ended this process.
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if underNohup := signal.Ignored(syscall.SIGHUP); !underNohup {
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	bar := newRunBar(e.Err, plan.Runs)
	result, err := plan.run(ctx, bar.advance)
	bar.wipe()
	if err != nil {
		return err
	}
	return e.conclude(result)
}

// rehearse shows the plan, and what would stand in its way.
func (e *evaluation) rehearse(plan *evalPlan) error {
	if err := e.Agent.Installed(); err != nil {
		e.note("%v", err)
	}
	if plan.Runs > e.flags.Int("max-runs") {
		e.note("that is a large batch, which needs --max-runs %d or a yes on a terminal", plan.Runs)
	}
	err := plan.Write(e.Out, e.flags.String("format"))
	e.sayAll(e.notes)
	return err
}

// conclude writes the report, and returns the error that gives the exit code.
func (e *evaluation) conclude(result *report.Eval) error {
	later := result.Notes
	result.Notes = slices.Concat(e.notes, later)
	if err := result.Write(e.Out, e.flags.String("format"), terminalOf(e.Out)); err != nil {
		return err
	}
	e.sayAll(later)
	switch {
	case result.Stopped != "":
		return fmt.Errorf("stopped early: %s", result.Stopped)
	case result.Outcome == evals.Unknown:
		return errors.New("could not tell: some runs ended in an error")
	case result.Outcome == evals.Failed:
		return errFindings
	}
	return nil
}

func (e *evaluation) sayAll(notes []string) {
	for _, note := range notes {
		e.say("%s", note)
	}
}

// confirm refuses a large batch, unless someone at a terminal agrees to it.
func (e *evaluation) confirm(runs int) error {
	limit := e.flags.Int("max-runs")
	if runs <= limit {
		return nil
	}
	if in, isFile := e.In.(*os.File); isFile && isTerminal(in) && isTerminal(e.Err) {
		fmt.Fprintf(e.Err, "That is more than %s. Go ahead? [y/N] ", phrase.Plural(limit, "run"))
		answer, _ := bufio.NewReader(in).ReadString('\n')
		if slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))) {
			return nil
		}
	}
	return fmt.Errorf("nothing was run, as the limit is %s; allow this batch with --max-runs %d", phrase.Plural(limit, "run"), runs)
}

// runBar shows on a terminal how many runs have ended.
type runBar struct {
	out         io.Writer
	done, total int
	line        string
}

func newRunBar(out io.Writer, total int) *runBar {
	if !isTerminal(out) {
		out = io.Discard
	}
	bar := &runBar{out: out, total: total}
	bar.draw()
	return bar
}

func (b *runBar) advance() {
	b.done++
	b.draw()
}

func (b *runBar) draw() {
	const width = 20
	b.line = fmt.Sprintf("[%-*s] %d of %s", width, strings.Repeat("=", width*b.done/b.total), b.done, phrase.Plural(b.total, "run"))
	fmt.Fprint(b.out, "\r", b.line)
}

// wipe also covers the ^C that the terminal may have echoed.
func (b *runBar) wipe() { fmt.Fprintf(b.out, "\r%*s\r", len(b.line)+len("^C"), "") }
