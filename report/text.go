package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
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

// maxWithoutOverview is about how many findings fit on a screen.
const maxWithoutOverview = 4

var severityColors = map[lint.Severity]color.Attribute{lint.Error: color.FgRed, lint.Warning: color.FgYellow, lint.Note: color.FgCyan}

func labelOf(f *lint.Finding) string { return f.Severity.String() + "[" + f.Rule.ID + "]" }

func (r *Report) label(f *lint.Finding) string {
	return r.paint(labelOf(f), severityColors[f.Severity], color.Bold)
}

// writeText puts the worst last, since that is what stays on the screen.
func writeText(w *bufio.Writer, r *Report) {
	findings := slices.SortedStableFunc(slices.Values(r.shown()), func(a, b *lint.Finding) int { return lint.WorstFirst(b, a) })
	if r.Statistics && len(findings) > 0 {
		r.writeTallies(w, 0)
		return
	}
	folded := r.writeFindings(w, findings)
	hasOverview := len(findings) > maxWithoutOverview || folded > 0
	if folded > 0 {
		r.writeLines(w, "Left out: "+phrase.Thousands(folded)+" more like these (--all shows every one).")
		fmt.Fprintln(w)
	}
	if hasOverview {
		r.recallErrors(w)
		r.writeTallies(w, maxRulesListed)
		fmt.Fprintln(w)
	}
	r.writeLines(w, r.summary(), color.Bold)
	if hasOverview {
		r.writeLines(w, r.nextStep())
	}
}

// writeFindings returns how many it has left out as repeats.
func (r *Report) writeFindings(w *bufio.Writer, findings []*lint.Finding) (folded int) {
	type place struct{ label, path string }
	ofRule, inFile := map[string]int{}, map[place]int{}
	for _, f := range findings {
		here := place{labelOf(f), f.Path}
		if isRepeat := ofRule[here.label] >= maxPerRule || inFile[here] >= maxPerFile; isRepeat && !r.All {
			folded++
			continue
		}
		ofRule[here.label]++
		inFile[here]++
		r.writeFinding(w, f)
	}
	return folded
}

func (r *Report) writeFinding(w *bufio.Writer, f *lint.Finding) {
	number := strconv.Itoa(f.Start.Line)
	margin := strings.Repeat(" ", max(2, len(number)))
	lead := r.label(f) + ": "
	for _, line := range r.wrapped(Plain(f.Message), len(labelOf(f)+": "), len(margin)) {
		fmt.Fprintln(w, lead+r.paint(line, color.Bold))
		lead = margin
	}
	fmt.Fprintf(w, "%s%s %s:%d:%d\n", margin, r.gutter("-->"), Plain(f.Path), f.Start.Line, f.Start.Column)
	// A finding on the file as a whole has no line to show.
	if f.Span.End > 0 && f.Excerpt != (lint.Excerpt{}) {
		before, marked, after := window(f.Excerpt, r.width(100)-len(margin)-3)
		fmt.Fprintf(w, "%s %s\n", margin, r.gutter("|"))
		fmt.Fprintf(w, "%s %s\n", r.gutter(padLeft(number, len(margin))+" |"), Plain(before+marked+after))
		fmt.Fprintf(w, "%s %s %s%s\n", margin, r.gutter("|"), strings.Repeat(" ", columns(before)),
			r.paint(strings.Repeat("^", max(1, columns(marked))), severityColors[f.Severity], color.Bold))
	}
	for _, detail := range f.Details() {
		r.writeDetail(w, margin, "", detail)
	}
	if r.offersFix(f) {
		r.writeDetail(w, margin, "fix: ", f.Fix.Title+" ("+fixFlags(f.Fix)+")")
	}
	fmt.Fprintln(w)
}

func (r *Report) gutter(text string) string { return r.paint(text, color.FgBlue, color.Bold) }

func (r *Report) writeDetail(w *bufio.Writer, margin, title, text string) {
	indent := margin + "   "
	lead := margin + " " + r.gutter("=") + " " + r.paint(title, color.FgGreen)
	for _, line := range r.wrapped(Plain(text), len(indent+title), len(indent)) {
		fmt.Fprintln(w, lead+line)
		lead = indent
	}
}

func fixFlags(fix *lint.Fix) string {
	if fix.Safe {
		return "--fix"
	}
	return "--fix --unsafe-fixes"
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
		mark := ""
		if r.offersFix(f) {
			mark = " [fixable with " + fixFlags(f.Fix) + "]"
		}
		fmt.Fprintf(w, "%s:%d:%d: %s: %s%s\n", lineStart(f.Path), f.Start.Line, f.Start.Column, r.label(f), Plain(f.Text()), mark)
	}
}

// Fixed says what was repaired.
func Fixed(w io.Writer, t Terminal, findings []*lint.Finding) error {
	return buffered(w, func(w *bufio.Writer) {
		for _, f := range findings {
			lead := t.paint("fixed", color.FgGreen, color.Bold) + " "
			said := fmt.Sprintf("%s:%d: %s (%s)", f.Path, f.Start.Line, f.Fix.Title, f.Rule.ID)
			for _, line := range t.wrapped(Plain(said), len("fixed "), 2) {
				fmt.Fprintln(w, lead+line)
				lead = "  "
			}
		}
	})
}
