package report

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skilllint/skilllint/internal/phrase"
	"github.com/skilllint/skilllint/lint"
)

// The overview ends a long report, and with the summary it fits a screen of 24 lines.
const (
	maxErrorsRecalled = 6
	maxRulesListed    = 9
)

// BaselineName is the file that the overview advises a baseline to be written to.
const BaselineName = ".skilllint-baseline.json"

// tally counts the findings of one rule at one level.
type tally struct {
	rule                *lint.Rule
	severity            lint.Severity
	count, safe, unsafe int
}

// tallies returns the counts of the findings that are shown, the worst and commonest first.
func (r *Report) tallies() []*tally {
	type key struct {
		rule     *lint.Rule
		severity lint.Severity
	}
	var all []*tally
	byKey := map[key]*tally{}
	for _, f := range r.shown() {
		k := key{f.Rule, f.Severity}
		if byKey[k] == nil {
			byKey[k] = &tally{rule: f.Rule, severity: f.Severity}
			all = append(all, byKey[k])
		}
		t := byKey[k]
		t.count++
		switch {
		case !r.offersFix(f):
		case f.Fix.Safe:
			t.safe++
		default:
			t.unsafe++
		}
	}
	slices.SortFunc(all, func(a, b *tally) int {
		return cmp.Or(int(b.severity)-int(a.severity), b.count-a.count, strings.Compare(a.rule.ID, b.rule.ID))
	})
	return all
}

// offersFix is false for a fix that this very run has tried, and its guard has dropped.
func (r *Report) offersFix(f *lint.Finding) bool {
	if f.Fix == nil || r.FixingUnsafe {
		return false
	}
	return !r.Fixing || !f.Fix.Safe
}

func (r *Report) fixCounts() (safe, unsafe int) {
	for _, t := range r.tallies() {
		safe, unsafe = safe+t.safe, unsafe+t.unsafe
	}
	return safe, unsafe
}

func (t *tally) fixable() string {
	var parts []string
	if t.safe > 0 {
		parts = append(parts, phrase.Thousands(t.safe))
	}
	if t.unsafe > 0 {
		parts = append(parts, phrase.Thousands(t.unsafe)+" unsafe")
	}
	return strings.Join(parts, " + ")
}

// writeTallies writes the table of counts by rule. With most above zero it is cut short there.
func (r *Report) writeTallies(w *bufio.Writer, most int) {
	listed := r.tallies()
	var rest []*tally
	if most > 0 && len(listed) > most {
		listed, rest = listed[:most-1], listed[most-1:]
	}
	width := len("Rule")
	for _, t := range listed {
		width = max(width, len(t.rule.ID))
	}
	fmt.Fprintln(w, r.paint(padRight("Rule", width)+"  Level    Count  Fixable", color.Bold))
	for _, t := range listed {
		level := r.paint(t.severity.String(), severityColors[t.severity]) + blanks(len("warning")-len(t.severity.String()))
		row := fmt.Sprintf("%s  %s %6s  %s", padRight(t.rule.ID, width), level, phrase.Thousands(t.count), t.fixable())
		fmt.Fprintln(w, strings.TrimRight(row, " "))
	}
	if rest != nil {
		fmt.Fprintf(w, "and %s (--statistics)\n", phrase.Plural(len(rest), "more rule"))
	}
}

// recallErrors gives the errors again, a line each, since most of their frames have left the screen.
func (r *Report) recallErrors(w *bufio.Writer) {
	errors := slices.DeleteFunc(r.shown(), func(f *lint.Finding) bool { return f.Severity != lint.Error })
	if len(errors) < 2 {
		return
	}
	recalled := errors
	if len(errors) > maxErrorsRecalled {
		recalled = oneOfEachRuleFirst(errors)[:maxErrorsRecalled-1]
	}
	for _, f := range recalled {
		label, place := labelOf(f), fmt.Sprintf("%s:%d", Plain(f.Path), f.Start.Line)
		// A path that is cut short cannot be opened, so the rule gives way first. The table below names it.
		if len(label)+1+columns(place) > r.width(unbounded) {
			label = f.Severity.String()
		}
		fmt.Fprintln(w, r.paint(label, severityColors[f.Severity], color.Bold), clipStart(place, r.width(unbounded)-len(label)-1))
	}
	if more := len(errors) - len(recalled); more > 0 {
		fmt.Fprintf(w, "and %s (--quiet --format short)\n", phrase.Plural(more, "more error"))
	}
	fmt.Fprintln(w)
}

// oneOfEachRuleFirst keeps one common mistake from filling the list.
func oneOfEachRuleFirst(findings []*lint.Finding) []*lint.Finding {
	seen, rank := map[*lint.Rule]int{}, map[*lint.Finding]int{}
	for _, f := range findings {
		rank[f] = seen[f.Rule]
		seen[f.Rule]++
	}
	return slices.SortedStableFunc(slices.Values(findings), func(a, b *lint.Finding) int { return rank[a] - rank[b] })
}

// nextStep names one command that gets the author further, or returns "".
func (r *Report) nextStep() string {
	command := func(flags string) string { return "`" + r.Command + " " + flags + "`" }
	switch safe, unsafe := r.fixCounts(); {
	case r.Command == "":
	case safe > 0:
		return "Next: " + command("--fix") + " makes the safe fixes."
	case unsafe > 0:
		return "Next: " + command("--fix --unsafe-fixes") + " makes the fixes that want a look afterwards."
	case !slices.ContainsFunc(r.Findings, r.fails), r.Baselined > 0, r.HasBaseline:
	case r.UnusedBaseline: // to write it again would change nothing here, and would accept what is new
		return "Next: to fail only on new findings, put `baseline: " + BaselineName + "` in .skilllint.yaml."
	default:
		return "Next: mend the rest by hand, or fail only on new findings with " + command("--write-baseline "+BaselineName) + "."
	}
	return ""
}
