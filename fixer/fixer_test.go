package fixer_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/skilllint/skilllint/fixer"
	"github.com/skilllint/skilllint/internal/chars"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/client"
	"github.com/skilllint/skilllint/lint/discover"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/rules"
)

var word = regexp.MustCompile(`[\pL\pN_]+`)

func countWords(s linttest.Skill) map[string]int {
	counts := map[string]int{}
	for _, w := range word.FindAllString(s.File.Text, -1) {
		counts[w]++
	}
	return counts
}

func fixOnce(f *fixer.Fixer, s linttest.Skill) (after linttest.Skill, changed bool) {
	outcome := (&fixer.Fixer{Linter: s.Linter, Unsafe: f.Unsafe}).Fix(&discover.Found{Skills: []discover.Location{s.Location}})
	return linttest.Skill{Skill: outcome.Linter.Load(outcome.Found.Skills[0]), Linter: outcome.Linter}, len(outcome.Patches) > 0
}

// fix returns the fixed skill, after checking what must hold for any input.
func fix(t *testing.T, f *fixer.Fixer, before linttest.Skill) linttest.Skill {
	t.Helper()
	after, changed := fixOnce(f, before)
	if !changed {
		return before
	}
	if again, changed := fixOnce(f, after); changed {
		t.Errorf("%q became %q, and in a second run %q", before.Raw, after.Raw, again.Raw)
	}
	kept := countWords(after)
	for w, n := range countWords(before) {
		if kept[w] < n && !f.Unsafe {
			t.Errorf("%q became %q, which has lost %q", before.Raw, after.Raw, w)
		}
	}
	for _, c := range client.Default {
		if after.Verdicts.Of(c).Harm() > before.Verdicts.Of(c).Harm() {
			t.Errorf("%q became %q, which is worse in %s", before.Raw, after.Raw, c.Name)
		}
	}
	return after
}

func newFixer(unsafe bool) *fixer.Fixer {
	return &fixer.Fixer{Linter: linttest.InMemory(rules.All(), nil), Unsafe: unsafe}
}

// plainDescription reads the description with nothing but yaml.v3.
func plainDescription(t *testing.T, raw string) string {
	t.Helper()
	var fields struct{ Description string }
	block := regexp.MustCompile(`(?s)\A---\r?\n(.*?)\n---(?:\r?\n|\z)`).FindStringSubmatch(raw)
	if block == nil || yaml.Unmarshal([]byte(block[1]), &fields) != nil {
		t.Errorf("%q has no valid frontmatter", raw)
	}
	return fields.Description
}

func TestEdgeCasesAreRepairedByTheirTier(t *testing.T) {
	for _, c := range linttest.Cases(t, "../testdata", "edge") {
		f := newFixer(c.Want.Fix == "unsafe")
		before := linttest.Unsaved(f.Linter, c.Folder, c.File, c.Raw())
		after := fix(t, f, before)
		if c.Want.Fix == "" {
			continue
		}
		if got := chars.Fold(plainDescription(t, after.Raw)); !strings.Contains(got, c.Want.Fixed) || after.Name != "SKILL.md" {
			t.Errorf("%s: %s has the description %q", c.ID, after.Name, got)
		}
		for _, finding := range after.Check().Findings() {
			if finding.Severity > lint.Note {
				t.Errorf("%s: %q still has %s", c.ID, after.Raw, finding.Text())
			}
		}
	}
}

func TestGuaranteesHoldOnEveryCase(t *testing.T) {
	safe, unsafe := newFixer(false), newFixer(true)
	for _, set := range linttest.CaseSets {
		for _, c := range linttest.Cases(t, "../testdata", set) {
			fix(t, safe, linttest.Unsaved(safe.Linter, c.Folder, c.File, c.Raw()))
			fix(t, unsafe, linttest.Unsaved(unsafe.Linter, c.Folder, c.File, c.Raw()))
		}
	}
}

func TestUnsafeFixesKeepTextWhereItBelongs(t *testing.T) {
	const fields = "name: invoices\ndescription: Converts invoices when asked."
	for before, want := range map[string]string{
		"---\n" + fields + "\nRead it.\nWrite one row.\n":                                "---\n" + fields + "\n---\nRead it.\nWrite one row.\n",
		"---\n" + fields + "---\nRead it.\n":                                             "---\n" + fields + "\n---\nRead it.\n",
		"---\n" + fields + "\n\n# Invoices\n\nNote: never round totals.\n\n---\nRows.\n": "---\n" + fields + "\n---\n\n# Invoices\n\nNote: never round totals.\n\n---\nRows.\n",
		"  ---\n  name: invoices\n  description: Use when asked\n  ---\n  Read it.\n":    "---\n  name: invoices\n  description: Use when asked\n---\n  Read it.\n",
		"---\nname: invoices description: Use when asked\n---\nRead it.\n":               "---\nname: \"invoices description: Use when asked\"\n---\nRead it.\n",
		"---\nname: invoices\n  Converts invoices\n---\nRead it.\n":                      "---\nname: invoices\n  Converts invoices\n---\nRead it.\n",
	} {
		f := newFixer(true)
		if got := fix(t, f, linttest.Invoices(f.Linter, before)).Raw; got != want {
			t.Errorf("%q became %q, want %q", before, got, want)
		}
	}
}

func TestExactResults(t *testing.T) {
	const head, tail = "---\nname: invoices\n", "\n---\nBody\n"
	for before, want := range map[string]string{
		"description: Use when: asked # keep short":                     `description: "Use when: asked" # keep short`,
		"description: Counts the # of rows when asked":                  `description: "Counts the # of rows when asked"`,
		`description: Say "a": "b", it's fine`:                          `description: 'Say "a": "b", it''s fine'`,
		`description: "pdf" or "csv"`:                                   `description: '"pdf" or "csv"'`,
		`description: "Reads C:\new\table when asked"`:                  `description: 'Reads C:\new\table when asked'`,
		`description: "One\nTwo "three" four"`:                          `description: "One\nTwo \"three\" four"`,
		"description:\n  Use when: asked\n  and so on":                  "description:\n  \"Use when: asked\n  and so on\"",
		"description: Use it when asked\npaths: [*.ts, src/**]":         "description: Use it when asked\npaths: [\"*.ts\", src/**]",
		"description: Use it when asked\nmetadata:\n    a: b\n\tc: 1.0": "description: Use it when asked\nmetadata:\n    a: b\n    c: \"1.0\"",
		`description: "Finds numbers.\nMatches \d+ and \b when asked"`:  `description: "Finds numbers.\nMatches \\d+ and \\b when asked"`,
		// Whether that is a line break or a path is not for a safe fix to say.
		`description: "Reads docs\new and \d when asked"`: `description: "Reads docs\new and \d when asked"`,
		// Quoting would turn Claude Code's half of the description into none of it.
		"description: Ends --- like this:": "description: Ends --- like this:",
		// Whether a key or wrapped text was meant is not for a safe fix to say.
		"description: Use it when asked\n license: MIT": "description: Use it when asked\n license: MIT",
	} {
		f := newFixer(false)
		if got := fix(t, f, linttest.Invoices(f.Linter, head+before+tail)).Raw; got != head+want+tail {
			t.Errorf("%q became %q, want %q", before, got, want)
		}
	}
}

func TestAnyDescriptionComesBackExactly(t *testing.T) {
	words := []string{
		"Converts", "when:", "the", "user's", `"bill"`, "#123", `C:\invoices\new`, "发票：", "a:b", "50%", "`code`", "**bold**",
		"[beta]", "{x}", "@team", "a|b", "->", "é🧾", "(see)", "1.10", "e.g.,", "https://a.example/b#c", "end.",
	}
	styles := map[string]func(first, rest string) string{
		"plain":       func(a, b string) string { return " " + a + " " + b },
		"wrapped":     func(a, b string) string { return " " + a + "\n  " + b },
		"next line":   func(a, b string) string { return "\n  " + a + "\n  " + b },
		"tab wrapped": func(a, b string) string { return " " + a + "\n\t" + b },
		"double":      func(a, b string) string { return ` "` + a + " " + b + `"` },
		"single":      func(a, b string) string { return " '" + a + " " + b + "'" },
		"commented":   func(a, b string) string { return " " + a + " " + b + "  # a comment" },
		"tab block":   func(a, b string) string { return " >-\n\t" + a + "\n\t" + b },
	}
	random, f := rand.New(rand.NewPCG(3, 4)), newFixer(false)
	phrase := func() string {
		var picked []string
		for range 1 + random.IntN(4) {
			picked = append(picked, words[random.IntN(len(words))])
		}
		return strings.Join(picked, " ")
	}
	for range 300 {
		first, rest := phrase()+" it", "and "+phrase()
		for _, name := range slices.Sorted(maps.Keys(styles)) {
			if name == "next line" && first[0] == '#' {
				continue // that is a comment
			}
			raw := "---\nname: invoices\ndescription:" + styles[name](first, rest) + "\nlicense: MIT\n---\nBody\n"
			if random.IntN(3) == 0 {
				raw = strings.ReplaceAll(raw, "\n", "\r\n")
			}
			after := fix(t, f, linttest.Invoices(f.Linter, raw)).Raw
			if got := plainDescription(t, after); got != first+" "+rest || strings.Count(after, "\r") != strings.Count(raw, "\r") {
				t.Fatalf("%s: %q became %q", name, raw, after)
			}
		}
	}
}

func FuzzFix(f *testing.F) {
	for _, set := range []string{"edge", "mix"} {
		for _, c := range linttest.Cases(f, "../testdata", set)[:140] {
			if len(c.Raw()) < 400 {
				f.Add(c.Raw())
			}
		}
	}
	safe, unsafe := newFixer(false), newFixer(true)
	unsafe.Linter.Settings("").Strict = true
	f.Fuzz(func(t *testing.T, raw string) {
		for _, f := range []*fixer.Fixer{safe, unsafe} {
			for _, finding := range fix(t, f, linttest.Invoices(f.Linter, raw)).Check().Findings() {
				if finding.Panicked {
					t.Fatal(finding.Message)
				}
			}
		}
	})
}
