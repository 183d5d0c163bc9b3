package fixer_test

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/rules"
)

const (
	invoices = "skills/invoices/SKILL.md"
	columns  = "skills/invoices/references/columns.md"
)

// books is two good skills, of which one links to a heading in the other.
func books() fstest.MapFS {
	return fstest.MapFS{
		invoices: {Data: []byte("---\nname: invoices\ndescription: Converts invoices to CSV. Use when the user shares one.\nlicense: MIT\n---\n\n" +
			"# Steps\n\nKeep every row. See [the columns](references/columns.md).\n")},
		columns: {Data: []byte("# Columns\n\nThe date comes first.\n")},
		"skills/receipts/SKILL.md": {Data: []byte("---\nname: receipts\ndescription: Totals receipts by month. Use when asked what was spent.\n---\n\n" +
			"Use [the same columns](../invoices/references/columns.md#columns).\n")},
	}
}

func inMemory(files fstest.MapFS, more ...*lint.Rule) *lint.Linter {
	linter := lint.NewOn(append(rules.All(), more...), tree.Empty().Mount(linttest.MemoryRoot, files), linttest.MemoryRoot)
	linter.Finder.Boundary = linttest.MemoryRoot
	return linter
}

func fixAll(t *testing.T, linter *lint.Linter) *fixer.Outcome {
	t.Helper()
	return fixNamed(t, linter, ".")
}

func fixNamed(t *testing.T, linter *lint.Linter, path string) *fixer.Outcome {
	t.Helper()
	found, err := linter.Finder.Find(path)
	linttest.Must(t, err)
	return (&fixer.Fixer{Linter: linter, Unsafe: true}).Fix(found)
}

func textOf(outcome *fixer.Outcome, name string) string {
	text, _, _ := outcome.Linter.Files().Read(linttest.Absolute(name))
	return text
}

// replacing is the fix that puts text in place of the first of some other, and owns up to that.
func replacing(name, old, text string) lint.Fix {
	file := source.Decode(linttest.Absolute(name), string(books()[name].Data))
	return lint.Rewrite("replace it", file, source.Range(strings.Index(file.Text, old), len(old)), text).SafeIf(true)
}

// offering is a rule that offers fixes for invoices, for as long as each one's file has the text that it replaces.
func offering(fixes ...lint.Fix) *lint.Rule {
	return &lint.Rule{ID: "made-up", Severity: lint.Warning, Run: func(p *lint.Pass) {
		for i, fix := range fixes {
			text, _, _ := p.Project.FS.Read(fix.Changes[0].AbsolutePath)
			if p.Folder() == "invoices" && text == string(books()[p.Relative(fix.Changes[0].AbsolutePath)].Data) {
				fix.Changes = slices.Clone(fix.Changes)
				p.Report(source.Span{}, "finding %d", i).WithFix(fix)
			}
		}
	}}
}

func TestTheGuardRefusesHarm(t *testing.T) {
	undeclared := func(fix lint.Fix) lint.Fix {
		fix.Replaces = nil
		return fix
	}
	ofField := func(key string, fix lint.Fix) lint.Fix {
		fix.Fields = []string{key}
		return fix
	}
	for name, c := range map[string]struct {
		fix  lint.Fix
		want string
	}{
		"a lost word":                {undeclared(replacing(invoices, "every ", "")), "lose a word"},
		"a lost word in a reference": {undeclared(replacing(columns, " first", "")), "lose a word"},
		"another field changed":      {ofField("name", replacing(invoices, "MIT", "ISC")), "another field"},
		"another field added":        {replacing(invoices, "license:", "compatibility: Any\nlicense:"), "another field"},
		"broken YAML":                {ofField("license", replacing(invoices, "MIT", "[MIT")), "would"},
		"a client that skips it":     {replacing(invoices, "---", source.BOM+"---"), "make less of the skill"},
		"a moved body":               {ofField("license", replacing(invoices, "license:", "---\nlicense:")), "change the body"},
		"a dead link":                {replacing(invoices, "references/columns.md", "rates.csv"), "link-missing"},
		"a dead link by a rename":    {lint.Fix{Changes: lint.Rename(linttest.Absolute(columns), "layout.md")}, "link-missing"},
		"another skill's anchor":     {replacing(columns, "Columns", "Layout"), "link-anchor"},
		"two skills with one name":   {ofField("name", replacing(invoices, "invoices", "receipts")), "would"},
		"no SKILL.md":                {lint.Fix{Changes: lint.Rename(linttest.Absolute(invoices), "README.md")}, "no longer be a skill"},
		"a file that is there":       {lint.Fix{Changes: lint.Create(linttest.Absolute(columns), "New.\n")}, "exists already"},
		"a file outside": {lint.Fix{Changes: slices.Concat(replacing(invoices, "Keep", "Save").Changes,
			lint.Create(linttest.Absolute("../other.md"), "Keep\n"))}, "other.md"},
	} {
		t.Run(name, func(t *testing.T) {
			linter := inMemory(books())
			_, err := (&fixer.Fixer{Linter: linter}).Try(linter.Finder.At(linttest.Absolute(invoices)), c.fix)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("trying it gives %v, want %q", err, c.want)
			}
			for _, named := range []string{".", "skills/invoices"} {
				if outcome := fixNamed(t, inMemory(books(), offering(c.fix)), named); len(outcome.Patches) > 0 {
					t.Errorf("it is made in %s: %+v", named, *outcome.Patches[0].Files[0])
				}
			}
		})
	}
}

func TestSkillsThatWereNotNamedAreGuarded(t *testing.T) {
	const misnamed = "-- skills/bills/skill.md --\n---\nname: bills\ndescription: Pays bills. Use when one is due.\n---\n\nPay.\n"
	const mismatched = "-- skills/bills/SKILL.md --\n---\nname: dues\ndescription: Pays bills. Use when one is due.\n---\n\nPay.\n"
	other := func(folder, body string) string {
		return "-- " + folder + "/SKILL.md --\n---\nname: " + path.Base(folder) + "\ndescription: Sorts mail. Use when asked to.\n---\n\n" + body
	}
	for name, c := range map[string]struct {
		archive string
		isFixed bool
	}{
		"a link to the file that is renamed": {misnamed + other("skills/mail", "See [bills](../bills/skill.md).\n"), false},
		"no link to it":                      {misnamed + other("skills/mail", "Keep it short.\n"), true},
		"the new name in another folder":     {mismatched + other("kit/skills/bills", "Keep it short.\n"), false},
		"another name there":                 {mismatched + other("kit/skills/mail", "Keep it short.\n"), true},
	} {
		root := linttest.Repository(t, c.archive)
		for _, named := range []string{".", "skills/bills"} {
			outcome := fixNamed(t, linttest.Linter(rules.All(), root, nil), named)
			if isFixed := len(outcome.Patches) > 0; isFixed != c.isFixed {
				t.Errorf("with %s, fixing %s makes %d patches", name, named, len(outcome.Patches))
			}
		}
	}
}

func TestASkillThatSharesAFileByALinkIsGuarded(t *testing.T) {
	files := books()
	files["skills/receipts/columns.md"] = &fstest.MapFile{Data: []byte("../invoices/references/columns.md"), Mode: fs.ModeSymlink}
	wantsDate := &lint.Rule{ID: "wants-date", Severity: lint.Warning, Run: func(p *lint.Pass) {
		if shared := p.Open("columns.md"); shared != nil && !strings.Contains(shared.Text, "date") {
			p.Report(source.Span{}, "the date is gone")
		}
	}}
	if outcome := fixNamed(t, inMemory(files, wantsDate, offering(replacing(columns, "date", "total"))), invoices); len(outcome.Patches) > 0 {
		t.Errorf("it is made: %+v", *outcome.Patches[0].Files[0])
	}
}

func TestHarmInAFileThatNothingLeadsToIsNotExcused(t *testing.T) {
	files := books()
	files["skills/invoices/notes.txt"] = &fstest.MapFile{Data: []byte("The licence is MIT.\n")}
	agrees := &lint.Rule{ID: "made-up", Severity: lint.Warning, Run: func(p *lint.Pass) {
		if notes := p.Open("notes.txt"); notes != nil && !strings.Contains(notes.Text, p.Text("license")) {
			p.ReportIn(notes.File, source.Span{}, "the licence differs")
		}
	}}
	linter, fix := inMemory(files, agrees), replacing(invoices, "MIT", "ISC")
	fix.Fields = []string{"license"}
	_, err := (&fixer.Fixer{Linter: linter}).Try(linter.Finder.At(linttest.Absolute(invoices)), fix)
	if err == nil || !strings.Contains(err.Error(), "the licence differs") {
		t.Errorf("trying it gives %v", err)
	}
}

func TestAnEditLandsInItsOwnFile(t *testing.T) {
	outcome := fixAll(t, inMemory(books(), offering(replacing(columns, "date", "total"))))
	if textOf(outcome, columns) != "# Columns\n\nThe total comes first.\n" || textOf(outcome, invoices) != string(books()[invoices].Data) {
		t.Errorf("the files are %q and %q", textOf(outcome, columns), textOf(outcome, invoices))
	}
}

func TestOnlyTheHarmfulFixIsDropped(t *testing.T) {
	shout := &lint.Rule{ID: "made-up", Severity: lint.Warning, Run: func(p *lint.Pass) {
		for at := range len(p.File.Text) {
			if span := source.Range(at, len("todo")); strings.HasPrefix(p.File.Text[at:], "todo") {
				text := "DONE"
				if strings.HasPrefix(p.File.Text[span.End:], "!") {
					text = "[it](gone.md)"
				}
				p.Report(span, "this is left to do").WithFix(lint.Rewrite("do it", p.File, span, text))
			}
		}
	}}
	for _, harmful := range []int{0, 17, 60} {
		files, body := books(), strings.Repeat("One todo.\n", harmful)+"One todo!\n"+strings.Repeat("One todo.\n", 60-harmful)
		before := string(files[invoices].Data) + body
		files[invoices].Data = []byte(before)
		if got := textOf(fixAll(t, inMemory(files, shout)), invoices); got != strings.ReplaceAll(before, "todo.", "DONE.") {
			t.Errorf("with the harmful fix after %d others, %d are left", harmful, strings.Count(got, "todo"))
		}
	}
}

func TestASkillInMemoryIsLintedAndFixed(t *testing.T) {
	files := books()
	good := string(files[invoices].Data)
	files[invoices].Data = []byte(strings.Replace(good, "references/", "", 1))
	result, err := inMemory(files).Lint("skills/invoices")
	if err != nil || result.Count(lint.Error) != 1 {
		t.Fatalf("linting gives %v and %v", result, err)
	}
	outcome := fixAll(t, inMemory(files))
	if textOf(outcome, invoices) != good || outcome.Result.Count(lint.Error) > 0 {
		t.Errorf("fixing gives %q", textOf(outcome, invoices))
	}
	if err := write(outcome.Patches[0]); err == nil || !strings.HasSuffix(err.Error(), fixer.ErrNotOnDisk.Error()) {
		t.Errorf("writing gives %v", err)
	}
}
