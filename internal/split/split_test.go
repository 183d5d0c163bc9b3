package split_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skilllint/skilllint/internal/split"
	"github.com/skilllint/skilllint/lint"
	"github.com/skilllint/skilllint/lint/linttest"
	"github.com/skilllint/skilllint/lint/source"
	"github.com/skilllint/skilllint/lint/tree"
	"github.com/skilllint/skilllint/rules"
)

const head = "---\nname: invoices\ndescription: Converts invoices to CSV. Use when the user shares an invoice.\n---\n\n# Invoices\n\n"

// run splits the named sections, or with none what is needed.
func run(linter *lint.Linter, dir string, headings ...string) (*split.Result, error) {
	body, err := split.Read(linter, linter.Finder.At(filepath.Join(linter.Finder.WorkDir, dir, "SKILL.md")))
	if err != nil {
		return nil, err
	} else if len(headings) == 0 {
		return body.Fit()
	}
	return body.Move(headings...)
}

func inMemory(text string, adjust func(*lint.Settings)) *lint.Linter {
	return linttest.Invoices(linttest.InMemory(rules.All(), adjust), linttest.Expand(text)).Linter
}

// TestArchives moves the sections that the first lines of an archive name, and compares the files that change.
func TestArchives(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/split/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			linttest.Must(t, err)
			root := linttest.Repository(t, string(data))
			headings := strings.Split(strings.TrimSpace(string(txtar.Parse(data).Comment)), "\n")
			result, err := run(linttest.Linter(rules.All(), root, nil), "skills/invoices", headings...)
			linttest.Must(t, err)
			var got strings.Builder
			for _, file := range result.Patches[0].Files {
				fmt.Fprintf(&got, "-- %s --\n%s", tree.Relative(root, file.Path), file.After)
			}
			linttest.Golden(t, strings.TrimSuffix(path, "txtar")+"golden", got.String())
		})
	}
}

func TestWhatWorksOnlyInSkillFileStays(t *testing.T) {
	for text, stays := range map[string]bool{
		"Convert $ARGUMENTS.": true, "Convert $0 to CSV.": true, "Branch: !`git branch`": true, "```!\ngit branch\n```": true,
		"Run `${CLAUDE_SKILL_DIR}/run`.": true, "Log to ${CLAUDE_SESSION_ID}.": true, "Read {baseDir}/a.": true,
		"Follow @docs/style.md.": true, "```sh\nawk '{print \\$1}'\n```": true, "Convert $month.": true,
		"Write `!` or `a`.": false, "Install @types/node, or mail a@b.md.": false, "It is $1.50, or \\$2.": false,
		"```ts\n@app/route.get\n```": false, "It costs $1 a page.": false, "```sh\nsed 's/(a)/$1/'\n```": false,
		"Pay attention to the file that is named $1.": true, "```md\nConvert $1.\n```": true,
	} {
		skill := head + "## Rates\n\n" + text + "\n"
		if strings.Contains(text, "$month") {
			skill = strings.Replace(skill, "---\n\n", "arguments: [month]\n---\n\n", 1)
		}
		_, err := run(inMemory(skill, nil), "invoices", "Rates")
		if !stays {
			linttest.Must(t, err)
		} else if err == nil || !strings.Contains(err.Error(), "works only in SKILL.md") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestChoice(t *testing.T) {
	section := func(title string, tokens int) string {
		return fmt.Sprintf("## %s\n\n«%d×Keep every row. »\n\n", title, tokens/4)
	}
	table := "## Columns\n\n«150×| total | the sum of the rows |\n»\n"
	for want, body := range map[string]string{
		"Troubleshooting": section("When to use", 1500) + section("Workflow", 1500) + section("Rates", 1500) + section("Troubleshooting", 900),
		"Columns":         section("Rates", 1400) + section("Workflow", 3000) + table,
		"Step 2: Check":   section("Critical rules", 3000) + section("Overview", 1000) + section("Step 2: Check", 1500),
		"Rates":           section("Workflow", 3000) + section("Rates", 1500) + section("Examples", 900) + "Convert $ARGUMENTS.\n",
		"Examples":        section("Workflow", 4600) + "## Examples\n\n#" + section("A", 400) + "#" + section("B", 400) + "#" + section("C", 400),
		"Rates, Rounding": "## Workflow\n\n#" + section("Step 1: Read", 2000) + "#" + section("2. Convert", 100) + "##" + section("Rates", 800) +
			"##" + section("Rounding", 800) + section("Critical rules", 2600),
		"Codes": section("Rates", 2000) + "## Codes\n\n«600×a\n»",
		"":      section("Examples", 4000),
	} {
		result, err := run(inMemory(head+body, nil), "invoices")
		linttest.Must(t, err)
		var got []string
		for _, move := range result.Moves {
			got = append(got, move.Title)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPointerIsInTheSkillsLanguage(t *testing.T) {
	for prose, want := range map[string]string{
		"这个技能把发票转换为 CSV 文件。":                                "请阅读 [",
		"這個技能把發票轉換為 CSV 檔案。":                                "請閱讀 [",
		"このスキルは請求書を CSV に変換します。":                            "を読むこと",
		"이 스킬은 청구서를 CSV 파일로 변환합니다.":                         "읽으세요",
		"Этот навык переводит счета в таблицы.":             "Прочитай [",
		"Convierte las facturas y los recibos del mes.":     "Lee [",
		"Wandle die Rechnung um, wenn der Nutzer fragt.":    "Lies [",
		"Muunna laskut taulukoiksi.":                        "Read [",
		"Write the total, or 合计, at the end of each table.": "Read [",
	} {
		result, err := run(inMemory(head+"## Rates\n\n"+prose+"\n", nil), "invoices", "Rates")
		linttest.Must(t, err)
		if got := result.Patches[0].Files[0].After; !strings.Contains(got, want) {
			t.Errorf("%s: got %s", prose, got)
		}
	}
}

func TestFileNames(t *testing.T) {
	for title, want := range map[string]string{
		"🔧 3. **Tax & VAT** (optional)": "tax-and-vat", "Step 2.1: Check the totals": "step-2-1-check-the-totals",
		"トラブルシューティング": "troubleshooting", "ステップ3: 税額の計算": "step-3-税額の計算", "回答流程（Answer Protocol）": "answer-protocol",
		"CLAUDE": "claude-details", "Aux": "aux-details", "../../etc": "etc", "???": "details",
		"How the totals of a foreign invoice are checked against the bank": "how-the-totals-of-a-foreign-invoice-are",
	} {
		result, err := run(inMemory(head+"## "+title+"\n\nKeep every row.\n", nil), "invoices", title)
		linttest.Must(t, err)
		if got := result.Moves[0].File; got != "references/"+want+".md" {
			t.Errorf("%s: got %s, want %s", title, got, want)
		}
	}
}

var pieces = []string{
	"## Rates", "## Examples", "### Notes", "### Notes", "#### Step 1", "Totals\n---", "# Part", "> ## Quoted", "---", "```\n## Code\n```",
	"«40×Keep every row. »", "«60×Add the tax. »", "«12×| a | b |\n»", "See [notes](#notes), [more](#notes-1) and [rates](SKILL.md#rates).",
	"See [the guide][g].[^n]", "[g]: #examples", "[^n]: Round [half][g] up.", "<details>", "</details>", `<a id="here"></a>`, "[Here](#here).",
}

// The guard refuses a split that loses a word or breaks a link, so an error here is one of those.
func TestRandomBodies(t *testing.T) {
	random, fitted := rand.New(rand.NewPCG(1, 2)), 0
	small := func(s *lint.Settings) { s.MaxTokens, s.MaxLines = 700, 90 }
	for range 300 {
		text := head + "## Examples\n\n"
		for range 40 {
			text += pieces[random.IntN(len(pieces))] + "\n\n"
		}
		lineEnd := []string{"\n", "\r\n"}[random.IntN(2)]
		text = []string{"", source.BOM}[random.IntN(2)] + strings.ReplaceAll(text, "\n", lineEnd)
		result, err := run(inMemory(text, small), "invoices")
		if err != nil && !strings.HasPrefix(err.Error(), "with all that can move gone") {
			t.Fatalf("%v:\n%s", err, text)
		} else if err != nil || result.Patches == nil {
			continue
		}
		fitted++
		after := tree.Overlay{}
		for _, file := range result.Patches[0].Files {
			after[file.Path] = tree.Text(file.After)
			if strings.ReplaceAll(strings.ReplaceAll(file.After, "\r\n", "\n"), "\n", lineEnd) != file.After {
				t.Fatalf("%s has mixed line ends: %q", file.Path, file.After)
			}
		}
		if again, err := run(inMemory(text, small).With(after), "invoices"); err != nil || again.Moves != nil || again.Before != result.After {
			t.Fatalf("a second run gives %+v, %v:\n%s", again, err, text)
		}
	}
	if fitted < 100 {
		t.Errorf("only %d were split", fitted)
	}
}

func BenchmarkFit(b *testing.B) {
	for name, section := range map[string]string{
		"large": "## Part %d\n\nSee [the first](#part-0) and [this][%[1]d].\n\n[%[1]d]: #part-1\n\n«200×Keep every row. »\n\n",
		"tiny":  "## Part %d\n\n«8×Keep every row. »\n\n",
	} {
		section = linttest.Expand(section)
		for _, bytes := range []int{250_000, 950_000} {
			var text strings.Builder
			for i := 0; text.Len() < bytes; i++ {
				fmt.Fprintf(&text, section, i)
			}
			b.Run(fmt.Sprintf("%s/%dKB", name, bytes/1000), func(b *testing.B) {
				roomy := func(s *lint.Settings) { s.MaxTokens, s.MaxLines = bytes/4, bytes }
				for b.Loop() {
					result, err := run(inMemory(head+text.String(), roomy), "invoices")
					b.ReportMetric(float64(len(cmp.Or(result, &split.Result{}).Moves)), "moves")
					linttest.Must(b, err)
				}
			})
		}
	}
}
