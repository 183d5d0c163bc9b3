// Package report writes results, for people and for programs. In every format a skill's text
// stays text: it cannot move a terminal's cursor, issue a workflow command or become markup.
package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/tree"
)

// Report is a result, and what the formats need to know about the run.
type Report struct {
	*lint.Result
	// Rules are described in SARIF.
	Rules   []*lint.Rule
	Version string
	// Root is the folder that SARIF, GitHub and GitLab paths start from. If empty, they are as in the findings.
	Root string
	// Shows says which findings are shown. If it is nil, errors and warnings are. JSON always has them all.
	Shows func(*lint.Finding) bool
	// Fails says which findings fail the run. If it is nil, errors do.
	Fails func(*lint.Finding) bool
	// All keeps the text format from folding a finding that repeats.
	All bool
	// Baselined is how many findings a baseline hid.
	Baselined int
	// HasBaseline is set when Command names a baseline, even one that hid nothing.
	HasBaseline bool
	// UnusedBaseline is set when the working folder has a BaselineName that this run does not read.
	UnusedBaseline bool
	// Fixed is how many findings this run has repaired.
	Fixed int
	// Fixing is set when the safe fixes have been applied already, and FixingUnsafe when all have.
	Fixing, FixingUnsafe bool
	// Statistics makes the text format only its table of counts.
	Statistics bool
	// Quiet is set when only errors were asked for, in JSON too.
	Quiet bool
	// Command is how to lint the same skills again, for the advice on what to type next.
	Command string
	Terminal
}

// Format is a way to write a report.
type Format struct {
	Name  string
	write func(w *bufio.Writer, r *Report)
}

// Formats lists them all, the default first.
var Formats = []Format{
	{"text", writeText}, {"short", writeShort}, {"json", writeJSON}, {"sarif", writeSARIF}, {"github", writeGitHub},
	{"markdown", writeMarkdown}, {"gitlab", writeGitLab}, {"junit", writeJUnit}, {"counts", writeCounts},
}

// FormatNames lists the name of each format.
func FormatNames() []string {
	var names []string
	for _, f := range Formats {
		names = append(names, f.Name)
	}
	return names
}

// FormatNamed finds a format.
func FormatNamed(name string) (Format, error) {
	if i := slices.Index(FormatNames(), name); i >= 0 {
		return Formats[i], nil
	}
	return Format{}, fmt.Errorf("unknown format %q; the formats are %s", name, strings.Join(FormatNames(), ", "))
}

// Write writes a report in this format.
func (f Format) Write(w io.Writer, r *Report) error {
	return buffered(w, func(w *bufio.Writer) { f.write(w, r) })
}

// buffered lets writers leave errors unchecked: a bufio.Writer keeps the first for Flush.
func buffered(w io.Writer, write func(*bufio.Writer)) error {
	buffer := bufio.NewWriterSize(w, 64<<10)
	write(buffer)
	return buffer.Flush()
}

func (r *Report) fails(f *lint.Finding) bool {
	if r.Fails == nil {
		return f.Severity == lint.Error
	}
	return r.Fails(f)
}

func (r *Report) shows(f *lint.Finding) bool {
	if r.Shows == nil {
		return f.Severity > lint.Note
	}
	return r.Shows(f)
}

func (r *Report) shown() []*lint.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f *lint.Finding) bool { return !r.shows(f) })
}

// worstFirst is for the places that cut a long list short.
func (r *Report) worstFirst() []*lint.Finding {
	return slices.SortedStableFunc(slices.Values(r.shown()), lint.WorstFirst)
}

func (r *Report) pathFromRoot(f *lint.Finding) string { return r.fromRoot(f.AbsolutePath, f.Path) }

func (r *Report) fromRoot(absolute, relative string) string {
	if r.Root == "" {
		return relative
	}
	return tree.Relative(r.Root, absolute)
}

// summary is the closing sentence.
func (r *Report) summary() string {
	var counts []string
	if n := r.Count(lint.Error); n > 0 {
		counts = append(counts, phrase.Plural(n, "error"))
	}
	if n := r.Count(lint.Warning); n > 0 {
		counts = append(counts, phrase.Plural(n, "warning")+r.ifHidden(lint.Warning, " hidden by --quiet"))
	}
	if counts == nil {
		counts = []string{"no problems"}
	}
	// Hidden notes are not counted, so that nobody has to look for them.
	if n := (&lint.Result{Findings: r.shown()}).Count(lint.Note); n > 0 {
		counts = append(counts, phrase.Plural(n, "note"))
	}
	if r.Fixed > 0 {
		counts = append(counts, phrase.Thousands(r.Fixed)+" fixed")
	}
	if r.Baselined > 0 {
		counts = append(counts, phrase.Thousands(r.Baselined)+" in the baseline")
	}
	return phrase.Plural(len(r.Skills), "skill") + " checked: " + strings.Join(counts, ", ") + "." + r.unshipped() + r.fixable()
}

// ifHidden returns a remark if some finding of a level is not shown.
func (r *Report) ifHidden(severity lint.Severity, remark string) string {
	if slices.ContainsFunc(r.Findings, func(f *lint.Finding) bool { return f.Severity == severity && !r.shows(f) }) {
		return remark
	}
	return ""
}

func (r *Report) unshipped() string {
	switch r.Unshipped {
	case 0:
		return ""
	case 1:
		return " 1 is not shipped (a fixture, template or draft), so it gets only notes."
	}
	return " " + phrase.Thousands(r.Unshipped) + " are not shipped (fixtures, templates or drafts), so they get only notes."
}

func (r *Report) fixable() string {
	safe, unsafe := r.fixCounts()
	var parts []string
	if safe > 0 {
		parts = append(parts, phrase.Thousands(safe)+" fixable with --fix")
	}
	if unsafe > 0 {
		parts = append(parts, phrase.Thousands(unsafe)+" fixable with --fix --unsafe-fixes")
	}
	if parts == nil {
		return ""
	}
	return " " + strings.Join(parts, ", ") + "."
}
