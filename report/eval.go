package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/lint/evals"
)

// EvalFormats are the formats that the result of an evaluation can be written in.
var EvalFormats = []string{"text", "json", "markdown", "junit"}

// Eval is the result of an evaluation, ready to be written.
type Eval struct {
	evals.Batch
	Outcome evals.Outcome

	// command is "triggers" or "outputs".
	command string
	checks  []evalCheck
	tables  []evalTable
	summary string
	json    any
}

// evalCheck is a query or a case.
type evalCheck struct {
	outcome evals.Outcome
	// skipped is set when it passes only because nothing was asked of it.
	skipped bool
	// name and reasons hold the words of others, and result only ours.
	name, result string
	reasons      []string
}

// evalTable has a heading in its first row, and figures in every column but the first.
type evalTable [][]string

func (c evalCheck) label() (string, color.Attribute) {
	switch {
	case c.outcome == evals.Failed:
		return "fail", color.FgRed
	case c.outcome == evals.Unknown:
		return "unknown", color.FgYellow
	case c.skipped:
		return "ran", color.FgCyan
	}
	return "pass", color.FgGreen
}

// Write writes the result in one of EvalFormats.
func (e *Eval) Write(w io.Writer, format string, terminal Terminal) error {
	return buffered(w, func(w *bufio.Writer) {
		switch format {
		case "json":
			fmt.Fprintf(w, "%s\n", encode(e.json))
		case "markdown":
			e.writeMarkdown(w)
		case "junit":
			e.writeJUnit(w)
		default:
			e.writeText(w, terminal)
		}
	})
}

func (e *Eval) failuresFirst() []evalCheck {
	order := map[evals.Outcome]int{evals.Failed: 0, evals.Unknown: 1, evals.Passed: 2}
	return slices.SortedStableFunc(slices.Values(e.checks), func(a, b evalCheck) int { return order[a.outcome] - order[b.outcome] })
}

func (e *Eval) writeText(w *bufio.Writer, terminal Terminal) {
	const labelWidth = len("unknown ")
	width, resultWidth := terminal.width(120), 0
	for _, check := range e.checks {
		resultWidth = max(resultWidth, columns(check.result))
	}
	for _, check := range e.failuresFirst() {
		label, paint := check.label()
		name := oneLine(check.name)
		if terminal.Columns > 0 {
			name = clipEnd(name, max(width-labelWidth-resultWidth-3, 30))
		}
		label = terminal.paint(padRight(label, labelWidth), paint, color.Bold)
		fmt.Fprintf(w, "%s%s  %s\n", label, padRight(check.result, resultWidth), name)
		for _, reason := range check.reasons {
			fmt.Fprint(w, wrap(oneLine(reason), strings.Repeat(" ", labelWidth+2), width))
		}
	}
	for _, table := range e.tables {
		fmt.Fprintln(w)
		table.writeText(w, terminal)
	}
	fmt.Fprintf(w, "\n%s\n", oneLine(e.summary))
}

func (table evalTable) writeText(w *bufio.Writer, terminal Terminal) {
	const maxFirstColumn = 60
	first := func(row []string) string { return clipEnd(lineStart(oneLine(row[0])), maxFirstColumn) }
	widths := make([]int, len(table[0]))
	for _, row := range table {
		widths[0] = max(widths[0], columns(first(row)))
		for i := 1; i < len(row); i++ {
			widths[i] = max(widths[i], columns(row[i]))
		}
	}
	for n, row := range table {
		cells := []string{padRight(first(row), widths[0])}
		for i := 1; i < len(row); i++ {
			cells = append(cells, padLeft(row[i], widths[i]))
		}
		line := strings.TrimRight(strings.Join(cells, "  "), " ")
		if n == 0 {
			line = terminal.paint(line, color.Bold)
		}
		fmt.Fprintln(w, line)
	}
}

func (e *Eval) writeMarkdown(w *bufio.Writer) {
	code := func(text string) string { return markdownCode(oneLine(text)) }
	fmt.Fprintf(w, "## skilllint eval %s: %s in %s\n", e.command, code(e.Skill), e.Client)
	fmt.Fprintf(w, "\n%s\n", markdownMessage(oneLine(e.summary)))
	for _, remark := range e.remarks() {
		fmt.Fprintf(w, "\n> %s\n", markdownMessage(remark))
	}
	fmt.Fprint(w, "\n| | Result | What | Why |\n|---|---|---|---|\n")
	checks := e.failuresFirst()
	for _, check := range checks[:min(len(checks), maxMarkdownRows)] {
		label, _ := check.label()
		var reasons []string
		for _, reason := range check.reasons {
			reasons = append(reasons, code(reason))
		}
		fmt.Fprintf(w, "| %s | %s | %s | %s |\n", label, check.result, code(check.name), strings.Join(reasons, "<br>"))
	}
	if more := len(checks) - maxMarkdownRows; more > 0 {
		fmt.Fprintf(w, "\n%d more are not listed here.\n", more)
	}
	for _, table := range e.tables {
		fmt.Fprintf(w, "\n| %s |\n|---|%s\n", strings.Join(table[0], " | "), strings.Repeat("--:|", len(table[0])-1))
		for _, row := range table[1:] {
			fmt.Fprintf(w, "| %s | %s |\n", code(row[0]), strings.Join(row[1:], " | "))
		}
	}
}

// remarks are for the formats that are read away from standard error.
func (e *Eval) remarks() (remarks []string) {
	if e.Stopped != "" {
		remarks = append(remarks, oneLine("stopped early: "+e.Stopped))
	}
	for _, note := range e.Notes {
		remarks = append(remarks, oneLine(note))
	}
	return remarks
}

func (e *Eval) writeJUnit(w *bufio.Writer) {
	suite := junitSuite{Name: "skilllint eval " + e.command, Output: strings.Join(e.remarks(), "\n")}
	for _, check := range e.checks {
		test := junitCase{Name: oneLine(check.name), Class: oneLine(e.Skill)}
		label, _ := check.label()
		problem := &junitProblem{Type: label, Message: check.result}
		for _, reason := range check.reasons {
			problem.Text += oneLine(reason) + "\n"
		}
		switch {
		case check.outcome == evals.Failed:
			test.Failure = problem
		case check.outcome == evals.Unknown:
			test.Error = problem
		case check.skipped:
			test.Skipped = problem
		default:
			test.Output = check.result
		}
		suite.Cases = append(suite.Cases, test)
	}
	suite.write(w)
}

// figure formats a number that may be unknown.
func figure(value *float64, format func(float64) string) string {
	if value == nil {
		return "-"
	}
	return format(*value)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// tallied sums up the checks, as in "3 passed, 1 failed".
func tallied(checks []evalCheck) string {
	counts := map[string]int{}
	for _, check := range checks {
		label, _ := check.label()
		counts[label]++
	}
	text := fmt.Sprintf("%d passed, %d failed", counts["pass"], counts["fail"])
	if counts["ran"] > 0 {
		text += fmt.Sprintf(", %d ungraded", counts["ran"])
	}
	if counts["unknown"] > 0 {
		text += fmt.Sprintf(", %d with no result", counts["unknown"])
	}
	return text
}
