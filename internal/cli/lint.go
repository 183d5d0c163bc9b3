package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/baseline"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/report"
)

// output is a report to write. With no file it goes to the standard stream.
type output struct {
	format report.Format
	file   string
}

// linting is the default command.
type linting struct {
	*session
	outputs  []output
	failOn   lint.Severity
	notes    bool
	baseline *baseline.Baseline
}

func (p *program) lint(c *cli.Context) error {
	l, err := p.newLinting(c)
	switch {
	case err != nil:
		return err
	case slices.Contains(c.Args().Slice(), "-"):
		return l.lintStandardInput()
	case c.Bool("watch"):
		return l.watch()
	}
	return l.once()
}

// conflicts lists the flags that make no sense together.
var conflicts = [][2]string{
	{"fix", "diff"}, {"watch", "diff"}, {"watch", "write-baseline"}, {"diff", "write-baseline"}, {"config", "no-config"},
	// These pass over skills under the named paths, whose entries a baseline would then drop.
	{"write-baseline", "changed-since"}, {"write-baseline", "pre-commit"},
}

func (p *program) newLinting(c *cli.Context) (*linting, error) {
	for _, pair := range conflicts {
		if c.IsSet(pair[0]) && c.IsSet(pair[1]) {
			return nil, fmt.Errorf("--%s and --%s cannot be used together", pair[0], pair[1])
		}
	}
	if c.Bool("unsafe-fixes") && !c.Bool("fix") && !c.Bool("diff") {
		p.say("--unsafe-fixes does nothing without --fix or --diff")
	}
	s, err := p.newSession(c)
	if err != nil {
		return nil, err
	}
	l := &linting{session: s}
	if l.failOn, err = lint.ParseSeverity(strings.Replace(c.String("fail-on"), "never", "off", 1)); err != nil {
		return nil, fmt.Errorf("--fail-on takes error, warning, note or never, not %q", c.String("fail-on"))
	}
	// What fails the run, or was asked for by name, is never hidden.
	l.notes = c.Bool("notes") || l.failOn == lint.Note || len(s.selected) > 0
	for i, spec := range append([]string{c.String("format")}, c.StringSlice("output")...) {
		name, file, _ := strings.Cut(spec, "=")
		format, err := report.FormatNamed(name)
		if i > 0 && file == "" {
			return nil, fmt.Errorf("--output takes FORMAT=FILE, not %q", spec)
		} else if err != nil {
			return nil, err
		}
		l.outputs, l.CountTokens = append(l.outputs, output{format, file}), l.CountTokens || name == "json"
	}
	if name := c.String("baseline"); name != "" && !c.IsSet("write-baseline") {
		path, _ := discover.Absolute(name)
		if l.baseline, err = baseline.Read(path); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return l, nil
}

func (l *linting) once() error {
	progress := l.startProgress()
	defer progress.stop()
	found, err := l.find()
	if err != nil {
		return err
	}
	progress.expect(len(found.Skills))
	result := l.Run(found)
	progress.stop()
	if err := l.configs.Err(); err != nil {
		return err
	}
	if l.flags.Bool("diff") {
		return l.printDiffs(l.fixAll(result))
	}
	var notWritten error
	if l.flags.Bool("fix") {
		result, notWritten = l.applyFixes(found, result)
	}
	if l.changes != nil {
		result.Findings = slices.DeleteFunc(result.Findings, func(f *lint.Finding) bool { return !l.changes.Concerns(f) })
	}
	if name := l.flags.String("write-baseline"); name != "" {
		return cmp.Or(l.writeBaseline(name, found, result), notWritten)
	}
	return cmp.Or(notWritten, l.report(l.Out, result))
}

// shown returns the findings that the user gets to see.
func (l *linting) shown(findings []*lint.Finding) []*lint.Finding {
	return slices.DeleteFunc(slices.Clone(l.baseline.New(findings)), func(f *lint.Finding) bool { return f.Severity == lint.Note && !l.notes })
}

func (l *linting) writeBaseline(name string, found *discover.Found, result *lint.Result) error {
	path, _ := discover.Absolute(name)
	findings := l.shown(result.Findings)
	linted := maps.Clone(found.Named)
	for _, at := range found.Skills {
		linted[at.Dir] = true
	}
	checked := func(path, ruleID string) bool {
		for dir := range tree.Upward(path, "") {
			if linted[dir] {
				return !l.leavesOut(ruleID)
			}
		}
		return false
	}
	if err := baseline.Write(path, findings, checked); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	l.say("recorded %s in %s", phrase.Plural(len(findings), "finding"), name)
	return nil
}

// report writes every output, and returns errFindings if the result fails the run.
func (l *linting) report(stream io.Writer, result *lint.Result) error {
	r := &report.Report{
		Result: &lint.Result{Skills: result.Skills, Findings: l.baseline.New(result.Findings)},
		Rules:  l.Rules, Version: l.version, Notes: l.notes, All: l.flags.Bool("all"), FailOn: l.failOn, Fixing: l.flags.Bool("fix"),
	}
	r.Baselined = len(result.Findings) - len(r.Findings)
	var failures []error
	for _, o := range l.outputs {
		r.Root, r.Terminal = l.root(), report.Terminal{}
		if workspace := os.Getenv("GITHUB_WORKSPACE"); o.format.Name == "github" && workspace != "" && r.Root == "" {
			r.Root = tree.Follow(workspace).Path
		}
		if o.file == "" {
			r.Terminal = terminalOf(stream)
			failures = append(failures, o.format.Write(stream, r))
		} else if err := writeFile(o, r); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", o.file, tree.Reason(err)))
		}
	}
	if err := cmp.Or(failures...); err != nil || !slices.ContainsFunc(r.Findings, r.Fails) {
		return err
	}
	return errFindings
}

func writeFile(o output, r *report.Report) error {
	file, err := os.Create(o.file)
	if err != nil {
		return err
	}
	return errors.Join(o.format.Write(file, r), file.Close())
}
