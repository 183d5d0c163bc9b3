package report

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
)

// One cause that repeats is shown this often, and then only counted.
const (
	maxPerFile = 3
	maxPerRule = 10
)

var severityColors = map[lint.Severity]color.Attribute{lint.Error: color.FgRed, lint.Warning: color.FgYellow, lint.Note: color.FgCyan}

// repeats counts the findings of one rule at one severity.
type repeats struct {
	label         string
	shown, folded int
	shownIn       map[string]int
	foldedIn      map[string]bool
}

func (r *Report) label(f *lint.Finding) string {
	return r.paint(f.Severity.String()+"["+f.Rule.ID+"]", severityColors[f.Severity], color.Bold)
}

func writeText(w *bufio.Writer, r *Report) {
	var all []*repeats
	byLabel := map[string]*repeats{}
	for _, f := range r.shown() {
		label := r.label(f)
		if byLabel[label] == nil {
			byLabel[label] = &repeats{label: label, shownIn: map[string]int{}, foldedIn: map[string]bool{}}
			all = append(all, byLabel[label])
		}
		if count := byLabel[label]; r.All || count.shown < maxPerRule && count.shownIn[f.Path] < maxPerFile {
			count.shown++
			count.shownIn[f.Path]++
			r.writeFinding(w, f)
		} else {
			count.folded++
			count.foldedIn[f.Path] = true
		}
	}
	folded := false
	for _, count := range all {
		if count.folded > 0 {
			folded = true
			fmt.Fprintf(w, "%s: %s more in %s\n", count.label, phrase.Thousands(count.folded), phrase.Plural(len(count.foldedIn), "file"))
		}
	}
	if folded {
		fmt.Fprint(w, "--all shows every finding, and --format short puts each on one line.\n\n")
	}
	fmt.Fprintln(w, r.paint(r.summary(), color.Bold))
}

func (r *Report) writeFinding(w *bufio.Writer, f *lint.Finding) {
	number := strconv.Itoa(f.Start.Line)
	margin := strings.Repeat(" ", max(2, len(number)))
	gutter := func(text string) string { return r.paint(text, color.FgBlue, color.Bold) }
	fmt.Fprintf(w, "%s: %s\n", r.label(f), r.paint(Plain(f.Message), color.Bold))
	fmt.Fprintf(w, "%s%s %s:%d:%d\n", margin, gutter("-->"), Plain(f.Path), f.Start.Line, f.Start.Column)
	// A finding on the file as a whole has no line to show.
	if f.Span.End > 0 && f.Excerpt != (lint.Excerpt{}) {
		before, marked, after := window(f.Excerpt, r.width(100)-len(margin)-3)
		fmt.Fprintf(w, "%s %s\n", margin, gutter("|"))
		fmt.Fprintf(w, "%s %s\n", gutter(padLeft(number, len(margin))+" |"), Plain(before+marked+after))
		fmt.Fprintf(w, "%s %s %s%s\n", margin, gutter("|"), strings.Repeat(" ", columns(before)),
			r.paint(strings.Repeat("^", max(1, columns(marked))), severityColors[f.Severity], color.Bold))
	}
	for _, detail := range f.Details() {
		fmt.Fprintf(w, "%s %s %s\n", margin, gutter("="), Plain(detail))
	}
	if f.Fix != nil {
		flags := "--fix"
		if !f.Fix.Safe {
			flags += " --unsafe-fixes"
		}
		fmt.Fprintf(w, "%s %s %s %s (%s)\n", margin, gutter("="), r.paint("fix:", color.FgGreen), Plain(f.Fix.Title), flags)
	}
	fmt.Fprintln(w)
}

// window fits an excerpt in width columns, keeping the marked text in view.
func window(e lint.Excerpt, width int) (before, marked, after string) {
	before, marked, after = Plain(e.Before), Plain(e.Marked), Plain(e.After)
	before = clipStart(before, max(width/3, width-columns(marked)-min(columns(after), width/4)))
	if room := width - columns(before); columns(marked)+min(columns(after), 1) > room {
		return before, head(marked, room-1), "…"
	}
	return before, marked, clipEnd(after, width-columns(before+marked))
}

func writeShort(w *bufio.Writer, r *Report) {
	for _, f := range r.shown() {
		fmt.Fprintf(w, "%s:%d:%d: %s: %s\n", lineStart(f.Path), f.Start.Line, f.Start.Column, r.label(f), Plain(f.Text()))
	}
}

// Fixed says what was repaired.
func Fixed(w io.Writer, t Terminal, findings []*lint.Finding) error {
	return buffered(w, func(w *bufio.Writer) {
		for _, f := range findings {
			fmt.Fprintf(w, "%s %s:%d: %s (%s)\n", t.paint("fixed", color.FgGreen, color.Bold), Plain(f.Path), f.Start.Line, Plain(f.Fix.Title), f.Rule.ID)
		}
	})
}
