package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/config"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/report"
)

// linting is the default command.
type linting struct {
	*session
	format  report.Format
	outputs []output
	// failOn is set by the flag, which wins over the configuration.
	failOn *lint.Severity
	// least is the least severity that is shown, besides what fails the run.
	least lint.Severity
	// fixed is how many findings the last run has repaired.
	fixed int
}

func (p *program) lint(c *cli.Context) error {
	l, err := p.newLinting(c)
	if err != nil {
		return err
	}
	if err := checkLintFlags(c); err != nil {
		return err
	}
	if err := l.checkDestinations(); err != nil {
		return err
	}
	switch {
	case readsStandardInput(c):
		return l.lintStandardInput()
	case c.Bool("watch"):
		return l.watch()
	}
	return l.once()
}

func (p *program) newLinting(c *cli.Context) (*linting, error) {
	s, err := p.newSession(c)
	if err != nil {
		return nil, err
	}
	l := &linting{session: s, least: lint.Warning}
	// What was asked for by name is never hidden.
	if c.Bool("notes") || len(s.selected) > 0 {
		l.least = lint.Note
	}
	if c.Bool("quiet") {
		l.least = lint.Error
	}
	if c.IsSet("fail-on") {
		level, ok := config.ParseFailOn(c.String("fail-on"))
		if !ok {
			return nil, fmt.Errorf("--fail-on takes error, warning, note or never, not %q", c.String("fail-on"))
		}
		l.failOn = &level
	}
	if l.format, err = report.FormatNamed(c.String("format")); err != nil {
		return nil, err
	}
	for _, spec := range c.StringSlice("output") {
		o, err := parseOutput(spec)
		if err != nil {
			return nil, err
		}
		l.outputs = append(l.outputs, o)
	}
	l.CountTokens = l.writes("json")
	l.dropsNotes = !l.needsNotes()
	l.Tracing = c.Bool("fix") || c.Bool("diff") || c.Bool("watch")
	if c.IsSet("write-baseline") {
		l.Accepted = math.MaxInt32
	}
	return l, nil
}

// needsNotes reports whether the flags ask for notes, or for a report that counts them.
func (l *linting) needsNotes() bool {
	return l.least == lint.Note || l.failsOnNotes() || l.writes("counts") || l.writes("json")
}

func (l *linting) failsOnNotes() bool { return l.failOn != nil && *l.failOn == lint.Note }

// writes reports whether some report of this run is in a format.
func (l *linting) writes(format string) bool {
	return l.format.Name == format || slices.ContainsFunc(l.outputs, func(o output) bool { return o.format.Name == format })
}

// run finds the skills and lints them.
func (l *linting) run() (*discover.Found, *lint.Result, error) {
	progress := l.startProgress()
	defer progress.stop()
	found, err := l.find()
	if err != nil {
		return nil, nil, err
	}
	if err := l.loadBaselines(found.Skills); err != nil {
		return nil, nil, err
	}
	progress.expect(len(found.Skills))
	if l.changes != nil {
		l.reach = l.Reach(found, l.changes)
		found = l.reach.Found
	}
	return found, l.withoutArchiveFixes(l.Run(found)), l.configs.Err()
}

func (l *linting) once() error {
	found, result, err := l.run()
	if err != nil {
		return err
	}
	return l.conclude(found, result)
}

// conclude does with a result what the flags ask for.
func (l *linting) conclude(found *discover.Found, result *lint.Result) error {
	if l.flags.Bool("diff") {
		return l.diff(found, result)
	}
	var notWritten error
	if l.flags.Bool("fix") {
		found, result, notWritten = l.fix(found, result)
	}
	if l.flags.IsSet("write-baseline") {
		return cmp.Or(l.accept(found, result), notWritten)
	}
	return cmp.Or(notWritten, l.report(l.Out, result))
}

// fails reports whether a finding fails the run.
func (l *linting) fails(f *lint.Finding) bool {
	level := l.configs.For(f.AbsolutePath).FailOn
	if l.failOn != nil {
		level = *l.failOn
	}
	return level != lint.Off && f.Severity >= level && !f.Unshipped
}

// shows reports whether the user gets to see a finding. What fails the run is never hidden.
func (l *linting) shows(f *lint.Finding) bool { return f.Severity >= l.least || l.fails(f) }

// concerning leaves out, in a run on a change, the findings that have nothing to do with it.
func (l *linting) concerning(findings []*lint.Finding) []*lint.Finding {
	if l.reach == nil {
		return findings
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f *lint.Finding) bool { return !l.reach.Concerns(f) })
}

// shown returns the findings that the user gets to see.
func (l *linting) shown(findings []*lint.Finding) []*lint.Finding {
	return slices.DeleteFunc(l.notBaselined(l.concerning(findings)), func(f *lint.Finding) bool { return !l.shows(f) })
}

func (l *linting) newReport(result *lint.Result) *report.Report {
	findings := l.concerning(result.Findings)
	left := *result
	left.Findings = l.notBaselined(findings)
	return &report.Report{
		Result: &left, Baselined: len(findings) - len(left.Findings), Rules: l.Rules, Version: l.version,
		Shows: l.shows, Fails: l.fails, Command: l.command(), Fixed: l.fixed,
		HasBaseline: l.flags.String("baseline") != "", UnusedBaseline: l.hasUnusedBaseline(),
		All: l.flags.Bool("all"), Quiet: l.flags.Bool("quiet"), Statistics: l.flags.Bool("statistics"),
		Fixing: l.flags.Bool("fix"), FixingUnsafe: l.flags.Bool("fix") && l.flags.Bool("unsafe-fixes"),
	}
}

// command returns the command line that checks the same skills in the same way. It is "" for a run on
// a change or on standard input, after which the advice for a whole repository would be wrong.
func (l *linting) command() string {
	if l.changes != nil || readsStandardInput(l.flags) {
		return ""
	}
	words := []string{"skilllint"}
	for _, name := range []string{"strict", "no-config", "no-ignore", "no-suppress"} {
		if l.flags.Bool(name) {
			words = append(words, "--"+name)
		}
	}
	// Fixes and baselines are for the findings that are shown, so the same ones have to be.
	if l.flags.Bool("notes") || l.failsOnNotes() {
		words = append(words, "--notes")
	}
	if l.strict != nil && !*l.strict {
		words = append(words, "--strict=false")
	}
	if l.baselineFlag != nil && *l.baselineFlag == "" {
		words = append(words, "--baseline=")
	}
	for _, name := range []string{"config", "baseline"} {
		if path := l.flags.String(name); path != "" {
			words = append(words, "--"+name, phrase.Argument(filepath.ToSlash(path)))
		}
	}
	for _, name := range []string{"client", "select", "ignore"} {
		if values := list(l.flags, name); len(values) > 0 {
			words = append(words, "--"+name, strings.Join(values, ","))
		}
	}
	const maxPaths = 3
	if l.flags.NArg() > maxPaths {
		return strings.Join(words, " ") + " PATH..."
	}
	for _, path := range l.flags.Args().Slice() {
		words = append(words, phrase.Argument(filepath.ToSlash(path)))
	}
	return strings.Join(words, " ")
}

// report writes every output, and returns errFindings if the result fails the run.
func (l *linting) report(stream io.Writer, result *lint.Result) error {
	r := l.newReport(result)
	if err := cmp.Or(l.write(stream, l.format, r), l.writeOutputs(r)); err != nil {
		return err
	}
	if slices.ContainsFunc(r.Findings, l.fails) {
		return errFindings
	}
	return nil
}
