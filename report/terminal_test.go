package report_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/report"
)

const deepSkill = "plugins/invoice-conversion/skills/invoices/references/columns.md"

// manyFindings has as many errors as asked, in files with a long path, and more rules than the overview lists.
func manyFindings(errors int) *report.Report {
	result := &lint.Result{Unshipped: 2}
	for i := range errors + 12 {
		f := &lint.Finding{Rule: &lint.Rule{ID: fmt.Sprint("link-missing-", i)}, Severity: lint.Warning, Path: deepSkill, Message: "wrong"}
		if f.Start.Line = i + 1; i < errors {
			f.Severity = lint.Error
		}
		result.Findings = append(result.Findings, f)
	}
	return &report.Report{Result: result, Command: "skilllint", Terminal: report.Terminal{Columns: 80}}
}

func TestOverviewFitsAScreenWithWholePaths(t *testing.T) {
	for errors := 2; errors < 10; errors++ {
		r := manyFindings(errors)
		r.Findings[0].Fix, r.Fixed = &lint.Fix{}, 1000
		r.Findings[1].Fix, r.Fixing = &lint.Fix{}, true
		out := written(t, "text", r)
		_, overview, found := strings.Cut(out, "\nerror "+deepSkill+":1\n")
		const rows, firstErrorAndPrompt = 24, 2
		if !found || strings.Count(overview, "\n")+firstErrorAndPrompt > rows || !strings.Contains(overview, ", 1,000 fixed.") {
			t.Errorf("with %d errors:\n%s", errors, out[len(out)/2:])
		}
	}
}

func TestABaselineThatExistsIsNotAdvisedAgain(t *testing.T) {
	r := manyFindings(2)
	r.UnusedBaseline = true
	if out := written(t, "text", r); strings.Contains(out, "--write-baseline") || !strings.Contains(out, "`baseline: "+report.BaselineName+"`") {
		t.Errorf("got:\n%s", out)
	}
}

func TestFlagsThatGoTogetherStayOnALine(t *testing.T) {
	for width := 40; width < 80; width++ {
		out := report.Terminal{Columns: width}.Wrap("", "set the name to the folder's, which is another (--fix --unsafe-fixes)", "")
		if !strings.Contains(out, "(--fix --unsafe-fixes)") {
			t.Errorf("at %d columns:\n%s", width, out)
		}
	}
}

func TestSplitFitsTheTerminal(t *testing.T) {
	const file = "references/step-2-multi-turn-initial-generation.md"
	moved := report.Split{
		Path: deepSkill, Moves: []report.Move{{Title: "Step 2: Multi-Turn Initial Generation", File: file, Tokens: 1923}},
		Relinked: []string{deepSkill}, Aliases: []string{deepSkill},
	}
	for _, split := range []report.Split{moved, {Path: deepSkill}} {
		var out strings.Builder
		linttest.Must(t, split.Text(&out, report.Terminal{Columns: 80}))
		for line := range strings.Lines(out.String()) {
			if uniseg.StringWidth(line) > 80 {
				t.Errorf("too wide: %s", line)
			}
		}
		if len(split.Moves) > 0 && !strings.Contains(out.String(), file) {
			t.Errorf("the file is not named whole:\n%s", out.String())
		}
	}
}

func TestALongTableOfTokensEndsInWhatHasLeftTheScreen(t *testing.T) {
	costs := &report.Costs{Catalogs: []report.CatalogCost{{Scope: "skills", Client: "Copilot", Losers: []string{"invoices"}}}}
	for i := range 40 {
		costs.Skills = append(costs.Skills, &report.Cost{Folder: fmt.Sprint("skill-", i), Counted: true, Body: i, Budget: 5000})
	}
	var out strings.Builder
	linttest.Must(t, costs.Text(&out, report.Terminal{Columns: 80}))
	ending := regexp.MustCompile(`\nskill-39 .*\nTotal .* 780 .*\nSkill +Catalog .*\n\nThe descriptions exceed 1 catalog budget.*\n$`)
	if !ending.MatchString(out.String()) {
		t.Errorf("got:\n%s", &out)
	}
}
